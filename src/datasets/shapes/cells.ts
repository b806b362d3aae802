/// <reference lib="es2024.string" />
import { quoted, RecordFault } from "../errors.js";
import { type Fields, isBlank, valueAt } from "../values.js";
import { type Mapping, nameOf, type Role } from "./mapping.js";

/** One record's values, by the field that each stands for. */
export class Cells {
  constructor(
    readonly fields: Fields,
    readonly mapping: Mapping,
  ) {}

  /** Undefined when blank. */
  value(role: Role): unknown {
    const column = this.mapping[role]?.[0];
    const value = column && valueAt(this.fields, column);
    return isBlank(value) ? undefined : value;
  }

  /** One value for each of the field's columns, without the blanks at the end. */
  values(role: Role): unknown[] {
    const values = (this.mapping[role] ?? []).map((column) => valueAt(this.fields, column));
    while (values.length > 0 && isBlank(values.at(-1))) values.pop();
    return values;
  }

  isSpread(role: Role): boolean {
    return (this.mapping[role]?.length ?? 0) > 1;
  }

  text(role: Role): string | undefined {
    const value = this.value(role);
    return value === undefined ? undefined : this.asText(role, value).trim();
  }

  asText(role: Role, value: unknown): string {
    if (typeof value === "string") return cleanText(value);
    if (typeof value === "object" && value !== null) {
      throw this.fault(role, `holds ${Array.isArray(value) ? "a list" : "an object"} where text was expected`);
    }
    return String(value ?? "");
  }

  fault(role: Role, cause: string, nextStep?: string): RecordFault {
    const name = nameOf(this.mapping[role]) || role;
    return new RecordFault(`${/^\d/.test(name) ? `column ${name}` : quoted(name)} ${cause}.`, nextStep);
  }
}

/** Line ends as LF, and half of a surrogate pair as U+FFFD, which is all that UTF-8 can make of it. */
export function cleanText(text: string): string {
  return (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).toWellFormed();
}

export function truthOf(value: unknown): boolean | undefined {
  const word = String(value).trim();
  return /^(true|yes|1(\.0)?)$/i.test(word) ? true : /^(false|no|0(\.0)?)$/i.test(word) ? false : undefined;
}
