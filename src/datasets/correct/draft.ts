import type { TaskRecord } from "../../protocol/task.js";
import type { Change, Row } from "../containers/container.js";
import { jsonOf } from "../containers/json-edit.js";
import { RecordFault } from "../errors.js";
import { Notices } from "../notices.js";
import { Cells } from "../shapes/cells.js";
import type { Mapping, Role } from "../shapes/mapping.js";
import { type Reading, recordOf } from "../shapes/record.js";
import { isFields, type Path, setAt, structured, valueAt } from "../values.js";

/** Why the file cannot take a correction. */
export class CannotApply extends Error {}

/** Corrections may add columns: any file's for retired records, and a native file's for labels. */
export function withGainedColumns(reading: Reading): Reading {
  const labels: Mapping = reading.name === "native" ? { verdict: [["verdict"]], defects: [["defects"]] } : {};
  return { ...reading, mapping: { ...labels, ...reading.mapping, retired: reading.mapping.retired ?? [["retired"]] } };
}

/** One record while it is being corrected. */
export class Draft {
  #changes = new Map<string, Change>();
  row: Row;

  constructor(
    original: Row,
    readonly reading: Reading,
  ) {
    this.row = structuredClone(original);
  }

  get cells(): Cells {
    return new Cells(this.row.fields, this.reading.mapping);
  }

  get changes(): Change[] {
    return [...this.#changes.values()];
  }

  /** The record as the reader would now see it. */
  read(): TaskRecord {
    return recordOf(this.row, withGainedColumns(this.reading), new Notices()) as TaskRecord;
  }

  columnOf(role: Role): Path {
    const [column] = this.reading.mapping[role] ?? [];
    if (column === undefined) throw new CannotApply(`the file has no column for the ${role}`);
    return column;
  }

  get(path: Path): unknown {
    return valueAt(this.row.fields, path);
  }

  /** A number stays a number and text stays text, where the new value allows. */
  set(path: Path, value: unknown): void {
    const textAt = path.findIndex((_, length) => length > 0 && typeof this.get(path.slice(0, length)) === "string");
    const cell = textAt === -1 ? path : path.slice(0, textAt);
    const old = this.get(cell);
    let whole = value;
    if (textAt !== -1) {
      whole = structured(old);
      setAt(whole, path.slice(textAt), value);
    }
    this.replace(cell, like(old, whole));
  }

  /** Puts the value in as it is, whatever was there. */
  replace(path: Path, value: unknown): void {
    if (JSON.stringify(value) === JSON.stringify(this.get(path))) return;
    setAt(this.row.fields, path, value);
    this.#changes.set(JSON.stringify(path), { path, value });
  }

  /** Keeps an edit only if the record then reads as intended. Returns the reason when it does not. */
  attempt(edit: () => void, isAsIntended: (after: TaskRecord, before: TaskRecord) => boolean): string | undefined {
    const [row, changes, before] = [this.row, new Map(this.#changes), this.read()];
    this.row = structuredClone(row);
    try {
      edit();
      if (isAsIntended(this.read(), before)) return undefined;
      throw new RecordFault("");
    } catch (error) {
      [this.row, this.#changes] = [row, changes];
      if (error instanceof RecordFault) return "the record would not read back as corrected";
      if (error instanceof CannotApply) return error.message;
      throw error;
    }
  }
}

function like(old: unknown, value: unknown): unknown {
  if (typeof old === "string" && typeof value === "object" && value !== null) return literalLike(old, value);
  if (typeof old === "string" && value !== null) return String(value);
  if (typeof old === "number" && typeof value === "string" && String(Number(value)) === value) return Number(value);
  if (typeof old === "boolean" && typeof value === "string" && /^(true|false)$/i.test(value)) return /^t/i.test(value);
  return value;
}

/** A cell that held a Python list gets a Python list. */
function literalLike(old: string, value: unknown): string {
  const isPython = /[[{(,]\s*'/.test(old) && !isJson(old);
  const hasBareNumbers = /^\s*\[\s*-?\d/.test(old);
  const write = (each: unknown): string => {
    if (Array.isArray(each)) return `[${each.map(write).join(", ")}]`;
    if (isFields(each))
      return `{${Object.entries(each)
        .map(([name, part]) => `${write(name)}: ${write(part)}`)
        .join(", ")}}`;
    if (hasBareNumbers && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(String(each))) return String(each);
    if (!isPython || typeof each === "number") return jsonOf(each);
    if (typeof each !== "string") return each === null ? "None" : each ? "True" : "False";
    return each.includes("'") ? jsonOf(each) : `'${jsonOf(each).slice(1, -1).replaceAll('\\"', '"')}'`;
  };
  return write(value);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
