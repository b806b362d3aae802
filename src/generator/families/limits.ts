/** A sequence is read at one far-out index, so a statement here means "for all large n". */
import type { Fact, Step } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { formula } from "../formula.js";
import { type Move, playMoves, prove } from "../moves.js";
import { bracketed, near, range, realValues } from "../numbers.js";
import { type Statement, worded } from "../statement.js";
import { tidy } from "../tidy.js";

/** The sequence `x` is known to tend to `limit`. */
interface State {
  x: string;
  limit: number;
  fact: Fact;
}

const FAR_OUT = 1e9;
const sequence = (draft: Draft): string => draft.letter("abcdpqrstuvwxyzghjkmf", "ₙ");
const eventually = (text: string): Statement => worded("% for all large n", formula(text));

interface Quotient {
  name: string;
  /** The step that finds its limit to be `value`. */
  tendsTo: (value: number) => Step;
}

/** Defines a new sequence as a quotient that tends to `limit`, from above when `side` is 1. */
function quotient(draft: Draft, limit: number, side: number): Quotient {
  const name = sequence(draft);
  const slope = draft.random.int(2, 5);
  const offset = draft.random.int(1, draft.size);
  const constant = limit * offset + side * draft.random.int(1, draft.size) || side;
  const top = limit === 0 ? `${constant}` : `${limit * slope}n + ${constant}`;
  const scaledTop = limit === 0 ? `${constant}/n` : `${limit * slope} + ${constant}/n`;
  const from = [draft.given(formula(`${name} = (${top})/(${slope}n + ${offset})`))];
  const tendsTo = (value: number): Step => ({
    from,
    by: "dividing the numerator and denominator in $1 by n",
    claim: formula(`${name} = (${scaledTop})/(${slope} + ${offset}/n) → ${value}`),
  });
  return { name, tendsTo };
}

const add: Move<State> = {
  steps: 1,
  play(draft, { x, limit, fact }) {
    const y = sequence(draft);
    const a = draft.random.int(2, 5);
    const target = draft.random.signed(1, 9);
    const from = [fact, draft.given(formula(`${y} − ${a}${x} → ${target - a * limit}`))];
    const [value, next] = draft.slip(target, near(target), (each) => ({
      from,
      claim: formula(`${y} → ${a}·${bracketed(limit)} + ${target - a * limit} = ${each}`),
    }));
    return { x: y, limit: value, fact: next };
  },
};

const multiply: Move<State> = {
  steps: 2,
  play(draft, { x, limit, fact }) {
    const right = draft.random.signed(2, 6);
    const { name: b, tendsTo } = quotient(draft, right, draft.random.sign());
    const [factor, second] = draft.slip(right, near(right), tendsTo);
    const y = sequence(draft);
    const target = draft.random.signed(1, 9);
    const gap = target - limit * factor;
    const from = [fact, second, draft.given(formula(`${y} − ${x}${b} → ${gap}`))];
    const [value, next] = draft.slip(target, near(target), (each) => ({
      from,
      claim: formula(`${y} → ${limit}·${bracketed(factor)} + ${gap} = ${each}`),
    }));
    return { x: y, limit: value, fact: next };
  },
};

const squeeze: Move<State> = {
  steps: 2,
  play(draft, { x, limit, fact }) {
    const hinge = draft.hinge();
    const side = draft.random.sign();
    const outer = limit + side * hinge.choose({ sound: 0, flawed: 2, decoy: 1 });
    const { name: b, tendsTo } = quotient(draft, outer, side);
    const second = draft.step(tendsTo(outer));
    const y = sequence(draft);
    const between = draft.given(eventually(side > 0 ? `${x} ≤ ${y} ≤ ${b}` : `${b} ≤ ${y} ≤ ${x}`));
    const next = hinge.step(
      {
        from: [between, fact, second],
        by: "applying the squeeze theorem to $1, with the limits from $2 and $3",
        claim: formula(`${y} → ${limit}`),
      },
      {
        kind: "Missing condition",
        note: tidy(`The theorem needs both bounds to have the same limit, but they tend to ${limit} and ${outer}.`),
        repair: { claim: eventually(`${Math.min(limit, outer) - 1} < ${y} < ${Math.max(limit, outer) + 1}`) },
      },
    );
    return { x: y, limit, fact: next };
  },
};

const cancel: Move<State> = {
  steps: 2,
  play(draft, { x, limit, fact }) {
    const hinge = draft.hinge();
    const side = draft.random.sign();
    const [p, other] = draft.random.pickTwo(range(-6, 6).filter((each) => each !== 0));
    const [value, approach] = hinge.choose({ sound: [other, side], flawed: [p, side], decoy: [p, -side] } as const);
    const { name: b, tendsTo } = quotient(draft, value, approach);
    const second = draft.step(tendsTo(value));
    const y = sequence(draft);
    const product = draft.given(formula(`(${b} − ${p})(${y} − ${x}) → 0`));
    const next = hinge.step(
      {
        from: [product, fact, second],
        by: "dividing $1 by its first factor, whose limit is known from $3, and then using $2",
        claim: formula(`${y} → ${limit}`),
      },
      {
        kind: "Missing condition",
        note: tidy(`Limits can be divided only if the divisor has a nonzero limit, but ${b} − ${p} tends to 0.`),
        repair: { needs: formula(`${y} − ${x} → 0`) },
      },
    );
    return { x: y, limit, fact: next };
  },
};

export const limits: Family = {
  chains: true,
  values: (letter, numerals) => (letter === "n" ? [FAR_OUT] : realValues(numerals, 1e-6)),
  write(draft) {
    const x = sequence(draft);
    const limit = draft.random.signed(1, 9);
    const fact = draft.given(formula(`${x} → ${limit}`));
    const last = playMoves(draft, { x, limit, fact }, [add, multiply, squeeze, cancel]);
    return prove(draft, "real sequences", last, "All limits are taken as n → ∞.");
  },
};
