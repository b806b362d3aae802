import Fraction from "fraction.js";
import { giveUp } from "./budget.js";
import { binomial, divisors, factorial, gcd, lcm, magnitude, primeFactors } from "./integers.js";
import { around, monotone, wave } from "./interval.js";
import {
  absolute,
  add,
  boundsOf,
  divide,
  integerOf,
  isRational,
  multiply,
  negate,
  power,
  signOf,
  subtract,
  type Value,
} from "./value.js";

type Unary = (value: Value) => Value;
type Binary = (a: Value, b: Value) => Value;

const PI = around(Math.PI);

function floor(value: Value): Value {
  if (isRational(value)) return value.floor();
  const { low, high } = boundsOf(value);
  return Math.floor(low) === Math.floor(high) ? new Fraction(BigInt(Math.floor(low))) : giveUp();
}

function totient(n: bigint): bigint {
  return [...new Set(primeFactors(n))].map(BigInt).reduce((count, prime) => (count / prime) * (prime - 1n), n);
}

function onIntegers(apply: (...operands: bigint[]) => bigint): (...operands: Value[]) => Value {
  return (...operands) => new Fraction(apply(...operands.map(integerOf)));
}

function onBounds(lift: typeof monotone, apply: (x: number) => number): Unary {
  return (value) => lift(apply, boundsOf(value));
}

/** Stored proofs use these names, so an operator may be added here but never changed or removed. */
export const CONSTANTS = new Map<string, Value>([
  ["pi", PI],
  ["e", around(Math.E)],
  ["i", new Map([[-1n, new Fraction(1n)]])],
]);

export const UNARY = new Map<string, Unary>([
  ["-", negate],
  ["percent", (value) => divide(value, new Fraction(100n))],
  ["degrees", (value) => multiply(value, divide(PI, new Fraction(180n)))],
  ["abs", absolute],
  ["floor", floor],
  ["ceil", (value) => negate(floor(negate(value)))],
  ["factorial", onIntegers(factorial)],
  ["totient", onIntegers(totient)],
  ["divisor-count", onIntegers((n) => BigInt(divisors(n).length))],
  ["digit-sum", onIntegers((n) => [...String(magnitude(n))].reduce((sum, digit) => sum + BigInt(digit), 0n))],
  ["sin", onBounds(wave, Math.sin)],
  ["cos", onBounds(wave, Math.cos)],
  ["asin", onBounds(monotone, Math.asin)],
  ["acos", onBounds(monotone, Math.acos)],
  ["atan", onBounds(monotone, Math.atan)],
  ["log", onBounds(monotone, Math.log10)],
  ["ln", onBounds(monotone, Math.log)],
]);

export const BINARY = new Map<string, Binary>([
  ["/", divide],
  ["^", power],
  ["mixed", add],
  ["binomial", onIntegers(binomial)],
]);

/** These take one operand or more, from left to right. */
export const FOLDED = new Map<string, Binary>([
  ["+", add],
  ["*", multiply],
  ["gcd", onIntegers(gcd)],
  ["lcm", onIntegers(lcm)],
  ["min", (a, b) => (signOf(subtract(a, b)) > 0 ? b : a)],
  ["max", (a, b) => (signOf(subtract(a, b)) < 0 ? b : a)],
]);
