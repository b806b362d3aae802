/** The game as the relay desk needs it: whose paste is awaited, and nothing of the report. */
import { type PlayOptions, type PlayResult, play } from "../play/play.js";
import type { RelayedPacket } from "./relay.js";

export interface Move extends Pick<PlayResult, "finished" | "understood" | "unfinished"> {
  awaiting: (RelayedPacket & { canSkip: boolean }) | null;
}

export async function playMove(options: PlayOptions): Promise<Move> {
  const { finished, understood, unfinished, awaiting } = await play({ ...options, via: "workbench" });
  if (!awaiting) return { finished, understood, unfinished, awaiting };
  const { round, for: actor, purpose, text, canSkip } = awaiting;
  return { finished, understood, unfinished, awaiting: { round, actor, purpose, text, canSkip } };
}
