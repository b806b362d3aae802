import type { Fact } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { evaluate, formula } from "../formula.js";
import { range } from "../numbers.js";
import { clause, type Statement, worded } from "../statement.js";

/** A recurrence with its closed form. `drift` changes the recurrence's constant, so that the form no longer fits. */
interface Recurrence {
  next: (term: string, index: string, drift: number) => string;
  closed: (index: string) => string;
}

function recurrence({ random, size }: Draft): Recurrence {
  const [p, c, d] = [random.int(2, 5), random.int(2, size), random.signed(1, size)];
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
const holdsAt = (mask: number, index: number): boolean => (mask >> index) % 2 === 1;
const about = (text: string, meaning: (mask: number) => boolean): Statement => clause(text, ["T"], meaning);
const readAs = (fact: Fact, statement: Statement): Fact => ({ ...fact, statement });

export const induction: Family = {
  chains: false,
  values: (letter) => (letter === "T" ? range(0, 2 ** (HORIZON + 1) - 1) : range(0, 12)),
  write(draft) {
    const { random } = draft;
    const [a, start, { next, closed }] = [random.pick([..."abcuvxy"]), random.int(0, 4), recurrence(draft)];
    const at = (index: number): string => `${evaluate(closed(`${index}`))}`;
    const term = (index: number): string => `${a}${"₀₁₂₃₄₅".charAt(index)}`;
    const [hinge, late] = [draft.hinge(), random.int(0, 1)];
    const [baseDelay, stepDelay] = hinge.choose({
      sound: [0, 0],
      flawed: [late, 1 - late],
      decoy: [1 - late, late],
    } as const);
    const [base, lowest] = [start + baseDelay, start + stepDelay];
    const drift = draft.vary(0, [-1, 1]);

    const initial = formula(`${term(start)} = ${at(start)}`);
    const rule = (index: string, small: string): Statement =>
      formula(`${a}${small}₊₁ = ${next(`${a}${small}`, index, drift.value)}`);
    draft.given(initial);
    const recurs = draft.given(worded(`% for n ≥ ${start}`, rule("n", "ₙ")));
    const baseValue = base === start ? initial : formula(`${term(base)} = ${next(at(start), `${start}`, drift.value)}`);
    const baseCase = draft.step({
      from: [draft.setting(baseValue)],
      claim: worded(
        `the formula holds for n = ${base}, since %`,
        formula(`${term(base)} = ${at(base)} = ${closed(`${base}`)}`),
      ),
    });
    const assumed = draft.step({
      from: [],
      assumption: true,
      claim: worded(
        random.pick([`Fix an integer k ≥ ${lowest} and assume that %`, `Now let k ≥ ${lowest}, and suppose that %`]),
        formula(`${a}ₖ = ${closed("k")}`),
      ),
    });
    const substituted = next(closed("k"), "k", drift.value);
    const expanded = draft.step({
      from: [assumed, readAs(recurs, rule("k", "ₖ"))],
      by: random.pick([undefined, "substituting $1 into $2"]),
      claim: formula(`${a}ₖ₊₁ = ${substituted}`),
    });
    const successor = drift.step(
      {
        from: [expanded],
        by: random.pick([undefined, "rearranging the right side of $1"]),
        claim: worded("%, which is the formula for n = k + 1", formula(`${a}ₖ₊₁ = ${closed("(k + 1)")}`)),
      },
      {
        kind: "False statement",
        note: "The two expressions are not equal, so the formula does not carry over to k + 1.",
        repair: { claim: worded("%, which is not the formula for n = k + 1", formula(`${a}ₖ₊₁ = ${substituted}`)) },
      },
    );

    const holdsFor = (index: number): Statement =>
      about(`the formula holds for n = ${index}`, (mask) => holdsAt(mask, index));
    const carriesOver = about(`it carries over from ${lowest} on`, (mask) =>
      range(lowest, HORIZON - 1).every((k) => !holdsAt(mask, k) || holdsAt(mask, k + 1)),
    );
    const goal = `${formula(`${a}ₙ = ${closed("n")}`).text} for every n ≥ ${start}`;
    const missing = baseDelay ? start : start + 1;
    hinge.step(
      {
        from: [readAs(baseCase, holdsFor(base)), readAs(assumed, carriesOver), readAs(successor, carriesOver)],
        by: "arguing by induction, with the base case in $1 and the passage from $2 to $3",
        claim: about(goal, (mask) => range(start, HORIZON).every((index) => holdsAt(mask, index))),
      },
      {
        kind: "Does not follow",
        note: baseDelay
          ? `The base case is n = ${base}, so nothing covers n = ${start}.`
          : `The inductive step is proved only for k ≥ ${lowest}, so nothing leads from n = ${start} to n = ${missing}.`,
        repair: { needs: holdsFor(missing), provable: true },
      },
    );
    return {
      setting: random.pick(["A sequence is defined as follows.", `Define the sequence (${a}ₙ) by:`]),
      question: `${random.pick(["Prove", "Show", "Prove by induction"])} that ${goal}.`,
    };
  },
};
