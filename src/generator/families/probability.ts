/** One draw from equally likely tickets. The true probabilities are found by listing the tickets. */
import type { Fact, Step } from "../argument.js";
import type { Draft, Family, Hinge } from "../draft.js";
import { formula } from "../formula.js";
import { fraction, range } from "../numbers.js";
import { worded } from "../statement.js";

/** How many tickets there are in all, in A, in B and in both. */
type Counts = Record<"all" | "a" | "b" | "both", number>;

/** A probability found by counting. With `slips`, the count can be out by one. */
function counted(draft: Draft, letter: string, count: number, outOf: number, slips: boolean): [number, Fact] {
  const from = [draft.setting(formula(`${letter} = ${count}/${outOf}`))];
  const by = letter.includes("|")
    ? "counting the tickets in A that are also in B"
    : draft.random.pick([undefined, `counting the tickets in ${letter.charAt(2)}`]);
  const write = (value: number): Step => ({ from, by, claim: formula(`${letter} = ${value}/${outOf}`) });
  if (!slips) return [count, draft.step(write(count))];
  const wrongs = [count + 1, count - 1].filter((each) => each > 0 && each < outOf);
  return draft.slip(count, wrongs, write);
}

interface Rule {
  question: string;
  /** The size of B and its overlap with A, given the size of A and its spacing. `error` is 0 where the rule applies. */
  shape: (a: number, gap: number, overlap: number, error: number) => [number, number];
  argue: (draft: Draft, hinge: Hinge, counts: Counts) => void;
}

const PRODUCT_LAW = "P(A ∩ B) = P(A)·P(B | A)";

const independence: Rule = {
  question: "Find P(N), where N is the event that neither A nor B occurs.",
  shape: (_a, gap, overlap, error) => [overlap * gap, overlap + error],
  argue(draft, hinge, { all, a, b, both }) {
    const [inA, factA] = counted(draft, "P(A)", a, all, true);
    const [, factB] = counted(draft, "P(B)", b, all, false);
    const [, conditional] = counted(draft, "P(B | A)", both, a, false);
    const laws = [PRODUCT_LAW, "P(N) = 1 − P(A) − P(B) + P(A ∩ B)"].map((law) => draft.setting(formula(law)));
    const product = hinge.step(
      {
        from: [factB, conditional, ...laws],
        claim: worded("A and B are independent, so %", formula("P(N) = (1 − P(A))(1 − P(B))")),
      },
      {
        kind: "Missing condition",
        note: `The events are not independent: P(B | A) is ${fraction(both, a)} and P(B) is ${fraction(b, all)}.`,
        repair: { claim: formula("P(N) = 1 − P(A) − P(B) + P(A)·P(B | A)") },
      },
    );
    const notA = all - inA;
    const notB = all - b;
    draft.slip(notA * notB, [(notA + 1) * notB, (notA - 1) * notB], (top) => ({
      from: [factA, factB, product],
      claim: formula(`P(N) = (${fraction(notA, all)})·(${fraction(notB, all)}) = ${fraction(top, all * all)}`),
    }));
  },
};

const reversal: Rule = {
  question: "Find P(A | B).",
  shape: (a, _gap, overlap, error) => [a + error, overlap],
  argue(draft, hinge, { all, a, b, both }) {
    const [, factA] = counted(draft, "P(A)", a, all, false);
    const [, factB] = counted(draft, "P(B)", b, all, false);
    const bayes = formula("P(A | B) = P(B | A)·P(A)/P(B)");
    const swapped = hinge.step(
      {
        from: [factA, factB, draft.setting(bayes)],
        by: "substituting $1 and $2 into Bayes' theorem",
        claim: formula("P(A | B) = P(B | A)"),
      },
      {
        kind: "Missing condition",
        note: "The two conditional probabilities agree only if P(A) = P(B), and here these differ.",
        repair: { claim: bayes },
      },
    );
    const [inBoth, conditional] = counted(draft, "P(B | A)", both, a, true);
    draft.step({ from: [swapped, conditional], claim: formula(`P(A | B) = ${fraction(inBoth, a)}`) });
  },
};

function residueClass(remainder: number, modulus: number): string {
  if (modulus === 2) return remainder === 0 ? "is even" : "is odd";
  return remainder === 0 ? `is divisible by ${modulus}` : `leaves remainder ${remainder} on division by ${modulus}`;
}

export const probability: Family = {
  chains: false,
  values: () => [0, 0.25, 0.5, 1],
  write(draft) {
    const { random } = draft;
    const gap = random.int(2, 5);
    const rule = random.pick([independence, reversal]);
    const hinge = draft.hinge();
    const all = gap * random.int(5, draft.size + 1);
    const remainder = random.int(0, 1);
    const error = random.sign();
    const isInA = (ticket: number): boolean => ticket % gap === remainder;
    const tickets = random.shuffle(range(1, all));
    const inA = tickets.filter(isInA);
    const outsideA = tickets.filter((ticket) => !isInA(ticket));
    const [size, overlap] = rule.shape(
      inA.length,
      gap,
      random.int(2, Math.min(6, inA.length - 2)),
      hinge.choose({ sound: 0, flawed: error, decoy: -error }),
    );
    const inB = [...inA.slice(0, overlap), ...outsideA.slice(0, size - overlap)].sort((one, other) => one - other);
    rule.argue(draft, hinge, { all, a: inA.length, b: inB.length, both: inB.filter(isInA).length });

    const draw = random.pick([
      `A ticket is drawn at random from ${all} tickets numbered 1 to ${all}.`,
      `A hat holds tickets numbered 1 to ${all}, and one is drawn at random.`,
    ]);
    return {
      setting: `${draw} Let A be the event that its number ${residueClass(remainder, gap)}, and B the event that its number lies in {${inB.join(", ")}}.`,
      question: rule.question,
    };
  },
};
