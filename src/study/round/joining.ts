/** Actors join a study, and auditors a round, when they are first needed. */
import type { Transaction } from "../../ledger/transaction.js";
import type { Actor } from "../../protocol/actor.js";
import { sameJson } from "../../protocol/canonical.js";
import { resolveActor } from "../../protocol/roster.js";
import { enrolmentOf, roundNamed } from "../../protocol/state.js";
import { plannedRepeats, settledBy } from "../../protocol/work.js";

/** `who` is an actor, a known name, a `SPEC` or `NAME=SPEC`. */
export function join(transaction: Transaction, who: Actor | string): Actor {
  const actor = typeof who === "string" ? resolveActor(transaction.study, who) : who;
  const joined = transaction.study.actors.find(({ name }) => name === actor.name);
  if (!sameJson(joined, actor)) transaction.append({ type: "actor", ...actor });
  return actor;
}

export interface Terms {
  /** How many outcomes the auditor owes in all. Default: one for every item and repeat. */
  target?: number;
  repeats?: number;
}

/** A planned auditor who never began is enrolled first. */
export function closeOut(transaction: Transaction, round: string, actor: Actor, reason: string): void {
  if (!enrolmentOf(roundNamed(transaction.study, round), actor.name)) enrol(transaction, round, actor);
  transaction.append({ type: "close-out", round, actor: actor.name, reason });
}

/** Enrols an auditor, widens its enrolment or lifts its close-out. It writes nothing when nothing changes. */
export function enrol(transaction: Transaction, roundId: string, who: Actor | string, terms: Terms = {}): Actor {
  const actor = join(transaction, who);
  const round = roundNamed(transaction.study, roundId);
  const earlier = enrolmentOf(round, actor.name);
  const repeats = Math.max(terms.repeats ?? plannedRepeats(transaction.study, actor), earlier?.repeats ?? 1);
  const target = Math.max(
    Math.min(terms.target ?? Number.POSITIVE_INFINITY, round.seal.items * repeats),
    earlier?.target ?? 0,
  );

  const isReturning = earlier?.closedOut !== undefined && settledBy(actor, earlier) < target;
  if (isReturning || earlier?.repeats !== repeats || earlier.target !== target) {
    transaction.append({ type: "enrolment", round: roundId, actor: actor.name, repeats, target });
  }
  return actor;
}
