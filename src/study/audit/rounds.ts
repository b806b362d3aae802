/** Finds the round that a data set already has in the study, or seals one. */
import type { Ledger } from "../../ledger/ledger.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { splitRecord } from "../../protocol/records.js";
import { currentRounds } from "../../protocol/state.js";
import type { RoundKind } from "../../protocol/task.js";
import type { RunOptions } from "../options.js";
import { sealRound } from "../round/sealing.js";
import { keepSources } from "./sources.js";
import type { Part, Task } from "./task.js";

const fingerprintFile = (round: string): string => `${round}.fingerprint.json`;

export function findRound({ study, vault }: Snapshot, fingerprint: string, kind: RoundKind): string | undefined {
  return currentRounds(study).find(
    ({ id, seal }) =>
      seal.kind === kind && seal.author === "source" && vault.readJson(fingerprintFile(id)) === fingerprint,
  )?.id;
}

export async function findOrSealRound(
  ledger: Ledger,
  task: Task,
  fingerprint: string,
  part: Part,
  options: RunOptions,
): Promise<string> {
  const { kind, records, checkerOnly } = part;
  const sealed = ledger.read((snapshot) => findRound(snapshot, fingerprint, kind));
  if (sealed) return sealed;
  const sources = await keepSources(ledger.vault, task);
  const keyed = records.map(({ record, source, row }) => splitRecord(record, kind, { source, row }));
  return ledger.write((transaction) => {
    // Another process may have sealed it in the meantime.
    const raced = findRound(transaction, fingerprint, kind);
    if (raced) return raced;
    const companion = findRound(transaction, fingerprint, kind === "answer" ? "reasoning" : "answer");
    const { id } = sealRound(transaction, { author: "source", companion, checkerOnly }, keyed, { sources }, options);
    transaction.vault.writeJson(fingerprintFile(id), fingerprint);
    return id;
  });
}
