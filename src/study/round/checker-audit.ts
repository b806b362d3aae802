/** The checker as an auditor: it gets the same blind items as any other, from the ledger. */
import { CHECKER_VERSION } from "../../checker/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Actor } from "../../protocol/actor.js";
import { checkerOutcome } from "../../protocol/audit.js";
import { auditBy } from "../../protocol/dossier.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { type BlindItem, visibleTo } from "../../protocol/views.js";
import { auditsOwed } from "../../protocol/work.js";
import { checkInOrder } from "../check/pipeline.js";
import type { Checked } from "../check/worker.js";
import type { RunOptions } from "../options.js";
import { fileAudit } from "./filing.js";
import { enrol } from "./joining.js";

const ITEMS_A_BATCH = 256;
/** Checking again is cheap, so a crash may lose this many; each commit waits for the disk. */
const ITEMS_A_COMMIT = 4096;

function* unauditedItems(ledger: Ledger, round: string, actor: Actor, items: number): Generator<BlindItem[]> {
  for (let first = 1; first <= items; first += ITEMS_A_BATCH) {
    yield ledger.read((snapshot) =>
      [...snapshot.dossiers(round, first, Math.min(items, first + ITEMS_A_BATCH - 1))]
        .map((dossier) => visibleTo(snapshot, { role: "auditor", actor }, dossier))
        .flatMap(({ item, own }) => (own ? [] : [item])),
    );
  }
}

async function auditRound(
  ledger: Ledger,
  round: string,
  actor: Actor,
  { signal, onProgress }: RunOptions,
): Promise<void> {
  await ledger.write((transaction) => enrol(transaction, round, actor));
  const { items } = ledger.read(({ study }) => roundNamed(study, round).seal);
  const results: (Checked & { label: number })[] = [];
  const commit = (): Promise<void> =>
    ledger.write((transaction) => {
      for (const { label, claimsChecked, certificates } of results.splice(0)) {
        // Another process may be at the same work.
        if (auditBy(dossierAt(transaction, { round, label }), actor.name, 1)) continue;
        const checker = { version: CHECKER_VERSION, claims: claimsChecked };
        fileAudit(transaction, { round, label, actor: actor.name, outcome: checkerOutcome(certificates), checker });
      }
    });
  for await (const [batch, checked] of checkInOrder(
    unauditedItems(ledger, round, actor, items),
    (blind) => blind,
    signal,
  )) {
    results.push(...checked.map((result, index) => ({ label: batch[index]?.label ?? 0, ...result })));
    if (results.length >= ITEMS_A_COMMIT) await commit();
    onProgress?.({ task: "Checking", done: batch.at(-1)?.label ?? 0, total: items });
  }
  await commit();
}

/** Files whatever the checker owes in a round, if it is planned or enrolled there. */
export async function runChecker(ledger: Ledger, round: string, options: RunOptions): Promise<void> {
  const owed = ledger.read(({ study }) => auditsOwed(study, roundNamed(study, round)));
  for (const { actor } of owed) if (actor.channel === "checker") await auditRound(ledger, round, actor, options);
}
