/**
 * Where a corrected data set may be written. The study does not know where its sources are now, or how they have been
 * edited since, so the only file that it replaces is one that it wrote itself and that nobody has touched or audited.
 */
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeDurably } from "../../ledger/durable-file.js";
import type { Vault } from "../../ledger/vault.js";
import { commitTo } from "../../protocol/commitment.js";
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
  const sha256 = stats.isFile() ? commitTo(readFileSync(path)).sha256 : undefined;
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

export function writeExport(path: string, bytes: Uint8Array, study: Study, vault: Vault): void {
  writeDurably(path, bytes);
  const written = { sha256: commitTo(bytes).sha256, rounds: study.rounds.length };
  vault.writeJson(EXPORTS, { ...vault.readJson<Exports>(EXPORTS), [resolve(path)]: written });
}
