import type { Fact } from "../argument.js";
import type { Draft, Family, Varied } from "../draft.js";
import { evaluate, formula } from "../formula.js";
import { range, subscripted } from "../numbers.js";
import { clause, type Statement, worded } from "../statement.js";

/** A recurrence with its closed form. `drift` changes the recurrence's constant, so that the form no longer fits. */
interface Recurrence {
  next: (term: string, index: string, drift: number) => string;
  closed: (index: string) => string;
}

function recurrence({ random, size }: Draft): Recurrence {
  const p = random.int(2, 5);
  const c = random.int(2, size);
  const d = random.signed(1, size);
  const times = (factor: number, index: string): string => `${factor}${/^\d/.test(index) ? "·" : ""}${index}`;
  return random.pick<Recurrence>([
    { closed: (n) => `${c}·${p}^${n} + ${d}`, next: (term, _, drift) => `${p}(${term}) + ${d * (1 - p) + drift}` },
    {
      closed: (n) => `${times(p, n)}² + ${times(c, n)} + ${d}`,
      next: (term, n, drift) => `(${term}) + ${times(2 * p, n)} + ${p + c + drift}`,
    },
    {
      closed: (n) => `${c}·2^${n} − ${times(p, n)} + ${d}`,
      next: (term, n, drift) => `2(${term}) + ${times(p, n)} + ${drift - p - d}`,
    },
  ]);
}

/** The induction itself is judged on the set of indexes at which the formula holds, as a mask over the first few. */
const HORIZON = 7;
const MASKS = range(0, 2 ** (HORIZON + 1) - 1);
const INDEXES = range(0, 12);
const holdsAt = (mask: number, index: number): boolean => (mask >> index) % 2 === 1;
const about = (text: string, meaning: (mask: number) => boolean): Statement => clause(text, ["T"], meaning);
/** Cites a step or hypothesis in the sense in which it is used, such as a recurrence taken at k. */
const readAs = (fact: Fact, statement: Statement): Fact => ({ ...fact, statement });

/** A sequence, named by `letter`, whose terms from index `start` on are claimed to have the closed form. */
interface Sequence extends Recurrence {
  letter: string;
  start: number;
}

/** Checks the formula at `base`, which is the first index or the one after it. */
function baseCase(draft: Draft, { letter, start, next, closed }: Sequence, base: number, drift: number): Fact {
  const term = `${letter}${subscripted(base)}`;
  const initial = `${evaluate(closed(`${start}`))}`;
  const actual = base === start ? initial : next(initial, `${start}`, drift);
  const expected = closed(`${base}`);
  return draft.step({
    from: [draft.setting(formula(`${term} = ${actual}`))],
    claim: worded(
      `the formula holds for n = ${base}, since %`,
      formula(`${term} = ${evaluate(expected)} = ${expected}`),
    ),
  });
}

/** Assumes the formula at some k from `lowest` on, and derives it at k + 1. Returns the first step and the last. */
function inductiveStep(
  draft: Draft,
  sequence: Sequence,
  recurs: Fact,
  lowest: number,
  drift: Varied<number>,
): [Fact, Fact] {
  const { random } = draft;
  const { letter, next, closed } = sequence;
  const opening = random.pick([
    `Fix an integer k ≥ ${lowest} and assume that %`,
    `Now let k ≥ ${lowest} be an integer, and suppose that %`,
  ]);
  const assumed = draft.step({
    from: [],
    assumption: true,
    claim: worded(opening, formula(`${letter}ₖ = ${closed("k")}`)),
  });
  const nextTermIs = (expression: string): Statement => formula(`${letter}ₖ₊₁ = ${expression}`);
  const substituted = nextTermIs(next(closed("k"), "k", drift.value));
  const expanded = draft.step({
    from: [assumed, readAs(recurs, nextTermIs(next(`${letter}ₖ`, "k", drift.value)))],
    by: random.pick([undefined, "substituting $1 into $2"]),
    claim: substituted,
  });
  const derived = drift.step(
    {
      from: [expanded],
      by: random.pick([undefined, "rearranging the right side of $1"]),
      claim: worded("%, which is the formula for n = k + 1", nextTermIs(closed("(k + 1)"))),
    },
    {
      kind: "False statement",
      note: `This right side differs by 1 from that of step ${expanded.number}, so the formula does not carry over to k + 1.`,
      repair: { claim: worded("%, which is not the formula for n = k + 1", substituted) },
    },
  );
  return [assumed, derived];
}

const holdsFor = (index: number): Statement =>
  about(`the formula holds for n = ${index}`, (mask) => holdsAt(mask, index));

function carriesOverFrom(lowest: number): Statement {
  const indexes = range(lowest, HORIZON - 1);
  return about(`it carries over from ${lowest} on`, (mask) =>
    indexes.every((k) => !holdsAt(mask, k) || holdsAt(mask, k + 1)),
  );
}

function holdsFrom(start: number, text: string): Statement {
  const indexes = range(start, HORIZON);
  return about(`${text} for every n ≥ ${start}`, (mask) => indexes.every((index) => holdsAt(mask, index)));
}

export const induction: Family = {
  chains: false,
  values: (letter) => (letter === "T" ? MASKS : INDEXES),
  write(draft) {
    const { random } = draft;
    const sequence = { letter: random.pick([..."abcuvxy"]), start: random.int(0, 4), ...recurrence(draft) };
    const { letter, start, next, closed } = sequence;
    const hinge = draft.hinge();
    const [flawed, decoy] = random.pickTwo(["base case", "inductive step"]);
    const late = hinge.choose({ sound: undefined, flawed, decoy });
    const base = late === "base case" ? start + 1 : start;
    const lowest = late === "inductive step" ? start + 1 : start;
    const drift = draft.vary(0, [-1, 1]);

    draft.given(formula(`${letter}${subscripted(start)} = ${evaluate(closed(`${start}`))}`));
    const rule = formula(`${letter}ₙ₊₁ = ${next(`${letter}ₙ`, "n", drift.value)}`);
    const recurs = draft.given(worded(`% for n ≥ ${start}`, rule));
    const anchored = readAs(baseCase(draft, sequence, base, drift.value), holdsFor(base));
    const passage = inductiveStep(draft, sequence, recurs, lowest, drift).map((fact) =>
      readAs(fact, carriesOverFrom(lowest)),
    );
    const goal = holdsFrom(start, formula(`${letter}ₙ = ${closed("n")}`).text);
    const note =
      late === "base case"
        ? `The base case is n = ${base}, so nothing covers n = ${start}.`
        : `The inductive step is proved only for k ≥ ${lowest}, so nothing leads from n = ${start} to n = ${lowest}.`;
    hinge.step(
      {
        from: [anchored, ...passage],
        by: "arguing by induction, with $1 as the base case and the inductive step running from $2 to $3",
        claim: goal,
      },
      {
        kind: "Does not follow",
        note,
        repair: { needs: holdsFor(late === "base case" ? start : lowest), provable: true },
      },
    );
    return {
      setting: random.pick(["A sequence is defined as follows.", `Define the sequence (${letter}ₙ) by:`]),
      question: `${random.pick(["Prove", "Show", "Prove by induction"])} that ${goal.text}.`,
    };
  },
};
