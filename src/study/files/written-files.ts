/**
 * Where a corrected data set may be written. The study does not know where its sources are now, or how they have been
 * edited since, so the only file that it replaces is one that it wrote itself and that nobody has touched or audited.
 */
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkDestination, wouldOverwrite, writeOutput } from "../../ledger/destination.js";
import type { Ledger } from "../../ledger/ledger.js";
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

export function checkReplaceable(path: string, study: Study, { folder, vault }: Ledger): void {
  const isEarlier = (): boolean => {
    const { sha256 } = commitTo(readFileSync(path));
    const written = vault.readJson<Exports>(EXPORTS)?.[resolve(path)];
    const isOurs = written?.sha256 === sha256;
    const rounds = study.rounds.slice(isOurs ? written.rounds : 0);
    if (rounds.some(({ reveal }) => reveal?.sources?.some((source) => source.sha256 === sha256)))
      throw wouldOverwrite(path, "is a source of this study, and a source is never overwritten");
    return isOurs;
  };
  checkDestination(path, { earlier: "an untouched earlier export", isEarlier }, folder);
}

export function writeExport(path: string, bytes: Uint8Array, study: Study, vault: Vault): void {
  writeOutput(path, bytes);
  const written = { sha256: commitTo(bytes).sha256, rounds: study.rounds.length };
  vault.writeJson(EXPORTS, { ...vault.readJson<Exports>(EXPORTS), [resolve(path)]: written });
}
