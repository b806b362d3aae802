/** Who may audit and who may rule. Both are judged on the model or person behind a name. */
import { type Actor, canRule, isManual } from "./actor.js";
import type { Timing } from "./audit.js";
import type { Dispute } from "./dossier.js";
import { CorrigendaError } from "./errors.js";
import { actorNamed } from "./roster.js";
import { type Round, type Study, withCompanions } from "./state.js";

/** Rounds that hold the same items: companions, overlapping rounds, and earlier releases. */
function relatedRounds(study: Study, round: Round): Round[] {
  const earlier = study.rounds.find(({ id }) => id === round.seal.supersedes);
  const overlapping = study.rounds.filter(
    ({ id, seal }) => round.seal.overlaps?.includes(id) || seal.overlaps?.includes(round.id),
  );
  return [...withCompanions(study, round), ...overlapping, ...(earlier ? relatedRounds(study, earlier) : [])];
}

function partiesTo(study: Study, round: Round): { actor: Actor; role: string }[] {
  return relatedRounds(study, round).flatMap(({ id, seal, auditors }) => [
    { actor: actorNamed(study, seal.author), role: `the author of round ${id}` },
    ...auditors.map(({ actor }) => ({ actor: actorNamed(study, actor), role: `an auditor of round ${id}` })),
  ]);
}

function known(actor: Actor, as: Actor): string {
  return actor.name === as.name ? actor.name : `${actor.name}, under the name ${as.name},`;
}

/** Why an actor may not rule in a round, if there is a reason. */
export function barToRuling(study: Study, round: Round, actor: Actor): CorrigendaError | undefined {
  const nextStep = "Ask someone who neither wrote nor audited these items, as in --by human:NAME.";
  const party = partiesTo(study, round).find((other) => other.actor.identity === actor.identity);
  if (party) {
    const message = `${known(actor, party.actor)} is ${party.role} and cannot adjudicate its items.`;
    return new CorrigendaError("NOT_INDEPENDENT", message, nextStep);
  }
  if (canRule(actor)) return undefined;
  return new CorrigendaError(
    "NOT_AN_ADJUDICATOR",
    `${actor.name} cannot rule: only a person or a model can.`,
    nextStep,
  );
}

/** A ruling is related when its maker shares a family with a party, or raised the question. */
export function basisOf(study: Study, round: Round, actor: Actor, dispute: Dispute): "independent" | "related" {
  const objector = dispute.objection && actorNamed(study, dispute.objection.actor);
  const isKin = partiesTo(study, round).some((party) => party.actor.family === actor.family);
  return isKin || objector?.identity === actor.identity ? "related" : "independent";
}

/** Why an actor may not audit a round, if there is a reason. */
export function barToAuditing(study: Study, round: Round, actor: Actor): CorrigendaError | undefined {
  const refusal = (code: string, why: string): CorrigendaError =>
    new CorrigendaError(code, `${actor.name} cannot audit round ${round.id}: ${why}.`, "Name another auditor.");
  // A model called by API remembers nothing, so under a second name it is a fresh auditor.
  const isSame = (name: string): boolean => {
    const other = actorNamed(study, name);
    return other.identity === actor.identity && isManual(actor) && isManual(other);
  };
  if (actor.channel === "source" || actor.channel === "generator") return refusal("NOT_AN_AUDITOR", "it only authors");
  if (actor.channel === "checker" && round.seal.kind === "answer")
    return refusal("NOT_AN_AUDITOR", "there are no steps to check");
  if (round.seal.author === actor.name || isSame(round.seal.author)) return refusal("NOT_BLIND", "they wrote its key");
  const alias = round.auditors.find((other) => other.actor !== actor.name && isSame(other.actor));
  if (alias) return refusal("ALREADY_FILED", `they audit it already as ${alias.actor}`);
  const judges = relatedRounds(study, round).flatMap(({ adjudicators }) => adjudicators);
  const hasRuled = judges.some((name) => actorNamed(study, name).identity === actor.identity);
  return hasRuled ? refusal("NOT_INDEPENDENT", "they have adjudicated its items") : undefined;
}

export function timingOf(study: Study, round: Round, actor: Actor): Timing {
  if (actor.channel === "log") return "recorded earlier";
  const companions = withCompanions(study, round);
  // Worked solutions show the answers of their companion. A person may also know a key from a round with the same items.
  const showsKey = (other: Round): boolean =>
    other === round ||
    (companions.includes(other) ? other.seal.kind === "reasoning" && round.seal.kind === "answer" : isManual(actor));
  const isKeyOut = relatedRounds(study, round).some(
    (other) => (other.reveal || other.mismatches.length > 0) && showsKey(other),
  );
  if (isKeyOut) return isManual(actor) ? "not blind" : "filed after reveal";
  return round.seal.past ? "retrospective" : "blind";
}
