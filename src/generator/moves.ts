/** Most families write an argument as a run of moves, each taking up what the one before established. */
import type { Fact, Problem } from "./argument.js";
import type { Draft, Variant } from "./draft.js";
import { listed } from "./prose.js";
import { DEAD_END, type Random } from "./random.js";

export interface Move<State> {
  steps: number;
  when?: (state: State) => boolean;
  play: (draft: Draft, state: State) => State;
}

/** Plays moves until the draft is full, and returns the last fact. Every argument gets a step worth doubting. */
export function playMoves<State extends { fact: Fact }>(draft: Draft, start: State, moves: Move<State>[]): Fact {
  let state = start;
  let last: Move<State> | undefined;
  for (;;) {
    const room = draft.length - draft.steps.length;
    const open = moves.filter((move) => move !== last && move.steps <= room && (move.when?.(state) ?? true));
    if (open.length === 0) break;
    last = draft.random.pick(open);
    state = last.play(draft, state);
  }
  if (!draft.sites.includes("hinge")) throw DEAD_END;
  return state.fact;
}

const MOST_LETTERS_LISTED = 7;

/** "Let x and y be real numbers … Show that y = 3." A `convention` is a sentence that says how to read what follows. */
export function prove(draft: Draft, things: string, goal: Fact, convention?: string): Problem {
  const { letters, random } = draft;
  const named = listed(letters.length > MOST_LETTERS_LISTED ? letters.slice(0, 3) : letters);
  const declaration = random.pick(
    letters.length > MOST_LETTERS_LISTED
      ? [
          `Throughout, symbols such as ${named} denote ${things}.`,
          `Below, symbols such as ${named} stand for ${things}.`,
        ]
      : [`Let ${named} be ${things}.`, `In this problem, ${named} are ${things}.`],
  );
  const opening = random.pick(["Suppose that:", "Suppose that the following hold.", "Assume the following."]);
  return {
    setting: convention ? `${declaration} ${convention} ${opening}` : `${declaration} ${opening}`,
    question: `${random.pick(["Show", "Prove", "Deduce"])} that ${goal.statement.text}.`,
  };
}

/** Letters for numbers, from one of the places where a mathematician would start. */
export const numberLetters = (random: Random): string =>
  random.pick(["abcdpqrstuvwxyzghjkmf", "pqrstuvwxyzabcdghjkmf", "uvwxyzabcdpqrstghjkmf", "xyzuvwabcdpqrstghjkmf"]);

/** Strict bounds that `kept` satisfies. Only the sound one rules out `dropped`; the decoy comes closer than the flawed. */
export function separatingBounds(random: Random, kept: number, dropped: number): Record<Variant, number> {
  const side = Math.sign(kept - dropped);
  const shortfall = random.int(1, 2);
  return {
    sound: dropped + side * random.pick([0, 1, 2].filter((margin) => margin < Math.abs(kept - dropped))),
    decoy: dropped - side * shortfall,
    flawed: dropped - side * (shortfall + random.int(1, 2)),
  };
}
