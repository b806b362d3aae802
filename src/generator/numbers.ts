import { remembering } from "./remembering.js";

export function range(low: number, high: number): number[] {
  const values: number[] = [];
  for (let value = low; value <= high; value++) values.push(value);
  return values;
}

export const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

export const lcm = (a: number, b: number): number => (a * b) / gcd(a, b);

export const residue = (value: number, modulus: number): number => ((value % modulus) + modulus) % modulus;

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

export const divisors: (n: number) => readonly number[] = remembering((n: number) =>
  range(1, n).filter((divisor) => n % divisor === 0),
);

/** By repeated squaring, since `**` may round differently from one machine to the next. */
export function power(base: number, exponent: number, modulus = 0): number {
  if (exponent < 1) return 1;
  const root = power(base, exponent >> 1, modulus);
  const result = root * root * (exponent & 1 ? base : 1);
  return modulus ? result - modulus * Math.floor(result / modulus) : result;
}

export const subscripted = (digit: number): string => "₀₁₂₃₄₅₆₇₈₉".charAt(digit);

/** The values that a slip of one or two units gives. */
export const near = (value: number, unit = 1): number[] => [-2, -1, 1, 2].map((units) => value + units * unit);

/** A number as it is written when it follows an operator or takes a power. */
export const bracketed = (value: number): string => (value < 0 ? `(${value})` : `${value}`);

export function fraction(top: number, bottom: number): string {
  const common = gcd(top, bottom);
  return bottom === common ? `${top / common}` : `${top / common}/${bottom / common}`;
}

const upTo = remembering((high: number) => range(0, high));

/** Every residue of every modulus that a step names, and a few integers more. */
export const integerValues = (_letter: string, numerals: number[]): readonly number[] =>
  upTo(Math.min(Math.max(0, ...numerals), 500) + 12);

const LARGEST_SMALL = 15;
const ALWAYS_TRIED = [...range(-LARGEST_SMALL, LARGEST_SMALL), 1000, -1000];

/** The small integers, and each number that a step names, with either sign and a point just to either side. */
export function realValues(numerals: number[], nudge: number): number[] {
  const values = [...ALWAYS_TRIED, nudge, -nudge];
  for (const numeral of new Set(numerals)) {
    if (numeral > LARGEST_SMALL) values.push(numeral, -numeral);
    if (numeral > 0) values.push(numeral + nudge, numeral - nudge, nudge - numeral, -nudge - numeral);
  }
  return values;
}
