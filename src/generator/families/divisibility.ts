import type { Fact, Problem } from "../argument.js";
import { type Draft, type Family, variants } from "../draft.js";
import { formula } from "../formula.js";
import { type Move, numberLetters, playMoves, prove } from "../moves.js";
import { divisors, gcd, integerValues, lcm, range } from "../numbers.js";
import { listed } from "../prose.js";
import { remembering } from "../remembering.js";
import { type Statement, worded } from "../statement.js";

/** `x` is known to be divisible by `d`. */
interface State {
  x: string;
  d: number;
  fact: Fact;
}

const COMPOSITES = [4, 6, 8, 9, 10, 12, 14, 15, 18, 20, 21];

/** The proper divisors of `target` that would add something to knowing `d`. */
const partners = (d: number, target: number): number[] =>
  divisors(target).filter((each) => d % each !== 0 && each < target);

/** The multiples of `d` that some partner reaches, as their least common multiple, and at least two fall short of. */
const targets = remembering((d: number): number[] =>
  range(4, 120 / d)
    .map((factor) => factor * d)
    .filter((target) => {
      const reaching = partners(d, target).filter((each) => lcm(d, each) === target).length;
      return reaching > 0 && partners(d, target).length >= reaching + 2;
    }),
);

function moves(alphabet: string, divisible: (term: string, d: number) => Statement): Move<State>[] {
  const scale: Move<State> = {
    steps: 1,
    when: ({ d }) => d <= 30,
    play(draft, { x, d, fact }) {
      const y = draft.letter(alphabet);
      const a = draft.random.int(2, 5);
      const from = [fact, draft.given(formula(`${y} = ${a}${x}`))];
      const [product, next] = draft.slip(a * d, [(a + 1) * d, a * (d + 1), a * (d + 2)], (value) => ({
        from,
        claim: divisible(y, value),
      }));
      return { x: y, d: product, fact: next };
    },
  };
  const add: Move<State> = {
    steps: 2,
    play(draft, { x, d, fact }) {
      const { random } = draft;
      const [w, z, y] = [draft.letter(alphabet), draft.letter(alphabet), draft.letter(alphabet)];
      const shared = divisors(d).filter((each) => each > 1 && each <= 21);
      const g = random.pick(shared.some((each) => each > 3) ? shared.filter((each) => each > 3) : shared);
      // With this, y can be any multiple of g, so no later hypothesis about it is impossible.
      const a = random.pick(range(2, 7).filter((each) => gcd(each, d / g) === 1));
      const b = random.pick(range(1, draft.size).filter((each) => gcd(a, each) === 1));
      const from = [draft.given(formula(`${z} = ${g * a}${w} + ${g * b}`))];
      const wrongs = [...divisors(d), 2 * g].filter((each) => each <= 60 && g % each !== 0);
      const [factor, summand] = draft.slip(g, wrongs, (value) => ({ from, claim: divisible(z, value) }));
      const sum = draft.given(formula(`${y} = ${x} ${random.pick(["+", "−"])} ${z}`));
      return {
        x: y,
        d: gcd(d, factor),
        fact: draft.step({ from: [fact, summand, sum], claim: divisible(y, gcd(d, factor)) }),
      };
    },
  };
  const cancel: Move<State> = {
    steps: 2,
    when: ({ d }) => divisors(d).length > 2,
    play(draft, { x, d, fact }) {
      const y = draft.letter(alphabet);
      const hinge = draft.hinge();
      const coefficients = [...COMPOSITES, 22, 25, 26, 33, 35, 49, 55, 77].filter((each) => each % d !== 0);
      const c = hinge.choose(variants(draft.random, coefficients, (each) => gcd(each, d) === 1));
      const product = draft.step({
        from: [fact, draft.given(formula(`${x} = ${c}${y}`))],
        claim: divisible(`${c}${y}`, d),
      });
      const by = draft.random.pick([
        `cancelling the coefficient, which is coprime to ${d}, in $1`,
        "applying Euclid's lemma for coprime integers to $1",
      ]);
      const note = `Cancelling ${c} needs it to be coprime to ${d}, but both are divisible by ${gcd(c, d)}.`;
      const repair = { claim: divisible(y, d / gcd(c, d)) };
      return {
        x: y,
        d,
        fact: hinge.step({ from: [product], by, claim: divisible(y, d) }, { kind: "Missing condition", note, repair }),
      };
    },
  };
  const combine: Move<State> = {
    steps: 2,
    when: ({ d }) => targets(d).length > 0,
    play(draft, { x, d, fact }) {
      const w = draft.letter(alphabet);
      const hinge = draft.hinge();
      const target = draft.random.pick(targets(d));
      const e = hinge.choose(variants(draft.random, partners(d, target), (each) => lcm(d, each) === target));
      const second = draft.step({ from: [draft.given(formula(`${x} = ${e}${w}`))], claim: divisible(x, e) });
      const note = `A common multiple of ${d} and ${e} need only be a multiple of ${lcm(d, e)}, not of ${target}.`;
      const repair = { claim: divisible(x, lcm(d, e)) };
      return {
        x,
        d: target,
        fact: hinge.step(
          { from: [fact, second], claim: divisible(x, target) },
          { kind: "Does not follow", note, repair },
        ),
      };
    },
  };
  return [scale, add, cancel, combine];
}

