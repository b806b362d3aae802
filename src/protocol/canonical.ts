import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** RFC 8785 JSON, which is that of `JSON.stringify` with members sorted by UTF-16 code units. */
export function canonical(value: unknown): string {
  return stringify(value) ?? "null";
}

const isComposite = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function hasSortedMembers(value: unknown): boolean {
  if (!isComposite(value)) return true;
  if (Array.isArray(value)) return value.every(hasSortedMembers);
  let last = "";
  for (const name in value) {
    if (name < last || !hasSortedMembers(value[name])) return false;
    last = name;
  }
  return true;
}

/** Whether `text`, which parses to `value`, is canonical. The native writer is faster, and agrees where no member moves. */
export function isCanonical(text: string, value: unknown): boolean {
  return (hasSortedMembers(value) ? JSON.stringify(value) : canonical(value)) === text;
}

/** Equal as JSON: the order of members does not count, nor do undefined ones. */
export function sameJson(left: unknown, right: unknown): boolean {
  if (!isComposite(left) || !isComposite(right)) return (left ?? null) === (right ?? null);
  if (Array.isArray(left) !== Array.isArray(right)) return false;
  if (Array.isArray(left)) return left.length === right.length && left.every((each, at) => sameJson(each, right[at]));
  for (const name in left) if (!sameMember(left[name], right[name])) return false;
  for (const name in right) if (right[name] !== undefined && !Object.hasOwn(left, name)) return false;
  return true;
}

const sameMember = (left: unknown, right: unknown): boolean =>
  left === undefined || right === undefined ? left === right : sameJson(left, right);

/** Hex SHA-256; text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}
