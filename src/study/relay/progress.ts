/** Where a round stands, for the use cases of a relay. */
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { beginStudy } from "../../protocol/fold.js";
import { defaultPlan } from "../../protocol/plan.js";
import { resolveActor } from "../../protocol/roster.js";
import { roundNamed, type Study } from "../../protocol/state.js";
import { readStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { type NextStep, nextSteps, type RoundStatus, roundStatus } from "../status.js";

export interface RoundProgress extends RoundStatus {
  next: NextStep[];
}

export const stepsFor = (study: Study, id: string): NextStep[] => nextSteps(study).filter(({ round }) => round === id);

export function roundProgress(study: Study, id: string): RoundProgress {
  return { ...roundStatus(study, roundNamed(study, id)), next: stepsFor(study, id) };
}

/** The study, or a blank one where there is none yet: input is checked against it before a folder is created. */
export function studySoFar(options: StudyOptions): Promise<Study> {
  return readStudy(options, ({ study }) => study).catch((error: unknown) => {
    if (!(error instanceof CorrigendaError) || error.code !== "NO_STUDY") throw error;
    return beginStudy({
      type: "study",
      format: 1,
      seq: 1,
      prev: "",
      time: "",
      id: "",
      publicKey: "",
      plan: defaultPlan(),
    });
  });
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
