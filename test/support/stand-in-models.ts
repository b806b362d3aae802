/** A small data set, and stand-in models whose replies depend only on the packet. */
import type { Asked } from "./stand-in.js";

/** Every third item is keyed FAULTY at step 2. */
export function workedItems(count: number) {
  return Array.from({ length: count }, (_, index) => ({
    id: `q${index + 1}`,
    problem: `Puzzle ${index + 1}: who owns the zebra?`,
    steps: ["The Norwegian lives in the first house.", "So the zebra lives next door.", "That settles it."],
    ...((index + 1) % 3 === 0 ? { verdict: "FAULTY", defects: [{ step: 2 }] } : { verdict: "VALID" }),
  }));
}

export const puzzleIn = ({ prompt }: Pick<Asked, "prompt">): number => Number(/Puzzle (\d+)/.exec(prompt)?.[1]);
export const isRuling = ({ prompt }: Pick<Asked, "prompt">): boolean => prompt.includes("FINDING:");

/** As an auditor it is wrong about every fifth item, and as an adjudicator it upholds the key. */
export function fallible(asked: Pick<Asked, "prompt">): string {
  const isFaulty = puzzleIn(asked) % 3 === 0;
  if (isRuling(asked)) return `REASON: I checked it.\nFINDING: ${isFaulty ? "FAULTY\nFAULTY STEPS: 2" : "VALID"}`;
  return isFaulty === (puzzleIn(asked) % 5 === 0)
    ? "VERDICT: VALID\nCONFIDENCE: 90%"
    : "VERDICT: FAULTY\nCONFIDENCE: 80%\nSTEP 2: FAULTY - It does not follow.\nREPAIR 2: Say why.";
}
