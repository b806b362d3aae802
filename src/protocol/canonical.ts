import { hash } from "node:crypto";
import canonicalize from "canonicalize";

/** RFC 8785 JSON. */
export function canonical(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function sameJson(left: unknown, right: unknown): boolean {
  return canonical(left) === canonical(right);
}

/** Hex SHA-256; text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}
