/**
 * A file that is saved again with the same items, in another container or with other columns edited, keeps its round.
 * Corrections then go into that latest file, so that an export does not undo the edits.
 */
import { readTask } from "../../datasets/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Vault } from "../../ledger/vault.js";
import { sameJson } from "../../protocol/canonical.js";
import type { SourceFile } from "../../protocol/key-file.js";
import { type Round, roundNamed } from "../../protocol/state.js";
import { keepSources } from "../audit/sources.js";
import type { Task } from "../audit/task.js";

const fileOf = (round: string): string => `${round}.latest-sources.json`;

export function latestSources(vault: Vault, { id, reveal }: Round): SourceFile[] {
  return vault.readJson<SourceFile[]>(fileOf(id)) ?? reveal?.sources ?? [];
}

/** For a task that has the same records as a round that is sealed already. */
export async function keepLatestSources(ledger: Ledger, round: string, task: Task): Promise<void> {
  const earlier = ledger.read(({ study }) => latestSources(ledger.vault, roundNamed(study, round)));
  if (earlier.length !== task.sources.length) return;
  const sources = await keepSources(ledger.vault, task);
  const contents = (files: SourceFile[]): string[] => files.map(({ sha256 }) => sha256);
  if (!sameJson(contents(sources), contents(earlier))) ledger.vault.writeJson(fileOf(round), sources);
}

/** The record's number for each id. Rows that hold no item may have come or gone. */
export async function rowsById(source: SourceFile, bytes: Uint8Array): Promise<Map<string, number>> {
  const rows = new Map<string, number>();
  for await (const { records } of readTask([{ name: source.name, bytes }], source.options)) {
    for (const { record, row } of records) rows.set(record.id, row);
  }
  return rows;
}
