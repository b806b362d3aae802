import * as z from "zod";
import { sha256 } from "./canonical.js";

export const digestSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** Only a past round may lack the byte count. */
export const commitmentSchema = z.strictObject({ sha256: digestSchema, bytes: z.int().min(0).nullable() });
export type Commitment = z.infer<typeof commitmentSchema>;

/** Did the key stay unchanged? This says nothing about whether it was right. */
export type CommitmentStatus = "sealed" | "verified" | "mismatch" | "withheld";

export function commitTo(bytes: Uint8Array): Commitment & { bytes: number } {
  return { sha256: sha256(bytes), bytes: bytes.length };
}

export function honours(found: Commitment, sealed: Commitment): boolean {
  return found.sha256 === sealed.sha256 && (sealed.bytes === null || found.bytes === sealed.bytes);
}
