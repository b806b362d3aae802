/** One link of the hash chain: from an entry's body to its line, and back. */
import * as z from "zod";
import { canonical, isCanonical, sha256 } from "../protocol/canonical.js";
import { type Body, type Entry, entrySchema, FORMAT_VERSION, NO_PREVIOUS_ENTRY } from "../protocol/entries.js";
import { CorrigendaError } from "../protocol/errors.js";
import type { Head } from "./receipt.js";

export const EMPTY_HEAD: Head = { seq: 0, hash: NO_PREVIOUS_ENTRY };

export interface Link {
  entry: Entry;
  line: string;
  head: Head;
}

/** Compiling the schema pays for itself only on a long run of entries. */
const ENTRIES_BEFORE_COMPILING = 5_000;
let schema = entrySchema;
let checked = 0;

function checkForm(value: unknown): Entry {
  if (++checked === ENTRIES_BEFORE_COMPILING) schema = z.compile(entrySchema);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || "entry"}: ${message}`);
  throw new CorrigendaError("MALFORMED_ENTRY", `This cannot be recorded: ${causes.join("; ")}.`, "Correct that value.");
}

export function writeLink(body: Body, after: Head): Link {
  const seq = after.seq + 1;
  const entry = checkForm(Object.assign({}, body, { seq, time: new Date().toISOString(), prev: after.hash }));
  const line = canonical(entry);
  return { entry, line, head: { seq, hash: sha256(line) } };
}

export function refuseNewerFormat(firstLine: string): void {
  const format = Number(/"format":(\d+),"id"/.exec(firstLine)?.[1] ?? FORMAT_VERSION);
  if (format <= FORMAT_VERSION) return;
  throw new CorrigendaError(
    "NEWER_FORMAT",
    `This study is in format version ${format}, and this Corrigenda reads up to version ${FORMAT_VERSION}.`,
    "Upgrade Corrigenda to open it. Nothing was changed.",
  );
}

/** A fault in a ledger, with the entry where it shows. */
export class BrokenLedger extends Error {
  constructor(
    readonly seq: number,
    message: string,
  ) {
    super(message);
  }
}

function parseLine(line: string, seq: number): Entry {
  try {
    const value: unknown = JSON.parse(line);
    if (isCanonical(line, value)) return checkForm(value);
  } catch (error) {
    const cause = error instanceof CorrigendaError ? error.message.replace(/^.*?: /, "") : "it is not JSON.";
    throw new BrokenLedger(seq, `Entry ${seq} is malformed: ${cause}`);
  }
  const hint = line.endsWith("\r") ? " Its line ends in CRLF, so an editor or git probably re-saved the file." : "";
  throw new BrokenLedger(seq, `Entry ${seq} is not canonical JSON.${hint}`);
}

export function readLink(line: string, after: Head): Link {
  const seq = after.seq + 1;
  if (seq === 1) refuseNewerFormat(line);
  const entry = parseLine(line, seq);
  if (entry.seq !== seq) {
    throw new BrokenLedger(
      seq,
      `Entry ${seq} is missing or out of place: entry ${entry.seq} stands where it should be.`,
    );
  }
  if (entry.prev !== after.hash) {
    const changed = Math.max(1, after.seq);
    throw new BrokenLedger(
      changed,
      `Entry ${changed} or the link to it was changed: its hash is not the one that entry ${seq} records.`,
    );
  }
  return { entry, line, head: { seq, hash: sha256(line) } };
}
