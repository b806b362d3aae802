import Fraction from "fraction.js";
import { giveUp, spend } from "./budget.js";
import { bounded, gcd, magnitude, primeFactors } from "./integers.js";

/**
 * An exact sum of rational multiples of square roots: square-free radicand to coefficient. Radicand 1 holds the
 * rational part and a negative one an imaginary part. No coefficient is zero, so each number has one form.
 */
export type Surd = Map<bigint, Fraction>;

const MAX_PARTS = 16;

export function asSurd(value: Fraction | Surd): Surd {
  return value instanceof Map ? value : new Map(value.n ? [[1n, value]] : []);
}

function addPart(sum: Surd, radicand: bigint, coefficient: Fraction): void {
  spend(2);
  const total = sum.get(radicand)?.add(coefficient) ?? coefficient;
  bounded(total.n * total.d * radicand);
  if (total.n) sum.set(radicand, total);
  else sum.delete(radicand);
  if (sum.size > MAX_PARTS) giveUp();
}

export function addSurds(a: Surd, b: Surd): Surd {
  const sum = new Map(a);
  for (const [radicand, coefficient] of b) addPart(sum, radicand, coefficient);
  return sum;
}

export function multiplySurds(a: Surd, b: Surd): Surd {
  const product: Surd = new Map();
  for (const [r, x] of a) {
    for (const [s, y] of b) {
      const shared = gcd(r, s);
      addPart(product, (r / shared) * (s / shared), x.mul(y).mul(r < 0n && s < 0n ? -shared : shared));
    }
  }
  return product;
}

function flipParts(value: Surd, flips: (radicand: bigint) => boolean): Surd {
  return new Map([...value].map(([radicand, part]) => [radicand, flips(radicand) ? part.neg() : part]));
}

export function conjugate(value: Surd): Surd {
  return flipParts(value, (radicand) => radicand < 0n);
}

export function isReal(value: Surd): boolean {
  return [...value.keys()].every((radicand) => radicand > 0n);
}

/** Clears one root after another from the denominator, by multiplying with the conjugate in that root. */
export function invertSurd(value: Surd): Surd {
  const radicand = [...value.keys()].find((key) => key !== 1n);
  if (radicand === undefined) return asSurd((value.get(1n) ?? giveUp()).inverse());
  const prime = radicand < 0n ? undefined : BigInt(primeFactors(radicand)[0] as number);
  const partner = prime ? flipParts(value, (key) => key % prime === 0n) : conjugate(value);
  return multiplySurds(partner, invertSurd(multiplySurds(value, partner)));
}

/** The principal square root, unless the number is too large to factor quickly. */
export function squareRoot(value: Fraction): Surd | undefined {
  let radicand = value.s * value.n * value.d;
  if (magnitude(radicand) > 1_000_000_000n) return undefined;
  let outside = 1n;
  for (const prime of primeFactors(magnitude(radicand)).map(BigInt)) {
    if (radicand % (prime * prime) !== 0n) continue;
    radicand /= prime * prime;
    outside *= prime;
  }
  return new Map([[radicand, new Fraction(outside, value.d)]]);
}
