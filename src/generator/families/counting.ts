/** What a problem's sets really hold is found by listing them, and not by the formulas that its steps use. */
import type { Fact, Problem } from "../argument.js";
import { type Draft, type Family, variants } from "../draft.js";
import { formula } from "../formula.js";

import { factorial, gcd, lcm, near, range } from "../numbers.js";

import { listed } from "../prose.js";
import { clause, type Statement, worded } from "../statement.js";

function count(draft: Draft, letter: string, size: number, by: string): [number, Fact] {
  const from = [draft.setting(formula(`${letter} = ${size}`))];
  return draft.slip(size, [size - 1, size + 1], (value) => ({ from, by, claim: formula(`${letter} = ${value}`) }));
}

const GAPS = [4, 6, 8, 9, 10, 12, 14, 15];

/** The sum rule, on two progressions that may or may not meet. */
function progressions(draft: Draft): Problem {
  const { random } = draft;
  const a = random.pick(GAPS);
  const b = random.pick(GAPS.filter((each) => gcd(a, each) > 1 && a % each !== 0 && each % a !== 0));
  const top = 10 * random.int(8, 3 * draft.size);
  const r = random.int(1, a - 1);
  const hinge = draft.hinge();
  const s = hinge.choose(variants(random, range(1, b), (each) => (each - r) % gcd(a, b) !== 0));
  const terms = (first: number, gap: number): number[] =>
    range(0, (top - first) / gap).map((index) => first + index * gap);
  const inA = terms(r, a);
  const inB = terms(s, b);
  const shared = inA.filter((term) => inB.includes(term));
  const [sizeA, factA] = count(draft, "|A|", inA.length, `counting from ${r} to ${inA.at(-1)} in steps of ${a}`);
  const [sizeB, factB] = count(draft, "|B|", inB.length, `counting from ${s} to ${inB.at(-1)} in steps of ${b}`);
  const residues = draft.step({
    from: [],
    claim: clause(
      `the members of A are congruent to ${r} modulo ${a}, and those of B to ${s % b} modulo ${b}`,
      [],
      () => inA.every((term) => term % a === r) && inB.every((term) => term % b === s % b),
    ),
  });
  const disjoint = hinge.step(
    {
      from: [residues, draft.setting(formula(`|A ∩ B| = ${shared.length}`))],
      by: `comparing the congruences in $1 modulo ${gcd(a, b)}`,
      claim: worded("A and B are disjoint", formula("|A ∩ B| = 0")),
    },
    {
      kind: "False statement",
      note: `The congruences agree modulo ${gcd(a, b)}: both sets contain ${shared[0]}, and they meet again at intervals of ${lcm(a, b)}.`,
      repair: { claim: formula(`|A ∩ B| = ${shared.length}`) },
    },
  );
  const from = [factA, factB, disjoint, draft.setting(formula("|A ∪ B| = |A| + |B| − |A ∩ B|"))];
  draft.slip(sizeA + sizeB, near(sizeA + sizeB), (value) => ({
    from,
    claim: formula(`|A ∪ B| = ${sizeA} + ${sizeB} = ${value}`),
  }));
  const opening = (terms: number[]): string => `${terms.slice(0, 3).join(", ")}, …`;
  return {
    setting: `Let A be the set of terms of the arithmetic progression ${opening(inA)} that are at most ${top}, and B the set of terms of the arithmetic progression ${opening(inB)} that are at most ${top}.`,
    question: random.pick(["Find |A ∪ B|.", "How many integers belong to at least one of A and B?"]),
  };
}

const TIMES = ["", "once", "twice", "three times", "four times"];
const REPEATS = [
  [2, 2],
  [3, 2],
  [2, 2, 2],
  [3, 3],
  [4, 2],
  [3, 2, 2],
  [4, 3],
];
const total = (counts: number[]): number => counts.reduce((sum, each) => sum + each, 0);

const symmetriesOf = (repeats: number[]): number => repeats.reduce((product, times) => product * factorial(times), 1);

/** Counts the distinct arrangements by trying each letter first in turn. */
function arrangementsOf(counts: number[], known = new Map<string, number>()): number {
  const key = counts.toSorted().join("");
  const afterEach = (): number[] =>
    counts.map((left, index) => (left ? arrangementsOf(counts.with(index, left - 1), known) : 0));
  return known.getOrInsertComputed(key, () => total(afterEach()) || 1);
}

/** The division rule, on a string whose repeated letters may or may not give the divisor used. */
function rearrangements(draft: Draft): Problem {
  const { random } = draft;
  const length = random.int(7, 9);
  const hinge = draft.hinge();
  const claimed = random.pick(REPEATS);
  const repeats = hinge.choose(variants(random, REPEATS, (each) => each === claimed));
  const counts = [...repeats, ...range(1, length - total(repeats)).map(() => 1)];
  const letters = random.shuffle([..."ABEGHKLMORSU"]);
  const string = random.shuffle(counts.flatMap((times, index) => range(1, times).map(() => letters[index]))).join("");
  const labelled = factorial(length);
  const all = draft.step({
    from: [draft.setting(formula(`T = ${length}!`))],
    by: `treating all ${length} letters as distinct`,
    claim: worded(`there are ${length}! = ${labelled} orderings`, formula(`T = ${length}! = ${labelled}`)),
  });
  const tally = listed(
    repeats.map((times, index) => `${letters[index]} ${index === 0 ? "occurs " : ""}${TIMES[times]}`),
  );
  const occurs = (times: number, index: number): boolean => string.split(letters[index] as string).length === times + 1;
  const tallied = draft.step({
    from: [],
    claim: clause(`${tally}, and no other letter is repeated`, [], () => counts.every(occurs)),
  });
  const symmetries = labelled / arrangementsOf(counts);
  const divisor = symmetriesOf(claimed);
  const arises = (times: number): Statement =>
    worded(`each distinct string arises from exactly ${times} of these orderings`, formula(`D = ${times}`));
  const perString = hinge.step(
    {
      from: [tallied, draft.setting(formula(`D = ${symmetries}`))],
      by: "permuting equal letters among themselves",
      claim: arises(divisor),
    },
    {
      kind: "False statement",
      note: `Equal letters can be permuted in ${repeats.map((times) => `${times}!`).join("·")} = ${symmetries} ways, not ${divisor}.`,
      repair: { claim: arises(symmetries) },
    },
  );
  const wrongs = REPEATS.filter((other) => other !== claimed).map((other) => labelled / symmetriesOf(other));
  const from = [all, perString, draft.setting(formula("N = T/D"))];
  draft.slip(labelled / divisor, wrongs, (value) => ({
    from,
    claim: formula(`N = ${labelled}/${divisor} = ${value}`),
  }));
  return {
    setting: `Let N be the number of distinct strings that can be made by ordering all the letters of ${string}.`,
    question: "Find N.",
  };
}

export const counting: Family = {
  chains: false,
  values: () => range(0, 4),
  write: (draft) => draft.random.pick([progressions, rearrangements])(draft),
};
