/**
 * Where a corrected data set may be written. The study does not know where its sources are now, or how they have been
 * edited since, so the only file that it replaces is one that it wrote itself and that nobody has touched or audited.
 */
import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { replaceFile } from "../../ledger/durable-file.js";
import type { Vault } from "../../ledger/vault.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Study } from "../../protocol/state.js";

const EXPORTS = "dataset-exports.json";

/** By absolute path: what was written, and how many rounds the study had then. */
type Exports = Record<string, { sha256: string; rounds: number }>;

/** `out` is a folder when there are several files, or when it is one already or ends like one. */
export function pathsFor(out: string, names: readonly string[]): string[] {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) {
    const message = `The study holds two data sets with a file named ${repeated}.`;
    throw new CorrigendaError("AMBIGUOUS_ROUND", message, "Export one at a time, with --round ID.");
  }
  const stats = statSync(out, { throwIfNoEntry: false });
  if (names.length > 1 && stats && !stats.isDirectory()) {
    const message = `The data set has ${names.length} files, and ${out} is not a folder.`;
    throw new CorrigendaError("BAD_OUTPUT", message, "Give --out a folder.");
  }
  const isFolder = names.length > 1 || /[\\/]$/.test(out) || stats?.isDirectory();
  return names.map((name) => (isFolder ? join(out, name) : out));
}

export function checkReplaceable(path: string, study: Study, vault: Vault): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined || (stats.isFile() && stats.size === 0)) return;
  const sha256 = stats.isFile() ? hashOf([readFileSync(path)]) : undefined;
  const written = vault.readJson<Exports>(EXPORTS)?.[resolve(path)];
  const isOurs = written !== undefined && written.sha256 === sha256;
  const rounds = study.rounds.slice(isOurs ? written.rounds : 0);
  const isSource = rounds.some(({ reveal }) => reveal?.sources?.some((source) => source.sha256 === sha256));
  if (isOurs && !isSource) return;
  const message = isSource
    ? `${path} is a source of this study, and a source is never overwritten.`
    : `${path} exists already, and it is not an untouched earlier export.`;
  throw new CorrigendaError("WOULD_OVERWRITE", message, "Give --out another path.");
}

export function writeExport(path: string, chunks: readonly Uint8Array[], study: Study, vault: Vault): void {
  replaceFile(path, (draft) => {
    const descriptor = openSync(draft, "w");
    try {
      for (const chunk of chunks) writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
  });
  const written = { sha256: hashOf(chunks), rounds: study.rounds.length };
  vault.writeJson(EXPORTS, { ...vault.readJson<Exports>(EXPORTS), [resolve(path)]: written });
}

export function hashOf(chunks: readonly Uint8Array[]): string {
  return chunks.reduce((hash, chunk) => hash.update(chunk), createHash("sha256")).digest("hex");
}
