/** Whose move it is, among those who take part by hand. */
import { type Actor, isManual } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { barToAuditing } from "../../protocol/independence.js";
import { resolveActor } from "../../protocol/roster.js";
import { currentRounds, enrolmentOf, type Round, type Study } from "../../protocol/state.js";
import { workOwed } from "../../protocol/work.js";
import { readStudy } from "../context.js";
import type { Role } from "../exchange/index.js";
import type { StudyOptions } from "../options.js";
import type { Participant } from "./links.js";

export interface Turn {
  round: string;
  actor: string;
  role: Role;
}

/** Those that are still sealed, and those in which the facilitator has enrolled them. */
export function roundsToAudit(study: Study, actor: Actor): Round[] {
  return currentRounds(study).filter(
    (round) =>
      enrolmentOf(round, actor.name) || (!round.reveal && !round.withheld && !barToAuditing(study, round, actor)),
  );
}

function turnsIn(study: Study, participant?: Participant): Turn[] {
  const owed = workOwed(study).flatMap((work): Turn[] =>
    "actor" in work && isManual(work.actor)
      ? [{ round: work.round, actor: work.actor.name, role: work.kind === "audit" ? "auditor" : "author" }]
      : [],
  );
  if (!participant) return owed;
  const { role } = participant;
  const actor = resolveActor(study, participant.by);
  if (role === "auditor") return roundsToAudit(study, actor).map(({ id }) => ({ round: id, actor: actor.name, role }));
  return owed.filter((turn) => turn.actor === actor.name && turn.role === role);
}

/** With a participant, only their own. */
export function turns(options: StudyOptions & { participant?: Participant }): Promise<Turn[]> {
  return readStudy(options, ({ study }) => turnsIn(study, options.participant));
}

export function checkHasTurn(study: Study, participant: Participant, round: string): void {
  if (turnsIn(study, participant).some((turn) => turn.round === round)) return;
  throw new CorrigendaError("NOTHING_OWED", `Nothing in round ${round} is asked of you.`, "Ask the facilitator.");
}
