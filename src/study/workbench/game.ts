/** The game as the relay desk needs it: whose paste is awaited, and nothing of the report. */
import { type PlayOptions, type PlayResult, play } from "../play/play.js";
import type { RelayedPacket } from "./relay.js";

export interface Move extends Pick<PlayResult, "finished" | "understood" | "unfinished"> {
  /** How long the ledger was after this move. */
  entries: number;
  awaiting: (RelayedPacket & { canSkip: boolean }) | null;
}

export async function playMove(options: PlayOptions): Promise<Move> {
  const { finished, understood, unfinished, awaiting, status } = await play({ ...options, via: "workbench" });
  const move = { finished, understood, unfinished, entries: status.study.entries };
  if (!awaiting) return { ...move, awaiting };
  const { round, for: actor, purpose, text, canSkip } = awaiting;
  return { ...move, awaiting: { round, actor, purpose, text, canSkip } };
}
