/** A game's players and adjudicators belong to its plan, so that resuming needs no flags. */
import { type Actor, canRule } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Plan, PlannedActor } from "../../protocol/plan.js";
import { plannedActors, type Roster, resolveActor, settingsOf } from "../../protocol/roster.js";

export interface Seating {
  /** Two specs, or `generator` and those who audit its rounds. They author in the order given. */
  players?: string[];
  adjudicators?: string[];
}

const HOW_TO_START = "Start a game: corrigenda play --player SPEC --player SPEC";

function withRole(plan: Plan, actor: Actor, role: PlannedActor["roles"][number]): Plan {
  const planned = settingsOf(plan, actor.name);
  if (planned?.roles.includes(role)) return plan;
  const seated = { ...(planned ?? { name: actor.name, spec: actor.spec }), roles: [...(planned?.roles ?? []), role] };
  return { ...plan, actors: [...plan.actors.filter((other) => other !== planned), seated] };
}

function checkPlayers(players: Actor[]): void {
  const unfit = players.find(({ channel }) => channel === "log" || channel === "source");
  const hasAuthor = players.some(({ channel }) => channel !== "checker");
  if (unfit)
    throw new CorrigendaError(
      "BAD_PLAYER",
      `${unfit.name} cannot play.`,
      "Name models, relays, people or the generator.",
    );
  if (players.length < 2 || !hasAuthor) {
    throw new CorrigendaError(
      "PLAYERS_NEEDED",
      "A game needs two players with different names.",
      `To let one model play itself, name it twice: a=SPEC and b=SPEC.\n${HOW_TO_START}`,
    );
  }
}

function checkIndependence(plan: Plan): void {
  const parties = [...plannedActors(plan, "player"), ...plannedActors(plan, "auditor")];
  for (const judge of plannedActors(plan, "adjudicator")) {
    const party = parties.find(({ identity }) => identity === judge.identity);
    if (!party && canRule(judge)) continue;
    const why = party ? `takes part as ${party.name}` : "is neither a person nor a model";
    throw new CorrigendaError(
      "NOT_INDEPENDENT",
      `${judge.name} ${why}, and so cannot adjudicate.`,
      "Name another --adjudicator, or none.",
    );
  }
}

/** The roster's plan, with these players and adjudicators in it. */
export function seat({ plan, actors }: Roster, { players = [], adjudicators = [] }: Seating): Plan {
  const seated = plannedActors(plan, "player").map(({ name }) => name);
  let next = plan;
  for (const [role, specs] of [
    ["player", players],
    ["adjudicator", adjudicators],
  ] as const) {
    for (const spec of specs) next = withRole(next, resolveActor({ plan: next, actors }, spec), role);
  }
  const playing = plannedActors(next, "player");
  if (seated.length >= 2 && playing.length > seated.length) {
    const nextStep = "Leave --player out to go on with it, or start another game with --study DIR.";
    throw new CorrigendaError("OTHER_PLAYERS", `This study's game is between ${seated.join(" and ")}.`, nextStep);
  }
  checkPlayers(playing);
  checkIndependence(next);
  return next;
}
