import type { Transaction } from "../../ledger/transaction.js";
import type { Actor } from "../../protocol/actor.js";
import { disputeIn } from "../../protocol/dossier.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { barToRuling, basisOf } from "../../protocol/independence.js";
import { resolveActor } from "../../protocol/roster.js";
import type { Replacement } from "../../protocol/ruling.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { writeStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { openOwedDisputes } from "../round/filing.js";
import { join } from "../round/joining.js";
import { type DisputeReport, describeDispute } from "./disputes.js";
import { readFinding, type StatedFinding } from "./findings.js";

export interface StatedRuling extends StatedFinding {
  dispute: string;
  by: Actor | string;
  reason: string;
  replacements?: Replacement[];
  /** The adjudicator maintains the data set, or is otherwise tied to a party: the basis is `related`. */
  related?: boolean;
}

export function checkReason(reason: string | undefined): string {
  if (reason?.trim()) return reason.toWellFormed();
  throw new CorrigendaError(
    "REASON_NEEDED",
    "This goes on record with its reason, and none is given.",
    'Add --reason "…"',
  );
}

/** `reply` is the `seq` of the reply that the ruling was read from. */
export function recordRuling(transaction: Transaction, stated: StatedRuling, reply?: number): void {
  const { study } = transaction;
  const { id, round, label, step } = transaction.dispute(stated.dispute);
  const actor = typeof stated.by === "string" ? resolveActor(study, stated.by) : stated.by;
  const bar = barToRuling(study, roundNamed(study, round), actor);
  if (bar) throw bar;
  join(transaction, actor);
  const dossier = dossierAt(transaction, { round, label });
  transaction.append({
    type: "ruling",
    round,
    label,
    dispute: id,
    actor: actor.name,
    finding: readFinding(dossier, step, stated),
    reason: checkReason(stated.reason),
    replacements: stated.replacements?.length ? stated.replacements : undefined,
    basis: stated.related ? "related" : basisOf(study, roundNamed(study, round), actor, disputeIn(dossier, id)),
    panel: study.plan.panel,
    reply,
  });
  openOwedDisputes(transaction, { round, label });
}

export interface Adjudicated extends DisputeReport {
  /** Disputes that this opened in turn. */
  opened: string[];
  /** How many more of the panel must rule. */
  awaitedRulings: number;
}

/** Runs `record`, and reports on the dispute that it returns. */
export function adjudicated(transaction: Transaction, record: () => string): Adjudicated {
  const before = transaction.study.disputes;
  const report = describeDispute(transaction, transaction.dispute(record()));
  const opened = Array.from({ length: transaction.study.disputes - before }, (_, index) => `d${before + index + 1}`);
  const awaitedRulings =
    report.standing === "ruled" ? 0 : Math.max(1, transaction.study.plan.panel.size - report.rulings.length);
  return { ...report, opened: opened.filter((id) => id !== report.id), awaitedRulings };
}

export interface RuleOptions extends StudyOptions, StatedRuling {
  by: string;
}

/** Records one adjudicator's ruling. The dispute is decided once the plan's whole panel has ruled. */
export function rule(options: RuleOptions): Promise<Adjudicated> {
  return writeStudy(options, (transaction) =>
    adjudicated(transaction, () => {
      recordRuling(transaction, options);
      return options.dispute;
    }),
  );
}
