import type { Fact } from "../argument.js";
import { type Draft, type Family, variants } from "../draft.js";
import { formula } from "../formula.js";
import { type Move, numberLetters, playMoves, prove } from "../moves.js";
import { divisors, gcd, integerValues, near, power, range, residue } from "../numbers.js";
import type { Statement } from "../statement.js";

/** `x` is known to be congruent to `r`. */
interface State {
  x: string;
  r: number;
  fact: Fact;
}

function moves(alphabet: string, m: number): Move<State>[] {
  const congruence = (chain: string, modulus = m): Statement => formula(`${chain} (mod ${modulus})`);
  const reduce = (draft: Draft, y: string, from: Fact[], working: string, value: number): State => {
    const wrongs = near(value).map((each) => residue(each, m));
    const [r, fact] = draft.slip(residue(value, m), wrongs, (each) => ({
      from,
      claim: congruence(`${y} ≡ ${working} ≡ ${each}`),
    }));
    return { x: y, r, fact };
  };
  const order = (r: number): number => range(1, m).find((exponent) => power(r, exponent, m) === 1) ?? 0;

  const substitute: Move<State> = {
    steps: 1,
    play(draft, { x, r, fact }) {
      const y = draft.letter(alphabet);
      const a = draft.random.int(2, draft.size);
      const b = draft.random.signed(1, draft.size);
      if (draft.random.chance(1, 3))
        return reduce(draft, y, [fact, draft.given(formula(`${y} = ${x}² + ${b}`))], `${r}² + ${b}`, r * r + b);
      return reduce(draft, y, [fact, draft.given(formula(`${y} = ${a}${x} + ${b}`))], `${a}·${r} + ${b}`, a * r + b);
    },
  };
  const raise: Move<State> = {
    steps: 3,
    when: ({ r }) => order(r) > 2 && order(r) <= 6,
    play(draft, { x, r, fact }) {
      const y = draft.letter(alphabet);
      const e = order(r);
      const j = draft.random.int(1, e - 1);
      const exponent = e * draft.random.int(3, 2 * draft.size) + j;
      const cycle = draft.step({ from: [fact], claim: congruence(`${x}^${e} ≡ ${r}^${e} ≡ 1`) });
      const from = [draft.given(congruence(`${y} ≡ ${x}^${exponent}`)), cycle];
      const by = `reducing the exponent in $1 modulo ${e}, as $2 allows`;
      const wrongs = range(1, e - 1).filter((each) => each !== j);
      const [left, reduced] = draft.slip(j, wrongs, (each) => ({ from, by, claim: congruence(`${y} ≡ ${x}^${each}`) }));
      return reduce(draft, y, [fact, reduced], `${r}^${left}`, power(r, left));
    },
  };
  const cancel: Move<State> = {
    steps: 2,
    play(draft, { x, r, fact }) {
      const y = draft.letter(alphabet);
      const s = draft.random.int(2, 9);
      const hinge = draft.hinge();
      const c = hinge.choose(variants(draft.random, range(2, m - 1), (each) => gcd(each, m) === 1));
      const hypothesis = draft.given(congruence(`${c}${y} ≡ ${x} + ${c * s - r}`));
      const product = draft.step({ from: [fact, hypothesis], claim: congruence(`${c}${y} ≡ ${c * s}`) });
      const by = draft.random.pick([
        `cancelling the coefficient of ${y} in $1`,
        "cancelling the coefficient, which is coprime to the modulus, in $1",
        `multiplying both sides of $1 by an inverse of the coefficient of ${y}`,
      ]);
      const note = `Cancelling ${c} needs it to be coprime to ${m}, but both are divisible by ${gcd(c, m)}.`;
      const repair = { claim: congruence(`${y} ≡ ${s}`, m / gcd(c, m)) };
      return {
        x: y,
        r: s,
        fact: hinge.step(
          { from: [product], by, claim: congruence(`${y} ≡ ${s}`) },
          { kind: "Missing condition", note, repair },
        ),
      };
    },
  };
  const changeModulus: Move<State> = {
    steps: 2,
    play(draft, { x, r, fact }) {
      const [w, z, y] = [draft.letter(alphabet), draft.letter(alphabet), draft.letter(alphabet)];
      const t = draft.random.int(1, 9);
      const hinge = draft.hinge();
      const unit = divisors(m).at(-2) as number;
      const moduli = range(m / unit + 1, (4 * m) / unit).map((each) => each * unit);
      const other = hinge.choose(variants(draft.random, moduli, (each) => each % m === 0));
      const summand = draft.step({
        from: [draft.given(formula(`${z} = ${other}${w} + ${t}`))],
        claim: congruence(`${z} ≡ ${t}`, other),
      });
      const from = [fact, summand, draft.given(formula(`${y} = ${x} + ${z}`))];
      const total = (modulus: number): Statement => congruence(`${y} ≡ ${r} + ${t} ≡ ${(r + t) % modulus}`, modulus);
      const note = `A congruence modulo ${other} does not fix the residue modulo ${m}, since ${m} does not divide ${other}.`;
      const repair = { claim: total(gcd(m, other)) };
      return {
        x: y,
        r: (r + t) % m,
        fact: hinge.step({ from, claim: total(m) }, { kind: "Missing condition", note, repair }),
      };
    },
  };
  return [substitute, raise, cancel, changeModulus];
}

export const modular: Family = {
  chains: true,
  values: integerValues,
  write(draft) {
    const { random } = draft;
    const alphabet = numberLetters(random);
    const m = random.pick([10, 14, 15, 21, 33, 35, 25, 22, 39, 55].slice(0, draft.size - 2));
    const x = draft.letter(alphabet);
    const r = random.int(2, m - 1);
    const fact = draft.given(formula(`${x} ≡ ${r} (mod ${m})`));
    return prove(draft, "integers", playMoves(draft, { x, r, fact }, moves(alphabet, m)));
  },
};
