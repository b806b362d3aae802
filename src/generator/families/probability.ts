/** One draw from equally likely tickets. The true probabilities are found by listing the tickets. */
import type { Fact, Step } from "../argument.js";
import { type Draft, type Family, type Hinge, variants } from "../draft.js";
import { formula } from "../formula.js";
import { fraction, range } from "../numbers.js";
import { worded } from "../statement.js";

interface TicketEvent {
  text: string;
  holds: (ticket: number) => boolean;
}

function events(tickets: number): TicketEvent[] {
  return [
    ...range(2, 7).map((d) => ({ text: `is a multiple of ${d}`, holds: (ticket: number) => ticket % d === 0 })),
    ...range(3, 7).map((d) => ({
      text: `leaves remainder 1 on division by ${d}`,
      holds: (ticket: number) => ticket % d === 1,
    })),
    ...range(4, tickets - 4).flatMap((bound) => [
      { text: `is at most ${bound}`, holds: (ticket: number) => ticket <= bound },
      { text: `is greater than ${bound}`, holds: (ticket: number) => ticket > bound },
    ]),
  ];
}

/** How many tickets there are in all, in A, in B and in both. */
type Counts = Record<"all" | "a" | "b" | "both", number>;

/** A probability found by counting. With `slips`, the count can be out by one. */
function counted(draft: Draft, letter: string, count: number, outOf: number, slips: boolean): [number, Fact] {
  const from = [draft.setting(formula(`${letter} = ${count}/${outOf}`))];
  const by = letter.includes("|")
    ? "counting the tickets in A that are also in B"
    : draft.random.pick([undefined, `counting the tickets in ${letter.charAt(2)}`]);
  const write = (value: number): Step => ({ from, by, claim: formula(`${letter} = ${value}/${outOf}`) });
  return slips
    ? draft.slip(
        count,
        [count + 1, count - 1].filter((each) => each > 0 && each < outOf),
        write,
      )
    : [count, draft.step(write(count))];
}

interface Rule {
  question: string;
  applies: (counts: Counts) => boolean;
  argue: (draft: Draft, hinge: Hinge, counts: Counts) => void;
}

const PRODUCT_LAW = "P(A ∩ B) = P(A)·P(B | A)";

const independence: Rule = {
  question: "Find the probability P(N) of the event N that neither A nor B occurs.",
  applies: ({ all, a, b, both }) => both * all === a * b,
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
    const [notA, notB] = [all - inA, all - b];
    draft.slip(notA * notB, [(notA + 1) * notB, (notA - 1) * notB], (top) => ({
      from: [factA, factB, product],
      claim: formula(`P(N) = (${fraction(notA, all)})·(${fraction(notB, all)}) = ${fraction(top, all * all)}`),
    }));
  },
};

const reversal: Rule = {
  question: "Find P(A | B).",
  applies: ({ a, b }) => a === b,
  argue(draft, hinge, { all, a, b, both }) {
    const [, factA] = counted(draft, "P(A)", a, all, false);
    const [, factB] = counted(draft, "P(B)", b, all, false);
    const bayes = formula("P(A | B) = P(B | A)·P(A)/P(B)");
    const swapped = hinge.step(
      {
        from: [factA, factB, draft.setting(bayes)],
        by: "putting $1 and $2 into Bayes' theorem",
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

export const probability: Family = {
  chains: false,
  values: () => [0, 0.25, 0.5, 1],
  write(draft) {
    const { random } = draft;
    const [all, rule, hinge] = [random.int(12, 5 * draft.size), random.pick([independence, reversal]), draft.hinge()];
    const [tickets, catalogue] = [range(1, all), events(all)];
    const first = random.pick(catalogue.slice(0, 11));
    const inA = tickets.filter(first.holds);
    const options = catalogue
      .map(({ text, holds }) => ({
        text,
        all,
        a: inA.length,
        b: tickets.filter(holds).length,
        both: inA.filter(holds).length,
      }))
      .filter(({ a, b, both }) => both > 0 && both < Math.min(a, b) && (rule === independence || Math.abs(a - b) < 3));
    const second = hinge.choose(variants(random, options, rule.applies));
    rule.argue(draft, hinge, second);
    const draw = random.pick([
      `A ticket is drawn at random from ${all} tickets numbered 1 to ${all}.`,
      `A hat holds tickets numbered 1 to ${all}, and one is drawn at random.`,
    ]);
    return {
      setting: `${draw} Let A be the event that its number ${first.text}, and B the event that it ${second.text}.`,
      question: rule.question,
    };
  },
};
