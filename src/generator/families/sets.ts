/**
 * Open and closed subsets of ℝ. Six marks cut the line into 13 cells, stretches and points by turns, and a set is a
 * mask over the cells. A sequence of intervals has its ends at, or tending to, marks 1 and 4.
 */
import type { Fact } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { tidy } from "../formula.js";
import { type Move, playMoves, prove } from "../moves.js";
import { range } from "../numbers.js";
import { clause, definition, type Statement, worded } from "../statement.js";

const LINE = 2 ** 13 - 1;
const POINTS = 0b0101010101010;
const cells = (first: number, last: number): number => 2 ** (last + 1) - 2 ** first;
const isOpen = (set: number): boolean => ((((set & POINTS) << 1) | ((set & POINTS) >> 1)) & ~set) === 0;

/** Every set that marks 0 and 1 alone can describe. */
const SETS = range(0, 31).map((low) => (low > 15 ? low | cells(5, 12) : low));

/** Intervals from `l + left/n` to `r + right/n`, where `left` and `right` are −1, 0 or 1. */
const SEQUENCES = [true, false].flatMap((open) =>
  range(-1, 1).flatMap((left) => range(-1, 1).map((right) => ({ open, left, right }))),
);
type Sequence = (typeof SEQUENCES)[number];
const sequenceAt = (index: number): Sequence => SEQUENCES[index] as Sequence;

/** The intersection of a sequence of open intervals, or the union of a sequence of closed ones. */
function combined({ open, left, right }: Sequence): number {
  // An end that the first interval decides keeps its kind; one that is only approached changes it.
  const reach = (outward: number): number => {
    if (open) return outward > 0 ? 0 : 2 * outward - 1;
    return outward < 0 ? -1 : 2 * outward;
  };
  return cells(3 - reach(-left), 9 + reach(right));
}

/** The set `x` is known to be open, or to be closed. */
interface State {
  x: string;
  open: boolean;
  fact: Fact;
}

const kind = (open: boolean): string => (open ? "open" : "closed");
const is = (x: string, open: boolean): Statement =>
  clause(`${x} is ${kind(open)}`, [x], (set) => isOpen(open ? set : LINE - set));
const fresh = (draft: Draft): string => draft.letter("ABCDEFGJKLMPQSTXYZ");
const complement = (y: string, x: string): Statement => definition(`${y} = ℝ ∖ ${x}`, y, [x], (set) => LINE - set);

function join(draft: Draft, { x, open, fact }: State, other: string, second: Fact, union: boolean): State {
  const y = fresh(draft);
  const joined = draft.given(
    definition(`${y} = ${x} ${union ? "∪" : "∩"} ${other}`, y, [x, other], (a, b) => (union ? a | b : a & b)),
  );
  return { x: y, open, fact: draft.step({ from: [fact, second, joined], claim: is(y, open) }) };
}

const takeComplement: Move<State> = {
  steps: 1,
  play(draft, { x, open, fact }) {
    const y = fresh(draft);
    const from = [fact, draft.given(complement(y, x))];
    const [claimed, next] = draft.slip(!open, [open], (each) => ({ from, claim: is(y, each) }));
    return { x: y, open: claimed, fact: next };
  },
};

const joinFinitely: Move<State> = {
  steps: 1,
  play(draft, state) {
    const other = fresh(draft);
    return join(draft, state, other, draft.given(is(other, state.open)), draft.random.chance(1, 2));
  },
};

