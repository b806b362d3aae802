/** Finds the actor that a user means: one who has joined, one in the plan, or a new one. */
import { type Actor, actorOf, splitName } from "./actor.js";
import { CorrigendaError } from "./errors.js";
import type { Plan, PlannedActor } from "./plan.js";

export interface Roster {
  plan: Plan;
  actors: Actor[];
}

function fromPlan(planned: PlannedActor): Actor {
  const { name, spec } = splitName(planned.spec);
  const actor = actorOf(spec, planned.name ?? name);
  return { ...actor, family: planned.family?.toLowerCase() ?? actor.family };
}

export function plannedActors(plan: Plan, role?: PlannedActor["roles"][number]): Actor[] {
  return plan.actors.filter(({ roles }) => !role || roles.includes(role)).map(fromPlan);
}

/** The plan's settings for an actor, if it has any. */
export function settingsOf(plan: Plan, name: string): PlannedActor | undefined {
  return plan.actors.find((planned) => fromPlan(planned).name === name);
}

/** `text` is a known actor's name, a `SPEC`, or `NAME=SPEC`. */
export function resolveActor({ plan, actors }: Roster, text: string): Actor {
  const planned = plannedActors(plan);
  const known = [...planned, ...actors];
  const { name, spec } = splitName(text);
  if (name) return { ...actorOf(spec, name), ...familyFrom(planned, actorOf(spec)) };
  const found = known.find((actor) => actor.name === spec) ?? known.find((actor) => actor.spec === spec);
  if (found) return found;
  const actor = { ...actorOf(spec), ...familyFrom(planned, actorOf(spec)) };
  const namesake = known.find(({ name }) => name === actor.name);
  return namesake ? { ...actor, name: spec } : actor;
}

/** A second name for a planned actor keeps the family that the plan gave it. */
function familyFrom(planned: Actor[], { identity }: Actor): { family?: string } {
  const same = planned.find((actor) => actor.identity === identity);
  return same ? { family: same.family } : {};
}

export function actorNamed({ actors }: Roster, name: string): Actor {
  const actor = actors.find((candidate) => candidate.name === name);
  if (actor) return actor;
  const hint = `Its actors are: ${actors.map((known) => known.name).join(", ") || "none yet"}.`;
  throw new CorrigendaError("UNKNOWN_ACTOR", `This study has no actor named ${name}.`, hint);
}
