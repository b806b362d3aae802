import Fraction from "fraction.js";
import { attempt, spend } from "./budget.js";
import { divisors, lcm } from "./integers.js";
import {
  add,
  differ,
  divide,
  HALF,
  isExact,
  isRational,
  multiply,
  negate,
  power,
  subtract,
  type Value,
  ZERO,
} from "./value.js";

/** Divides by `x - root`: the quotient's coefficients, or undefined if something remains. */
function deflate(coefficients: Value[], root: Value): Value[] | undefined {
  spend(coefficients.length);
  const quotient: Value[] = [];
  let carried: Value = ZERO;
  for (const coefficient of coefficients.toReversed()) {
    carried = add(coefficient, multiply(carried, root));
    quotient.unshift(carried);
  }
  return differ(carried, ZERO) ? undefined : quotient.slice(1);
}

function* rationalCandidates(coefficients: Fraction[]): Iterable<Fraction> {
  const scale = coefficients.reduce((common, { d }) => lcm(common, d), 1n);
  const [constant, leading] = [coefficients[0], coefficients.at(-1)].map((end) => (end as Fraction).mul(scale).n) as [
    bigint,
    bigint,
  ];
  if (constant === 0n) yield ZERO;
  const [tops, bottoms] = [constant, leading].map((end) => (end && end < 1_000_000n ? divisors(end) : [1n]));
  for (const bottom of bottoms?.slice(0, 6) ?? []) {
    for (const top of tops?.slice(0, 16) ?? []) yield* [new Fraction(top, bottom), new Fraction(-top, bottom)];
  }
}

/** The roots that can be found exactly, given coefficients from the constant up, the last not zero. */
export function exactRoots(coefficients: Value[]): Value[] {
  const [c, b, a] = coefficients;
  if (!c || !b || !coefficients.every(isExact)) return [];
  if (!a) return [divide(negate(c), b)];
  if (coefficients.length === 3) {
    const middle = divide(multiply(b, HALF.neg()), a);
    const reach = attempt(() => power(subtract(multiply(middle, middle), divide(c, a)), HALF));
    return reach && isExact(reach) ? [add(middle, reach), subtract(middle, reach)] : [];
  }
  for (const root of coefficients.every(isRational) ? rationalCandidates(coefficients) : []) {
    const rest = deflate(coefficients, root);
    if (rest) return [root, ...exactRoots(rest)];
  }
  return [];
}

/** Whether two polynomials in one variable have a root in common, by Euclid's algorithm. */
export function shareRoot(a: Value[], b: Value[]): boolean {
  const leading = b.at(-1);
  if (!leading) return a.length > 1;
  const rest = [...a];
  while (rest.length >= b.length) {
    const [factor, shift] = [divide(rest.at(-1) as Value, leading), rest.length - b.length];
    spend(b.length * 4);
    for (const [at, value] of b.entries())
      rest[shift + at] = subtract(rest[shift + at] as Value, multiply(factor, value));
    rest.pop();
  }
  return shareRoot(b, withoutLeadingZeros(rest));
}

export function withoutLeadingZeros(coefficients: Value[]): Value[] {
  return coefficients.slice(0, coefficients.findLastIndex((value) => differ(value, ZERO)) + 1);
}
