import Fraction from "fraction.js";
import { giveUp, spend } from "./budget.js";
import { bitsOf, bounded, payForBits, wholeRoot } from "./integers.js";
import { addIntervals, around, type Interval, invertInterval, monotone, multiplyIntervals } from "./interval.js";
import { addSurds, asSurd, conjugate, invertSurd, isReal, multiplySurds, type Surd, squareRoot } from "./surd.js";
import { integerTerm, type Term } from "./term.js";

/** A number, in the most exact form that is known. */
export type Value = Fraction | Surd | Interval;

export const ZERO = new Fraction(0n);
export const ONE = new Fraction(1n);
export const HALF = new Fraction(1n, 2n);

export function isRational(value: Value): value is Fraction {
  return value instanceof Fraction;
}

export function isExact(value: Value): value is Fraction | Surd {
  return value instanceof Fraction || value instanceof Map;
}

export function isInteger(value: Value): value is Fraction & { d: 1n } {
  return isRational(value) && value.d === 1n;
}

export function isComplex(value: Value): value is Surd & { complex?: true } {
  return value instanceof Map && !isReal(value);
}

export function integerOf(value: Value): bigint {
  return isInteger(value) ? value.s * value.n : giveUp();
}

function checked(value: Fraction): Fraction {
  bounded(value.n);
  // Reducing a fraction takes time that grows with the square of its size.
  if (bounded(value.d) > 0xffff_ffff_ffff_ffffn) spend(bitsOf(value.d));
  return value;
}

function simplest(value: Surd): Fraction | Surd {
  return value.size === 0 ? ZERO : (value.size === 1 && value.get(1n)) || value;
}

export function boundsOf(value: Value): Interval {
  if (isRational(value)) return Number.isFinite(Number(value.d)) ? around(value.valueOf()) : giveUp();
  if (!(value instanceof Map)) return value;
  return [...value]
    .map(([radicand, part]) => multiplyIntervals(boundsOf(part), around(Math.sqrt(Number(radicand)))))
    .reduce(addIntervals);
}

/** A nearby floating-point number, for judgments that no proof rests on. */
export function estimate(value: Value): number {
  const { low, high } = boundsOf(value);
  return isRational(value) ? value.valueOf() : (low + high) / 2;
}

export function add(a: Value, b: Value): Value {
  if (isRational(a) && isRational(b)) return checked(a.add(b));
  return isExact(a) && isExact(b) ? simplest(addSurds(asSurd(a), asSurd(b))) : addIntervals(boundsOf(a), boundsOf(b));
}

export function multiply(a: Value, b: Value): Value {
  if (isRational(a) && isRational(b)) return checked(a.mul(b));
  if (isExact(a) && isExact(b)) return simplest(multiplySurds(asSurd(a), asSurd(b)));
  return multiplyIntervals(boundsOf(a), boundsOf(b));
}

export function negate(value: Value): Value {
  return isRational(value) ? value.neg() : multiply(ONE.neg(), value);
}

export function subtract(a: Value, b: Value): Value {
  return add(a, negate(b));
}

export function divide(a: Value, b: Value): Value {
  if (isRational(b)) return b.n ? multiply(a, b.inverse()) : giveUp();
  return multiply(a, b instanceof Map ? simplest(invertSurd(b)) : invertInterval(b));
}

/** -1, 0 or 1. Gives up on a complex number, and on bounds that hold zero. */
export function signOf(value: Value): number {
  if (isRational(value)) return value.n ? Number(value.s) : 0;
  const { low, high } = boundsOf(value);
  return low > 0 ? 1 : high < 0 ? -1 : giveUp();
}

/** True only when the two are certainly unequal. */
export function differ(a: Value, b: Value): boolean {
  if (isRational(a) && isRational(b)) return !a.equals(b);
  const gap = subtract(a, b);
  return isExact(gap) ? !isRational(gap) || gap.n !== 0n : gap.low > 0 || gap.high < 0;
}

export function absolute(value: Value): Value {
  if (isComplex(value)) return power(multiply(value, conjugate(value)), HALF);
  if (isExact(value)) return signOf(value) < 0 ? negate(value) : value;
  return { low: Math.max(0, value.low, -value.high), high: Math.max(value.high, -value.low) };
}

function wholePower(base: Value, exponent: bigint): Value {
  if (exponent < 0n) return divide(ONE, wholePower(base, -exponent));
  if (exponent === 0n) return differ(base, ZERO) ? ONE : giveUp();
  if (exponent === 1n) return base;
  payForBits(bitsOf(exponent) * 16);
  const half = wholePower(base, exponent / 2n);
  const square = multiply(half, half);
  return exponent % 2n ? multiply(square, base) : square;
}

/** The principal root, but the real one for an odd root of a negative number. */
function exactRoot(base: Fraction, degree: bigint): Value | undefined {
  const [top, bottom] = [wholeRoot(base.n, degree), wholeRoot(base.d, degree)];
  if (top !== undefined && bottom !== undefined && (base.s > 0n || degree % 2n))
    return new Fraction(base.s * top, bottom);
  return degree === 2n ? squareRoot(base) : undefined;
}

export function power(base: Value, exponent: Value): Value {
  if (isInteger(exponent)) return wholePower(base, integerOf(exponent));
  const root = isRational(base) && isRational(exponent) && exactRoot(base, exponent.d);
  if (root) return wholePower(root, exponent.s * exponent.n);
  return monotone(Math.exp, multiplyIntervals(monotone(Math.log, boundsOf(base)), boundsOf(exponent)));
}

/** A term for an exact value. */
export function termOf(value: Value): Term {
  if (isRational(value))
    return value.d === 1n ? integerTerm(integerOf(value)) : ["/", integerTerm(value.s * value.n), String(value.d)];
  if (!(value instanceof Map)) return giveUp();
  return [
    "+",
    ...[...value].map(([radicand, part]): Term => ["*", termOf(part), ["^", integerTerm(radicand), ["/", "1", "2"]]]),
  ];
}
