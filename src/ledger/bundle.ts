/** A bundle is a study as plain files: `ledger.jsonl`, `receipt.txt`, and `keys/ROUND.key` for each revealed round. */
import { isUtf8 } from "node:buffer";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BrokenLedger } from "./chain.js";
import { readRevealedKey, revealedKeyPath } from "./key-store.js";
import type { Snapshot } from "./snapshot.js";

const LF = 0x0a;
const CHUNK_LENGTH = 1 << 20;

const ledgerPath = (bundle: string): string => join(bundle, "ledger.jsonl");
const receiptPath = (bundle: string): string => join(bundle, "receipt.txt");

export const isBundle = (folder: string): boolean => existsSync(ledgerPath(folder));

export function* bundleLines(bundle: string): Generator<string> {
  const bytes = readFileSync(ledgerPath(bundle));
  for (let [start, seq] = [0, 1]; start < bytes.length; seq++) {
    const end = bytes.indexOf(LF, start);
    const line = bytes.subarray(start, end < 0 ? undefined : end);
    if (!isUtf8(line)) throw new BrokenLedger(seq, `Entry ${seq} is not UTF-8.`);
    yield line.toString();
    start += line.length + 1;
  }
}

export function bundleReceipt(bundle: string): string {
  return existsSync(receiptPath(bundle)) ? readFileSync(receiptPath(bundle), "utf8") : "";
}

function writeLines(path: string, lines: Iterable<string>): void {
  const file = openSync(path, "w");
  try {
    let chunk = "";
    for (const line of lines) {
      chunk += `${line}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      writeFileSync(file, chunk);
      chunk = "";
    }
    writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

export function writeBundle(bundle: string, study: string, snapshot: Snapshot): void {
  mkdirSync(join(bundle, "keys"), { recursive: true });
  // Git must not change the line ends of files that are hashed.
  writeFileSync(join(bundle, ".gitattributes"), "* -text\n");
  writeLines(ledgerPath(bundle), snapshot.lines());
  writeFileSync(receiptPath(bundle), snapshot.receipt.text);
  for (const { id, reveal } of snapshot.study.rounds) {
    const key = reveal && readRevealedKey(study, id);
    if (key) writeFileSync(revealedKeyPath(bundle, id), key);
  }
}
