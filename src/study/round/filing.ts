/** Files audits, and opens the disputes that follow from them. */
import type { Transaction } from "../../ledger/transaction.js";
import { nextQuestion } from "../../protocol/disputes.js";
import type { Body, EntryOf } from "../../protocol/entries.js";
import { timingOf } from "../../protocol/independence.js";
import { actorNamed } from "../../protocol/roster.js";
import { nextDisputeId } from "../../protocol/rules/adjudicating.js";
import { nextSpotCheck, plannedSpotChecks } from "../../protocol/spot-checks.js";
import { dossierAt, roundNamed, sizeOf } from "../../protocol/state.js";

export function openDispute(
  transaction: Transaction,
  dispute: Omit<Body<"dispute">, "type" | "dispute">,
): EntryOf<"dispute"> {
  return transaction.append({ type: "dispute", dispute: nextDisputeId(transaction), ...dispute });
}

/** Call it after anything that can raise a question about an item: its key, an audit, a response or a ruling. */
export function openOwedDisputes(transaction: Transaction, { round, label }: { round: string; label: number }): void {
  for (;;) {
    const question = nextQuestion(dossierAt(transaction, { round, label }));
    if (!question) return;
    openDispute(transaction, { round, label, ...question });
  }
}

/** Draws until the round has `total` spot checks, by default as many as the plan asks for. */
export function drawSpotChecks(transaction: Transaction, roundId: string, total?: number): void {
  const round = roundNamed(transaction.study, roundId);
  while (sizeOf(round.spotChecks) < (total ?? plannedSpotChecks(transaction.study.plan, round))) {
    const drawn = nextSpotCheck(transaction, round);
    if (!drawn) return;
    openDispute(transaction, { round: roundId, label: drawn.label, kind: "spot-check", step: null });
  }
}

type Filing = Omit<Body<"audit">, "type" | "timing" | "repeat"> & Partial<Pick<Body<"audit">, "timing" | "repeat">>;

/** The auditor must be enrolled. Only a carried audit brings its own timing. */
export function fileAudit(transaction: Transaction, filing: Filing): void {
  const { study } = transaction;
  const timing = filing.timing ?? timingOf(study, roundNamed(study, filing.round), actorNamed(study, filing.actor));
  transaction.append({ type: "audit", ...filing, repeat: filing.repeat ?? 1, timing });
  openOwedDisputes(transaction, filing);
}
