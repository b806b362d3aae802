/** Values as containers hand them over: JSON's types, where a cell's text may stand for a list or an object. */
import { parseLiteral } from "./literal.js";

export type Fields = Record<string, unknown>;
export type Path = readonly (string | number)[];

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

/** The list or object that a cell spells out, or else the value itself. */
export function structured(value: unknown): unknown {
  return typeof value === "string" ? (parseLiteral(value) ?? value) : value;
}

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    value = structured(value);
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Fields)[key];
  }
  return value;
}

/** A whole number, also as spreadsheets, pandas and word processors write one: `3.0`, `3E+00`, `−1`. */
export function integerOf(value: unknown): number | undefined {
  if (typeof value !== "string") return Number.isInteger(value) ? (value as number) : undefined;
  const text = /^\d+$/.test(value) ? value : value.normalize("NFKC").trim().replace(/^[−–]/, "-");
  return /^[-+]?\d{1,9}([.,]0{1,2})?(E\+?0+)?$/i.test(text) ? Number.parseInt(text, 10) : undefined;
}

/** Every step of the path but the last must be there. */
export function setAt(root: unknown, path: Path, value: unknown): void {
  (valueAt(root, path.slice(0, -1)) as Fields)[path.at(-1) as string] = value;
}
