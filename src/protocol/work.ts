/** The work that a study still owes, in the order in which to do it. */
import { type Actor, canRule, isManual } from "./actor.js";
import { barToAuditing } from "./independence.js";
import type { ScheduledRound } from "./plan.js";
import { actorNamed, plannedActors, settingsOf } from "./roster.js";
import { currentRounds, type Enrolment, enrolmentOf, type Round, type Study } from "./state.js";

export interface AuditWork {
  kind: "audit";
  round: string;
  actor: Actor;
  count: number;
}

export type Work =
  | AuditWork
  | { kind: "nonce" | "reveal"; round: string }
  | { kind: "respond"; round: string; actor: Actor; count: number }
  | { kind: "rule" | "spot-check"; round: string; count: number }
  | { kind: "author"; round: string; actor: Actor; scheduled: number; schedule: ScheduledRound };

/** A person or relay with no verdict can be asked again, so only a verdict or a close-out settles their items. */
export function settledBy(actor: Actor, { answered, noVerdict }: Enrolment): number {
  return isManual(actor) ? answered : answered + noVerdict;
}

export function plannedRepeats({ plan }: Study, actor: Actor): number {
  return actor.channel === "api" ? (settingsOf(plan, actor.name)?.repeats ?? 1) : 1;
}

/** The plan's auditors, and in a scheduled round its players, where they may audit this round. */
export function plannedAuditors(study: Study, round: Round): Actor[] {
  const { scheduled, checkerOnly } = round.seal;
  return [...plannedActors(study.plan, "auditor"), ...(scheduled ? plannedActors(study.plan, "player") : [])]
    .filter((actor, index, all) => all.findIndex(({ name }) => name === actor.name) === index)
    .filter(({ channel }) => channel !== "log" && (!checkerOnly || channel === "checker"))
    .filter((actor) => !barToAuditing(study, round, actor));
}

export function auditsOwed(study: Study, round: Round): AuditWork[] {
  const enrolled = round.auditors
    .filter(({ closedOut }) => closedOut === undefined)
    .map((enrolment) => {
      const actor = actorNamed(study, enrolment.actor);
      return { actor, count: enrolment.target - settledBy(actor, enrolment) };
    });
  const awaited = (round.reveal || round.withheld ? [] : plannedAuditors(study, round))
    .filter(({ name }) => !enrolmentOf(round, name))
    .map((actor) => ({ actor, count: round.seal.items * plannedRepeats(study, actor) }));
  return [...enrolled, ...awaited]
    .filter(({ count }) => count > 0)
    .map((owed) => ({ kind: "audit", round: round.id, ...owed }));
}

function roundWork(study: Study, round: Round): Work[] {
  const audits = auditsOwed(study, round);
  const { id, disputes, spotChecks } = round;
  if (!round.reveal) {
    if (audits.length > 0 || round.withheld) return audits;
    return [{ kind: study.plan.nonce && !round.nonce ? "nonce" : "reveal", round: id }];
  }
  const author = actorNamed(study, round.seal.author);
  const adjudication = [
    { kind: "respond", round: id, actor: author, count: canRule(author) ? round.unanswered : 0 },
    { kind: "rule", round: id, count: disputes.open + disputes.conceded },
    { kind: "spot-check", round: id, count: spotChecks.open },
  ] as const;
  return [...audits, ...adjudication.filter(({ count }) => count > 0)];
}

export function nextRoundId({ rounds }: Study): string {
  let number = rounds.length + 1;
  while (rounds.some(({ id }) => id.toLowerCase() === `r${number}`)) number++;
  return `r${number}`;
}

/** Players author in turn, each once the round before is revealed. Against the generator, only it authors. */
function nextAuthoring(study: Study): Work[] {
  const played = study.rounds.filter(({ seal }) => seal.scheduled);
  const players = plannedActors(study.plan, "player").filter(({ channel }) => channel !== "checker");
  const actor = players.find(({ channel }) => channel === "generator") ?? players[played.length % players.length];
  const schedule = study.plan.schedule[played.length];
  if (!actor || !schedule || played.some(({ reveal, withheld }) => !reveal && !withheld)) return [];
  return [{ kind: "author", round: nextRoundId(study), actor, scheduled: played.length + 1, schedule }];
}

export function workOwed(study: Study): Work[] {
  return [...currentRounds(study).flatMap((round) => roundWork(study, round)), ...nextAuthoring(study)];
}
