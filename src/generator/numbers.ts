export function range(low: number, high: number): number[] {
  const values: number[] = [];
  for (let value = low; value <= high; value++) values.push(value);
  return values;
}

export const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

export const lcm = (a: number, b: number): number => (a * b) / gcd(a, b);

export const residue = (value: number, modulus: number): number => ((value % modulus) + modulus) % modulus;

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

export const divisors = (n: number): number[] => range(1, n).filter((divisor) => n % divisor === 0);

/** By repeated multiplication, since `**` may round differently from one machine to the next. */
export function power(base: number, exponent: number, modulus = 0): number {
  let result = 1;
  for (let done = 0; done < exponent; done++) result = modulus ? (result * base) % modulus : result * base;
  return result;
}

/** The values that a slip of one or two units gives. */
export const near = (value: number, unit = 1): number[] => [-2, -1, 1, 2].map((units) => value + units * unit);

/** A number as it is written when it follows an operator or takes a power. */
export const bracketed = (value: number): string => (value < 0 ? `(${value})` : `${value}`);

export function fraction(top: number, bottom: number): string {
  const common = gcd(top, bottom);
  return bottom === common ? `${top / common}` : `${top / common}/${bottom / common}`;
}

const SMALL_INTEGERS = range(-15, 15);

/** Every residue of every modulus that a step names, and a few integers more. */
export const integerValues = (_letter: string, numerals: number[]): number[] =>
  range(0, Math.min(Math.max(0, ...numerals), 500) + 12);

/** The small integers, and each number that a step names with a point just to either side of it. */
export function realValues(numerals: number[], nudge: number): number[] {
  const values = new Set([...SMALL_INTEGERS, 1000, -1000]);
  for (const numeral of [0, ...numerals]) {
    for (const offset of [0, nudge, -nudge]) values.add(numeral + offset).add(offset - numeral);
  }
  return [...values];
}
