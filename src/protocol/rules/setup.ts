/** Rules for the plan, actors and sealing. */
import { type Actor, canRule } from "../actor.js";
import { sameJson } from "../canonical.js";
import type { EntryOf } from "../entries.js";
import { CorrigendaError } from "../errors.js";
import type { Plan } from "../plan.js";
import { actorNamed, plannedActors } from "../roster.js";
import { roundNamed, type State, type Study } from "../state.js";
import { ensure } from "./refusal.js";

export function checkPlannedActors(plan: Plan): void {
  const names = plannedActors(plan).map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) {
    const nextStep = "List it once with all its roles, or give each its own name.";
    throw new CorrigendaError("BAD_PLAN", `The plan names ${repeated} twice.`, nextStep);
  }
  const judge = plannedActors(plan, "adjudicator").find((actor) => !canRule(actor));
  if (judge) {
    const nextStep = "Take away its role as adjudicator.";
    throw new CorrigendaError("BAD_PLAN", `${judge.name} cannot rule: only a person or a model can.`, nextStep);
  }
}

export function checkPlan({ study }: State, { plan, reason }: EntryOf<"plan">): void {
  checkPlannedActors(plan);
  ensure(!sameJson(plan, study.plan), "a new plan must differ from the old one");
  if (study.rounds.length === 0 || reason) return;
  throw new CorrigendaError(
    "REASON_NEEDED",
    "The plan was fixed before the first round, so this change is a deviation and stays on record.",
    'Say why it changes: add --reason "…"',
  );
}

/** A name stays with one model or person. Its address and its family may be corrected. */
export function checkActor({ study: { actors } }: State, actor: EntryOf<"actor">): void {
  const holder = actors.find(({ name }) => name === actor.name);
  if (!holder || (holder.identity === actor.identity && holder.channel === actor.channel)) return;
  throw new CorrigendaError(
    "NAME_TAKEN",
    `In this study ${actor.name} is ${holder.spec}, and cannot become ${actor.spec}.`,
    `Give it a name of its own: NAME=${actor.spec}`,
  );
}

/** A round's id becomes a file name, so it must be safe on every system. */
export function checkRoundId(study: Study, id: string): void {
  if (!/^[A-Za-z0-9][\w-]{0,39}$/.test(id) || /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(id)) {
    const nextStep = "Use up to 40 letters, digits, hyphens and underscores, as in E11.";
    throw new CorrigendaError("BAD_ROUND_ID", `${JSON.stringify(id)} cannot be the id of a round.`, nextStep);
  }
  if (study.rounds.some((round) => round.id.toLowerCase() === id.toLowerCase())) {
    throw new CorrigendaError(
      "ROUND_EXISTS",
      `Round ${id} is sealed already, for good.`,
      "Choose another id with --round.",
    );
  }
}

export function checkMayAuthor({ name, channel }: Actor): void {
  if (channel !== "checker" && channel !== "log") return;
  const nextStep = "Name a person or a model, as in --author human:NAME.";
  throw new CorrigendaError("NOT_AN_AUTHOR", `${name} cannot be an author.`, nextStep);
}

export function checkSeal({ study }: State, seal: EntryOf<"seal">): void {
  checkRoundId(study, seal.round);
  checkMayAuthor(actorNamed(study, seal.author));
  for (const earlier of [seal.companion, seal.supersedes, ...(seal.overlaps ?? [])])
    if (earlier) roundNamed(study, earlier);
  ensure(seal.commitment.bytes !== null || seal.past, "only a past round may lack a byte count");
  const played = study.rounds.filter((round) => round.seal.scheduled).length;
  ensure((seal.scheduled ?? played + 1) === played + 1, "scheduled rounds come in order");
}

export function checkItem(state: State, { round, label, item, original }: EntryOf<"item">): void {
  const { seal, itemsRecorded } = roundNamed(state.study, round);
  ensure(
    !original || state.dossier(original.round, original.label)?.key,
    "a mirror is primed only with a revealed item",
  );
  ensure(label === itemsRecorded + 1 && label <= seal.items, "a round's items follow its seal, in order");
  ensure(seal.kind === "reasoning" ? item.steps?.length : !item.steps, "an item must be of its round's kind");
}
