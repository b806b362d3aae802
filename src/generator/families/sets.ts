/**
 * Open and closed subsets of ℝ. Six marks cut the line into 13 cells, stretches and points by turns, and a set is a
 * mask over the cells. A sequence of intervals has its ends at, or tending to, marks 1 and 4.
 */
import type { Fact } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { type Move, playMoves, prove } from "../moves.js";
import { range } from "../numbers.js";
import { clause, definition, type Statement, worded } from "../statement.js";
import { tidy } from "../tidy.js";

const LINE = 2 ** 13 - 1;
const POINTS = 0b0101010101010;
const cells = (first: number, last: number): number => 2 ** (last + 1) - 2 ** first;
const isOpen = (set: number): boolean => ((((set & POINTS) << 1) | ((set & POINTS) >> 1)) & ~set) === 0;

const hasKind = (set: number, open: boolean): boolean => isOpen(open ? set : LINE - set);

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
const is = (x: string, open: boolean): Statement => clause(`${x} is ${kind(open)}`, [x], (set) => hasKind(set, open));
const fresh = (draft: Draft): string => draft.letter("ABCDEFGJKLMPQSTXYZ");
const complement = (y: string, x: string): Statement => definition(`${y} = ℝ ∖ ${x}`, y, [x], (set) => LINE - set);

const operation = (a: string, b: string, union: boolean): string => `${a} ${union ? "∪" : "∩"} ${b}`;
const joined = (a: number, b: number, union: boolean): number => (union ? a | b : a & b);

function join(draft: Draft, { x, open, fact }: State, other: string, second: Fact, union: boolean): State {
  const y = fresh(draft);
  const defined = draft.given(
    definition(`${y} = ${operation(x, other, union)}`, y, [x, other], (a, b) => joined(a, b, union)),
  );
  return { x: y, open, fact: draft.step({ from: [fact, second, defined], claim: is(y, open) }) };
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

/** Removing a set keeps the kind of what is left only if the set removed is of the other kind. */
const subtract: Move<State> = {
  steps: 2,
  play(draft, { x, open, fact }) {
    const [a, b, removed, y] = [fresh(draft), fresh(draft), fresh(draft), fresh(draft)];
    const hinge = draft.hinge();
    const coin = draft.random.chance(1, 2);
    const { partsOpen, union } = hinge.choose({
      sound: { partsOpen: open, union: coin },
      flawed: { partsOpen: !open, union: coin },
      decoy: { partsOpen: !open, union: !coin },
    });
    const inner = operation(a, b, union);
    const parts = clause(
      `${a} and ${b} are ${kind(partsOpen)}`,
      [a, b],
      (one, other) => hasKind(one, partsOpen) && hasKind(other, partsOpen),
    );
    const rest = definition(
      `${removed} = ℝ ∖ (${inner})`,
      removed,
      [a, b],
      (one, other) => LINE - joined(one, other, union),
    );
    const removedKind = is(removed, !partsOpen);
    const second = draft.step({
      from: [draft.given(parts), draft.given(rest)],
      claim: { ...worded(`${inner} is ${kind(partsOpen)}, and so its complement %`, removedKind), upshot: removedKind },
    });
    const difference = definition(`${y} = ${x} ∖ ${removed}`, y, [x, removed], (one, other) => one & ~other);
    const note = `Removing one ${kind(open)} set from another need not leave ${open ? "an open" : "a closed"} set.`;
    const next = hinge.step(
      { from: [fact, second, draft.given(difference)], claim: is(y, open) },
      { kind: "Missing condition", note, repair: { needs: is(removed, !open) } },
    );
    return { x: y, open, fact: next };
  },
};

const interval = (ends: string, open: boolean): string => tidy(open ? `(${ends})` : `[${ends}]`);

/** An infinite intersection of open sets, or union of closed ones: sound only where it comes down to the first set. */
const joinInfinitely: Move<State> = {
  steps: 4,
  play(draft, state) {
    const { random } = draft;
    const { open } = state;
    const nth = draft.letter("UVWI", "ₙ");
    const first = nth.replace("ₙ", "₁");
    const whole = fresh(draft);
    const hinge = draft.hinge();
    const low = -random.int(4, 9);
    const high = random.int(4, 9);
    const coin = random.chance(1, 2);
    const { grows, comparesNeighbours } = hinge.choose({
      sound: { grows: open, comparesNeighbours: coin },
      flawed: { grows: !open, comparesNeighbours: !coin },
      decoy: { grows: !open, comparesNeighbours: coin },
    });
    const inward = grows ? 1 : -1;
    const ends = `${low} + ${inward * random.int(1, 3)}/n, ${high} − ${inward * random.int(1, 3)}/n`;
    const index = SEQUENCES.findIndex((each) => each.open === open && each.left === inward && each.right === -inward);
    const defined = draft.given(
      definition(`${nth} is the interval ${interval(ends, open)} for n ≥ 1`, nth, [], () => index),
    );
    const allOfAKind = draft.step({
      from: [defined],
      claim: clause(`every ${nth} is ${kind(open)}`, [nth], (at) => sequenceAt(at).open === open),
    });
    const [earlier, later] = comparesNeighbours ? [nth, `${nth}₊₁`] : [first, nth];
    const inclusion = grows ? `${earlier} ⊆ ${later}` : `${later} ⊆ ${earlier}`;
    const nested = draft.step({
      from: [defined],
      by: "comparing the endpoints in $1",
      claim: clause(
        `${inclusion} for every n, so ${first} is the ${grows ? "smallest" : "largest"} of these sets`,
        [nth],
        (at) => inward * sequenceAt(at).left >= 0 && inward * sequenceAt(at).right <= 0,
      ),
    });
    const joining = open ? "intersection" : "union";
    const wholeDefined = draft.given(
      definition(`${whole} is the ${joining} of all the ${nth}`, whole, [nth], (at) => combined(sequenceAt(at))),
    );
    const actual = interval(`${low}, ${high}`, !open);
    const wholeKind = hinge.step(
      { from: [allOfAKind, nested, wholeDefined], claim: is(whole, open) },
      {
        kind: "Missing condition",
        note: `An infinite ${joining} of ${kind(open)} sets need not be ${kind(open)}: here ${whole} is ${actual}.`,
        repair: { claim: is(whole, !open), from: [defined, wholeDefined] },
      },
    );
    return join(draft, state, whole, wholeKind, true);
  },
};

export const sets: Family = {
  chains: true,
  isLiteral: true,
  values: (letter) => (letter.endsWith("ₙ") ? range(0, SEQUENCES.length - 1) : SETS),
  write(draft) {
    const x = fresh(draft);
    const open = draft.random.chance(1, 2);
    const fact = draft.given(is(x, open));
    const last = playMoves(draft, { x, open, fact }, [takeComplement, joinFinitely, subtract, joinInfinitely]);
    return prove(draft, "subsets of ℝ", last);
  },
};
