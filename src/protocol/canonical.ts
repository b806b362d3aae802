import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** RFC 8785 JSON, which is that of `JSON.stringify` with members sorted by UTF-16 code units. */
export function canonical(value: unknown): string {
  return stringify(value) ?? "null";
}

export function sameJson(left: unknown, right: unknown): boolean {
  return canonical(left) === canonical(right);
}

/** Hex SHA-256; text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}
