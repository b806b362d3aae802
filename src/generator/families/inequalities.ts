import type { Fact } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { formula } from "../formula.js";
import { type Move, numberLetters, playMoves, prove, separatingBounds } from "../moves.js";
import { realValues } from "../numbers.js";
import { tidy } from "../tidy.js";

/** `x` is known to lie strictly above `bound` (`side` 1) or strictly below it (`side` −1). */
interface State {
  x: string;
  side: number;
  bound: number;
  fact: Fact;
}

const strict = (side: number): string => (side > 0 ? ">" : "<");
const weak = (side: number): string => (side > 0 ? "≥" : "≤");

function moves(alphabet: string): Move<State>[] {
  /** Passes a bound on any term to a new letter. Hypotheses are one-sided, so a new letter is free on its other side. */
  const pass = (draft: Draft, { x: term, side, bound, fact }: State): State => {
    const y = draft.letter(alphabet);
    const target = draft.random.signed(2, draft.size);
    const from = [fact, draft.given(formula(`${y} ${weak(side)} ${term} + ${target - bound}`))];
    const [value, next] = draft.slip(target, [target + side, target + 2 * side], (each) => ({
      from,
      claim: formula(`${y} ${strict(side)} ${each}`),
    }));
    return { x: y, side, bound: value, fact: next };
  };
  const multiply: Move<State> = {
    steps: 2,
    play(draft, { x, side, bound, fact }) {
      const a = draft.random.signed(2, 6);
      const right = side * Math.sign(a);
      const by = tidy(`multiplying both sides of $1 by ${a}`);
      const [newSide, next] = draft.slip(right, [-right], (each) => ({
        from: [fact],
        by,
        claim: formula(`${a}${x} ${strict(each)} ${a * bound}`),
      }));
      return pass(draft, { x: `${a}${x}`, side: newSide, bound: a * bound, fact: next });
    },
  };
  const divide: Move<State> = {
    steps: 2,
    play(draft, { x, side, bound, fact }) {
      const { random } = draft;
      const c = draft.letter(alphabet);
      const y = draft.letter(alphabet);
      const hinge = draft.hinge();
      const k = random.signed(2, draft.size);
      const direction = random.sign();
      // The divisor is c − shift, so that the sign of the bound alone says nothing.
      const shift = random.signed(1, 6);
      const limit = hinge.choose(separatingBounds(random, shift + 3 * side, shift));
      const sign = draft.step({
        from: [fact, draft.given(formula(`${c} ${weak(side)} ${x} + ${limit - bound}`))],
        claim: formula(`${c} ${strict(side)} ${limit}`),
      });
      const divisor = tidy(`${c} − ${shift}`);
      const from = [draft.given(formula(`${y}(${divisor}) ${strict(direction)} ${k}(${divisor})`)), sign];
      const next = hinge.step(
        {
          from,
          by: `dividing both sides of $1 by ${divisor}, whose sign is known from $2`,
          claim: formula(`${y} ${strict(direction * side)} ${k}`),
        },
        {
          kind: "Missing condition",
          note: `The bound leaves the sign of ${divisor} open, and the direction of the inequality depends on it.`,
          repair: { needs: formula(`${c} ${strict(side)} ${shift}`) },
        },
      );
      return { x: y, side: direction * side, bound: k, fact: next };
    },
  };
  const square: Move<State> = {
    steps: 3,
    when: ({ side, bound }) => side * bound < -1,
    play(draft, { x, side, bound, fact }) {
      const hinge = draft.hinge();
      const a = draft.random.int(2, 5);
      const b = draft.random.signed(1, draft.size);
      const limit = hinge.choose(separatingBounds(draft.random, bound, -bound));
      const hypothesis = draft.given(formula(`${a}${x} + ${b} ${strict(-side)} ${a * limit + b}`));
      const other = draft.step({
        from: [hypothesis],
        by: `solving $1 for ${x}`,
        claim: formula(`${x} ${strict(-side)} ${limit}`),
      });
      const next = hinge.step(
        { from: [fact, other], claim: formula(`${x}² < ${bound * bound}`) },
        {
          kind: "Does not follow",
          note: tidy(`The bounds allow ${x} = ${-bound}, where ${x}² = ${bound * bound}.`),
          repair: { claim: formula(`${x}² < ${limit * limit}`) },
        },
      );
      return pass(draft, { x: `${x}²`, side: -1, bound: bound * bound, fact: next });
    },
  };
  return [{ steps: 1, play: pass }, multiply, divide, square];
}

/** Where `ax < b` and `x² < b` turn from true to false. */
function crossings(numerals: number[]): number[] {
  const points: number[] = [];
  for (const b of numerals) {
    if (Number.isInteger(Math.sqrt(b))) points.push(Math.sqrt(b));
    for (const a of numerals) if (b % a === 0) points.push(b / a);
  }
  return points;
}

export const inequalities: Family = {
  chains: true,
  values: (_letter, numerals) => realValues([...numerals, ...crossings(numerals)], 1 / 64),
  write(draft) {
    const alphabet = numberLetters(draft.random);
    const x = draft.letter(alphabet);
    const side = draft.random.sign();
    const bound = draft.random.signed(2, draft.size);
    const fact = draft.given(formula(`${x} ${strict(side)} ${bound}`));
    return prove(draft, "real numbers", playMoves(draft, { x, side, bound, fact }, moves(alphabet)));
  },
};
