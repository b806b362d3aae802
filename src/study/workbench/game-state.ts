import { plannedActors } from "../../protocol/roster.js";
import { studySoFar } from "../context.js";
import type { StudyOptions } from "../options.js";

/** Who plays, and how far they are. */
export interface GameState {
  players: string[];
  /** Going on may cost money. */
  callsModels: boolean;
  sealed: number;
  scheduled: number;
}

export async function gameState(options: StudyOptions): Promise<GameState> {
  const { plan, rounds } = await studySoFar(options);
  return {
    players: plannedActors(plan, "player").map(({ name }) => name),
    callsModels: plannedActors(plan).some(({ channel }) => channel === "api"),
    sealed: rounds.filter(({ seal }) => seal.scheduled).length,
    scheduled: plan.schedule.length,
  };
}
