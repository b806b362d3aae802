import type { PlayResult } from "../../study/play/play.js";
import type { NextStep } from "../../study/status.js";
import { renderScores } from "./report.js";
import { renderNextSteps, renderRound, renderSpending } from "./status.js";

type Awaiting = NonNullable<PlayResult["awaiting"]>;

export function renderGame(result: PlayResult): string {
  const { finished, status, finding } = result;
  const scores = status.rounds.some(({ amended }) => amended) ? [renderScores(result), finding] : [];
  return [
    ...status.rounds.map(renderRound),
    ...scores,
    renderSpending(status.spending),
    finished && "The game is over.",
    renderNextSteps(status.next),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function whereToPaste({ purpose, for: name, round }: Awaiting): string {
  return `Round ${round} waits for ${name}. Paste the ${purpose} packet, unchanged, into ${name}'s chat, and bring back the whole reply.`;
}

export function pasteSteps(awaiting: Awaiting, { copy }: { copy?: boolean }): Pick<NextStep, "text" | "command">[] {
  return [
    { text: whereToPaste(awaiting), command: `corrigenda play ${copy ? "--paste --copy" : "--reply FILE"}` },
    ...(awaiting.canSkip ? [{ text: "Or go on without it.", command: "corrigenda play --skip" }] : []),
  ];
}
