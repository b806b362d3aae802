/** An audit is a judgment of an item's text, so it holds in the next release while that text is unchanged. */
import { CHECKER_VERSION } from "../../checker/index.js";
import type { Transaction } from "../../ledger/transaction.js";
import { isManual } from "../../protocol/actor.js";
import type { FiledAudit } from "../../protocol/dossier.js";
import { barToAuditing } from "../../protocol/independence.js";
import { actorNamed } from "../../protocol/roster.js";
import { type Enrolment, enrolmentOf, type Round, roundNamed } from "../../protocol/state.js";
import { counted, withCommas } from "../../protocol/wording.js";
import { plannedAuditors } from "../../protocol/work.js";
import { progressCounter, type RunOptions } from "../options.js";
import { fileAudit } from "../round/filing.js";
import { enrol } from "../round/joining.js";
import type { EarlierItems } from "./earlier-items.js";

export function carryAudit(transaction: Transaction, to: { round: string; label: number }, audit: FiledAudit): void {
  const { round, label, actor, repeat, timing, outcome, checker, logged } = audit;
  fileAudit(transaction, { ...to, actor, repeat, timing, outcome, checker, logged, carriedFrom: { round, label } });
}

function isWorthCarrying({ study }: Transaction, { actor, outcome, checker }: FiledAudit): boolean {
  if (checker) return checker.version === CHECKER_VERSION;
  return outcome.status !== "no-verdict" || !isManual(actorNamed(study, actor));
}

/**
 * How many outcomes an earlier auditor owes now; undefined for all. Nobody is asked, or billed, for the edited items
 * unless the plan or the command names them, or the earlier round was still waiting for them.
 */
function targetOf(transaction: Transaction, round: Round, earlier: Round, enrolment: Enrolment): number | undefined {
  const { actor, target, repeats, closedOut } = enrolment;
  if (plannedAuditors(transaction.study, round).some(({ name }) => name === actor)) return undefined;
  const carried = enrolmentOf(round, actor)?.carried ?? 0;
  if (earlier.reveal || closedOut !== undefined) return carried;
  return target === earlier.seal.items * repeats ? undefined : Math.max(carried, target);
}

/** Call it in the transaction that seals `round`. Answers from logs follow at reveal. */
export function carryAudits(transaction: Transaction, round: Round, items: EarlierItems, options: RunOptions): void {
  const { study } = transaction;
  const earlier = roundNamed(study, items.round);
  const auditors = earlier.auditors.filter(({ actor: name }) => {
    const actor = actorNamed(study, name);
    return actor.channel !== "log" && !barToAuditing(study, round, actor);
  });
  for (const { actor, repeats } of auditors)
    enrol(transaction, round.id, actorNamed(study, actor), { target: 0, repeats });
  const tick = progressCounter(options, "Carrying audits", round.seal.items);
  let unchanged = 0;
  // In label order, since source order can give the key away.
  for (const { label, item } of transaction.dossiers(round.id)) {
    const audits = items.next(item)?.audits;
    if (audits) unchanged += 1;
    for (const audit of audits ?? []) {
      if (auditors.some(({ actor }) => actor === audit.actor) && isWorthCarrying(transaction, audit))
        carryAudit(transaction, { round: round.id, label }, audit);
    }
    tick();
  }
  for (const enrolment of auditors) {
    const target = targetOf(transaction, round, earlier, enrolment);
    enrol(transaction, round.id, actorNamed(study, enrolment.actor), { target });
  }
  options.onNotice?.(
    `Round ${round.id} is the next release after ${earlier.id}. The text of ${withCommas(unchanged)} of its ${counted(round.seal.items, "item")} is unchanged, and their audits are carried forward.`,
  );
}
