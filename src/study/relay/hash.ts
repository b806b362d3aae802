/** The commitment of any file, as `sha256sum` and `wc -c` give it. It needs no study. */
import { existsSync } from "node:fs";
import type { Input } from "../../datasets/index.js";
import { writeDurably } from "../../ledger/durable-file.js";
import { type Commitment, commitTo, honours } from "../../protocol/commitment.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import { type Diagnosis, diagnoseMismatch } from "../../protocol/mismatch.js";
import { readGiven } from "./inputs.js";
import { prepareKey } from "./prepared-key.js";

export interface StatedCommitment {
  sha256?: string;
  bytes?: number;
}

export interface HashOptions extends StatedCommitment {
  file: Input;
  /** Write a salted and padded copy, and hash that. */
  prepare?: boolean;
  /** Where the prepared copy goes. Default: the file's name with `.prepared` added. */
  out?: string;
}

export interface Hashed {
  file: string;
  sha256: string;
  bytes: number;
  /** Null when there was no commitment to check. */
  matches: boolean | null;
  sealed: Commitment | null;
  diagnosis: Diagnosis | null;
  /** What in the file an editor, a chat or git is likely to change. */
  fragile: string[];
}

/** Forgives a hash as people copy it: in capitals, wrapped, or after "sha256:". */
export function commitmentOf({ sha256, bytes }: StatedCommitment): Commitment | undefined {
  if (sha256 === undefined && bytes === undefined) return undefined;
  const digest = sha256?.toLowerCase().replace(/^\s*sha-?256\s*[:=]?|\s/g, "");
  if (digest && /^[0-9a-f]{64}$/.test(digest)) return { sha256: digest, bytes: bytes ?? null };
  const message =
    digest === undefined
      ? "A byte count needs its hash."
      : `A SHA-256 hash is 64 hexadecimal digits, and these ${digest.length} characters are not.`;
  throw new CorrigendaError("BAD_HASH", message, "Give it with --sha256, as `corrigenda hash FILE` prints it.");
}

function fragileIn(bytes: Uint8Array): string[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return [
    ...(buffer.toString("hex", 0, 3) === "efbbbf" ? ["BOM"] : []),
    ...(buffer.includes("\r\n") ? ["CRLF"] : []),
    ...(buffer.at(-1) === 0x0a ? ["final LF"] : []),
  ];
}

function writePrepared(bytes: Uint8Array, { file, out }: HashOptions): string {
  const name = out ?? `${typeof file === "string" && file !== "-" ? file : "key"}.prepared`;
  if (existsSync(name)) {
    const message = `${name} exists already. If it is a sealed key, no other file can ever match its hash.`;
    throw new CorrigendaError("WOULD_OVERWRITE", message, "Give --out another path.");
  }
  writeDurably(name, prepareKey(bytes), 0o600);
  return name;
}

export async function hash(options: HashOptions): Promise<Hashed> {
  const sealed = commitmentOf(options) ?? null;
  if (options.prepare ? sealed : options.out) {
    const message = options.prepare
      ? "--prepare makes a new hash, so there is none to check."
      : "--out is for --prepare.";
    throw new CorrigendaError("USAGE", message, "Use --prepare with --out, or --sha256 with --bytes.");
  }
  const given = await readGiven(options.file, LIMITS.wholeFileBytes);
  // The hash is of the copy as it reads back from the disk.
  const { name, bytes } = options.prepare
    ? await readGiven(writePrepared(given.bytes, options), Number.POSITIVE_INFINITY)
    : given;
  const found = commitTo(bytes);
  const matches = sealed && honours(found, sealed);
  const diagnosis = sealed && !matches ? diagnoseMismatch(bytes, sealed) : null;
  return { file: name, ...found, matches, sealed, diagnosis, fragile: fragileIn(bytes) };
}
