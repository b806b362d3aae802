/** What one actor still owes in a round, as the packets that would ask for it. */
import type { Snapshot } from "../../ledger/snapshot.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import { faultedSteps, type Outcome } from "../../protocol/audit.js";
import { auditBy, type Dossier } from "../../protocol/dossier.js";
import { barToAuditing } from "../../protocol/independence.js";
import { settingsOf } from "../../protocol/roster.js";
import { enrolmentOf, type Round, roundNamed, type Study } from "../../protocol/state.js";
import { plannedRepeats, settledBy, workOwed } from "../../protocol/work.js";
import { queueFor } from "../adjudication/queue.js";
import type { Ask, AuditAsk, Role, TaskAsk } from "./types.js";

/** A larger round goes out in several packets. */
const SUBJECTS_BY_HAND = 1000;

export interface OwedOptions {
  role?: Role;
  /** How many items or disputes one packet holds. */
  size?: number;
}

/** The steps that a follow-up may still ask about: a chain's after its first fault, or all where none is named. */
export function missingSteps(round: Round, { item }: Pick<Dossier, "item">, outcome: Outcome | undefined): number[] {
  if (round.reveal || outcome?.status !== "judged" || !("verdict" in outcome.audit)) return [];
  const { audit } = outcome;
  const [firstFault = 0] = faultedSteps(audit);
  if (audit.verdict === "VALID" || (firstFault > 0 && round.seal.format !== "chain")) return [];
  const stated = new Set(audit.steps.map(({ step }) => step));
  return (item.steps ?? []).map((_, index) => index + 1).filter((step) => step > firstFault && !stated.has(step));
}

function* inGroups<Subject>(subjects: Iterable<Subject>, size: number): Generator<Subject[]> {
  let group: Subject[] = [];
  for (const subject of subjects) {
    if (group.push(subject) < size) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}

function* labelsWhere(snapshot: Snapshot, round: Round, holds: (dossier: Dossier) => boolean): Generator<number> {
  for (const dossier of snapshot.dossiers(round.id)) if (holds(dossier)) yield dossier.label;
}

function* auditAsks(snapshot: Snapshot, round: Round, actor: Actor, size: number): Generator<Ask> {
  const enrolment = enrolmentOf(round, actor.name);
  const parties = { round: round.id, actor };
  const { repeats = plannedRepeats(snapshot.study, actor), target = round.seal.items * repeats } = enrolment ?? {};
  const hasReplied = enrolment !== undefined && enrolment.answered + enrolment.noVerdict > 0;
  let owed = target - (enrolment ? settledBy(actor, enrolment) : 0);
  // A sample is the first labels, which are in random order.
  const lastLabel = Math.ceil(target / repeats);
  for (let repeat = 1; repeat <= repeats; repeat++) {
    const outcomeOf = (dossier: Dossier): Outcome | undefined => auditBy(dossier, actor.name, repeat)?.outcome;
    const isOwed = (dossier: Dossier): boolean => {
      const outcome = outcomeOf(dossier);
      const isOpen = !outcome || (isManual(actor) && outcome.status === "no-verdict");
      return isOpen && dossier.label <= lastLabel && owed-- > 0;
    };
    const lacksSteps = (dossier: Dossier): boolean => missingSteps(round, dossier, outcomeOf(dossier)).length > 0;
    const asks = function* (purpose: AuditAsk["purpose"], holds: (dossier: Dossier) => boolean): Generator<Ask> {
      for (const labels of inGroups(labelsWhere(snapshot, round, holds), size))
        yield { purpose, labels, repeat, ...parties };
    };
    if (isManual(actor)) {
      const purpose = hasReplied && round.seal.items <= size ? "follow-up" : "audit";
      yield* asks(purpose, (dossier) => isOwed(dossier) || lacksSteps(dossier));
      continue;
    }
    if (owed > 0) yield* asks("audit", isOwed);
    if (hasReplied && !round.reveal && round.seal.format === "chain") yield* asks("follow-up", lacksSteps);
  }
}

/** A model is asked, at the price of a call, only in a game or a round of mirrors. */
function owesGuess(study: Study, round: Round, actor: Actor): boolean {
  const enrolment = enrolmentOf(round, actor.name);
  if (!enrolment || round.reveal || enrolment.designGuess !== undefined) return false;
  const { scheduled, companion, kind } = round.seal;
  const isMirrors = companion !== undefined && roundNamed(study, companion).seal.kind === kind;
  return settledBy(actor, enrolment) >= enrolment.target && (isManual(actor) || scheduled !== undefined || isMirrors);
}

/** The part that an actor has in a round, or would take. After reveal, a newcomer is an adjudicator. */
export function roleIn(study: Study, roundId: string, actor: Actor): Role {
  const round = study.rounds.find(({ id }) => id === roundId);
  if (!round || round.seal.author === actor.name) return "author";
  if (enrolmentOf(round, actor.name)) return "auditor";
  const { roles = [] } = settingsOf(study.plan, actor.name) ?? {};
  if (roles.length > 0)
    return roles.includes("adjudicator") && (round.reveal || roles.length === 1) ? "adjudicator" : "auditor";
  return round.reveal ? "adjudicator" : "auditor";
}

/** The round of the game that is to be written next. */
export function dueTask(study: Study): TaskAsk | undefined {
  const work = workOwed(study).find((owed) => owed.kind === "author");
  if (!work) return undefined;
  const { round, actor, scheduled, schedule } = work;
  return { purpose: "task", round, actor, scheduled, schedule };
}

/** Lazy: use it up before the snapshot ends. */
export function* owedAsks(
  snapshot: Snapshot,
  roundId: string,
  actor: Actor,
  options: OwedOptions = {},
): Generator<Ask> {
  const { study } = snapshot;
  const { role = roleIn(study, roundId, actor), size = isManual(actor) ? SUBJECTS_BY_HAND : study.plan.itemsPerCall } =
    options;
  const round = study.rounds.find(({ id }) => id === roundId);
  const parties = { round: roundId, actor };
  if (!round) {
    const task = dueTask(study);
    if (task?.round === roundId && task.actor.name === actor.name) yield task;
  } else if (role === "auditor") {
    if (barToAuditing(study, round, actor)) return;
    yield* auditAsks(snapshot, round, actor, size);
    if (owesGuess(study, round, actor)) yield { ...parties, purpose: "design-guess" };
  } else if (role === "adjudicator") {
    const ids = queueFor(snapshot, actor, roundId).map(({ id }) => id);
    for (const disputes of inGroups(ids, size)) yield { ...parties, purpose: "ruling", disputes };
  } else if (round.seal.author === actor.name) {
    const unanswered = snapshot
      .disputes(roundId)
      .filter((row) => row.kind !== "spot-check" && row.standing === "open" && !row.responded);
    for (const disputes of inGroups(
      unanswered.map(({ id }) => id),
      size,
    ))
      yield { ...parties, purpose: "response", disputes };
  }
}
