/** Where a round stands, for the use cases of a relay. */
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { resolveActor } from "../../protocol/roster.js";
import { roundNamed, type Study } from "../../protocol/state.js";
import { type NextStep, nextSteps, type RoundStatus, roundStatus } from "../status.js";

export interface RoundProgress extends RoundStatus {
  next: NextStep[];
}

export const stepsFor = (study: Study, id: string): NextStep[] => nextSteps(study).filter(({ round }) => round === id);

export function roundProgress(study: Study, id: string): RoundProgress {
  return { ...roundStatus(study, roundNamed(study, id)), next: stepsFor(study, id) };
}

export function manualActor(study: Study, spec: string): Actor {
  const actor = resolveActor(study, spec);
  if (isManual(actor)) return actor;
  throw new CorrigendaError(
    "NOT_BY_HAND",
    `${actor.name} takes no packets by hand.`,
    "Name a chat model as relay:NAME, or a person as human:NAME. Models by API take part through the plan, `audit` or `play`.",
  );
}