/** The right gcd, reached by ruling out larger candidates: all of them, or only some. */
function greatestCommonDivisor(draft: Draft): Problem {
  const { random } = draft;
  const n = random.pick([..."anmN"]);
  const g = random.int(2, draft.size);
  const [p = 0, q = 0, r = 0] = random.shuffle([2, 3, 5, 7]);
  const cofactors = range(7, Math.min(12 * draft.size, 500 / g)).filter((each) => gcd(each, p * q) === 1);
  // A multiple of r leaves the answer right, and makes a needless remark false.
  const unnoticed = cofactors.filter((each) => each % r === 0);
  const k = draft.vary(random.pick(cofactors.filter((each) => each % r !== 0)), unnoticed);
  const b = g * p * q;
  const hinge = draft.hinge();
  const value = draft.setting(formula(`${n} = ${g * k.value}`));
  const common = draft.step({
    from: [value],
    claim: formula(`${n} = ${g * k.value} = ${g}·${k.value} and ${b} = ${g}·${p * q}`),
  });
  const candidates = draft.step({
    from: [common],
    claim: worded(
      `the greatest common divisor is ${g} times some divisor of ${p * q}`,
      formula(`${g} divides gcd(${n}, ${b}) and gcd(${n}, ${b}) divides ${g}·${p * q}`),
    ),
  });
  const missed = hinge.choose({ sound: 0, flawed: g * q, decoy: g * p });
  const needed = [g * p, g * q].map((each) => (each === missed ? b : each));
  const noneOf = (numbers: number[]): Statement => {
    const sorted = numbers.toSorted((one, other) => one - other).map(String);
    const text = sorted.length > 2 ? `none of ${listed(sorted)}` : `neither ${sorted.join(" nor ")}`;
    return worded(
      `${n} is divisible by ${text}`,
      formula(sorted.map((each) => `${n} is not divisible by ${each}`).join(" and ")),
    );
  };
  const excluded = k.step(
    { from: [value], claim: noneOf([...needed, g * r]) },
    {
      kind: "False statement",
      note: `In fact ${g * k.value} = ${g * r}·${k.value / r}.`,
      repair: { claim: noneOf(needed) },
    },
  );
  hinge.step(
    {
      from: [candidates, excluded],
      claim: worded("every larger candidate is ruled out, so %", formula(`gcd(${n}, ${b}) = ${g}`)),
    },
    {
      kind: "Does not follow",
      note: `The argument never rules out ${missed}, which is also a candidate.`,
      repair: { needs: formula(`${n} is not divisible by ${missed}`), provable: true },
    },
  );
  return { setting: `Let ${n} = ${g * k.value}.`, question: `Find the greatest common divisor of ${n} and ${b}.` };
}

export const divisibility: Family = {
  chains: true,
  values: integerValues,
  write(draft) {
    const { random } = draft;
    if (draft.format === "short" && random.chance(1, 3)) return greatestCommonDivisor(draft);
    const frame = random.pick(["T is divisible by D", "D divides T", "T is a multiple of D"]);
    const divisible = (term: string, d: number): Statement => formula(frame.replace("D", `${d}`).replace("T", term));
    const alphabet = numberLetters(random);
    const x = draft.letter(alphabet);
    const d = random.pick(COMPOSITES);
    return prove(
      draft,
      "integers",
      playMoves(draft, { x, d, fact: draft.given(divisible(x, d)) }, moves(alphabet, divisible)),
    );
  },
};