const subtract: Move<State> = {
  steps: 2,
  play(draft, { x, open, fact }) {
    const [a, b, removed, y, hinge] = [fresh(draft), fresh(draft), fresh(draft), fresh(draft), draft.hinge()];
    const first = draft.random.chance(1, 2);
    const [result, union] = hinge.choose({
      sound: [!open, first],
      flawed: [open, first],
      decoy: [open, !first],
    } as const);
    const both = clause(`${a} and ${b} are ${kind(!result)}`, [a, b], (...sets) =>
      sets.slice(0, 2).every((set) => isOpen(result ? LINE - set : set)),
    );
    const inner = `${a} ${union ? "∪" : "∩"} ${b}`;
    const rest = definition(
      `${removed} = ℝ ∖ (${inner})`,
      removed,
      [a, b],
      (one, other) => LINE - (union ? one | other : one & other),
    );
    const second = draft.step({
      from: [draft.given(both), draft.given(rest)],
      claim: worded(`${inner} is ${kind(!result)}, and so its complement %`, is(removed, result)),
    });
    const difference = draft.given(
      definition(`${y} = ${x} ∖ ${removed}`, y, [x, removed], (one, other) => one & ~other),
    );
    const note = `Removing one ${kind(open)} set from another need not leave ${open ? "an open" : "a closed"} set.`;
    const step = { from: [fact, { ...second, statement: is(removed, result) }, difference], claim: is(y, open) };
    return {
      x: y,
      open,
      fact: hinge.step(step, { kind: "Missing condition", note, repair: { needs: is(removed, !open) } }),
    };
  },
};

/** An infinite intersection of open sets, or union of closed ones: sound only where it comes down to the first set. */
const joinInfinitely: Move<State> = {
  steps: 4,
  play(draft, state) {
    const { random } = draft;
    const [{ open }, u, c, hinge] = [state, draft.letter("UVWI", "ₙ"), fresh(draft), draft.hinge()];
    const [l, r, a, b, stepwise] = [
      -random.int(4, 9),
      random.int(4, 9),
      random.int(1, 3),
      random.int(1, 3),
      random.chance(1, 2),
    ];
    const [grows, bySteps] = hinge.choose({
      sound: [open, stepwise],
      flawed: [!open, !stepwise],
      decoy: [!open, stepwise],
    } as const);
    const drift = grows ? 1 : -1;
    const ends = tidy(`${l} + ${drift * a}/n, ${r} − ${drift * b}/n`);
    const index = SEQUENCES.findIndex((each) => each.open === open && each.left === drift && each.right === -drift);
    const from = [
      draft.given(definition(`${u} is the interval ${open ? `(${ends})` : `[${ends}]`} for n ≥ 1`, u, [], () => index)),
    ];
    const each = draft.step({
      from,
      claim: clause(`every ${u} is ${kind(open)}`, [u], (at) => sequenceAt(at).open === open),
    });
    const [earlier, later] = bySteps ? [u, `${u}₊₁`] : [u.replace("ₙ", "₁"), u];
    const nesting = clause(
      `${grows ? `${earlier} ⊆ ${later}` : `${later} ⊆ ${earlier}`} for every n`,
      [u],
      (at) => drift * sequenceAt(at).left >= 0 && drift * sequenceAt(at).right <= 0,
    );
    const nested = draft.step({ from, by: "comparing the endpoints in $1", claim: nesting });
    const operation = open ? "intersection" : "union";
    const whole = draft.given(
      definition(`${c} is the ${operation} of all the ${u}`, c, [u], (at) => combined(sequenceAt(at))),
    );
    const note = tidy(
      `An infinite ${operation} of ${kind(open)} sets need not be ${kind(open)}: here ${c} is ${open ? `[${l}, ${r}]` : `(${l}, ${r})`}.`,
    );
    const second = hinge.step(
      { from: [each, nested, whole], claim: is(c, open) },
      { kind: "Missing condition", note, repair: { claim: is(c, !open), from: [...from, whole] } },
    );
    return join(draft, state, c, second, true);
  },
};

export const sets: Family = {
  chains: true,
  values: (letter) => (letter.endsWith("ₙ") ? range(0, SEQUENCES.length - 1) : SETS),
  write(draft) {
    const [x, open] = [fresh(draft), draft.random.chance(1, 2)];
    const last = playMoves(draft, { x, open, fact: draft.given(is(x, open)) }, [
      takeComplement,
      joinFinitely,
      subtract,
      joinInfinitely,
    ]);
    return prove(draft, "subsets of ℝ", last);
  },
};
