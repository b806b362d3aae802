import Fraction from "fraction.js";
import { attempt, spend } from "./budget.js";
import { evaluate, type Values } from "./evaluate.js";
import { expand, factorsOf, type Polynomial } from "./polynomial.js";
import { exactRoots, shareRoot, withoutLeadingZeros } from "./roots.js";
import { difference, substitute, type Term, variablesOf } from "./term.js";
import { differ, divide, isExact, ONE, termOf, type Value, ZERO } from "./value.js";

/** Numbers with no special relation to each other, so that what holds at them very likely always holds. */
const GENERIC = [113, 229, 167, 311, 139, 283, 197, 353, 251, 331, 179, 271];
const MAX_UNKNOWNS = 8;

/** Gives the nth free variable its value. */
export type Sampler = (nth: number) => Value;

export const generic: Sampler = (nth) =>
  new Fraction((GENERIC[nth % GENERIC.length] as number) + 300 * Math.floor(nth / GENERIC.length));
/** Far apart, so that no sum or difference of them is a number that the text would hold by chance. */
const scattered: Sampler = (nth) => new Fraction(127 + 197 * nth + 37 * nth * nth);
/** For terms that are defined only near zero. */
export const fractional: Sampler = (nth) => divide(ONE, generic(nth));
/** Easy for a reader to check by hand. */
export const smallFrom =
  (first: number): Sampler =>
  (nth) =>
    new Fraction(first + nth);

export function sample(names: Iterable<string>, sampler: Sampler): Map<string, Value> {
  return new Map([...names].sort().map((name, nth) => [name, sampler(nth)]));
}

/** The coefficients of the powers of one variable, as terms; undefined if it is also inside a root or the like. */
function collect(polynomial: Polynomial, name: string): Term[] | undefined {
  const key = JSON.stringify(name);
  const powers: Term[][] = [];
  for (const [monomial, coefficient] of polynomial) {
    spend(4);
    const factors = factorsOf(monomial);
    const others = factors.filter((factor) => factor !== key);
    if (others.some((factor) => factor.includes(key))) return undefined;
    while (powers.length <= factors.length - others.length) powers.push([]);
    powers[factors.length - others.length]?.push([
      "*",
      termOf(coefficient),
      ...others.map((factor) => JSON.parse(factor)),
    ]);
  }
  return powers.map((terms) => ["+", "0", ...terms]);
}

function coefficientsIn(polynomial: Polynomial, name: string, values: Values): Value[] {
  return withoutLeadingZeros(collect(polynomial, name)?.map((term) => evaluate(term, values)) ?? []);
}

/** Whether two terms have a common factor, and so are zero together even where no root can be written down. */
export function shareFactor(a: Term, b: Term): boolean {
  const values = sample(variablesOf(b, variablesOf(a)), generic);
  const [first, second] = [expand(a).top, expand(b).top];
  return [...variablesOf(a)].some((name) => {
    const [p, q] = [first, second].map((polynomial) => coefficientsIn(polynomial, name, values)) as [Value[], Value[]];
    return p.length > 3 && q.length > 1 && shareRoot(p.slice(p.findIndex((value) => differ(value, ZERO))), q);
  });
}

/** Whether a term is zero, as far as can be told; undefined where it has no value. */
export function vanishes(term: Term, values: Values): boolean | undefined {
  return attempt(() => !differ(evaluate(term, values), ZERO));
}

function* solveOne(zero: Term, names: string[], sampler: Sampler): Iterable<Values> {
  const { top } = expand(zero);
  if (top.size === 0) yield sample(names, sampler);
  for (const name of variablesOf(zero)) {
    const values = sample(
      names.filter((other) => other !== name),
      sampler,
    );
    for (const root of attempt(() => exactRoots(coefficientsIn(top, name, values))) ?? []) {
      // A zero among several variables makes unrelated equations hold together.
      if (differ(root, ZERO) || variablesOf(zero).size === 1) yield new Map(values).set(name, root);
    }
  }
}

/** The ways to write one of an equation's variables in terms of the others. */
function isolate(zero: Term): [string, Term][] {
  const { top } = expand(zero);
  const names = [...variablesOf(zero)];
  for (const name of names) {
    const powers = collect(top, name);
    if (powers?.length === 2) return [[name, ["/", ["-", powers[0] as Term], powers[1] as Term]]];
    if (powers && names.length === 1)
      return exactRoots(powers.map((term) => evaluate(term))).map((root) => [name, termOf(root)]);
  }
  return [];
}

function* solveAll(zeros: Term[], names: string[], sampler: Sampler): Iterable<Values> {
  if (zeros.length === 1) return yield* solveOne(zeros[0] as Term, names, sampler);
  for (const zero of zeros) {
    const rest = zeros.filter((other) => other !== zero);
    if (expand(zero).top.size === 0) return yield* solveAll(rest, names, sampler);
    const ways = isolate(zero);
    for (const [name, term] of ways) {
      const reduced = rest.map((other) => substitute(other, new Map([[name, term]])));
      for (const values of solveAll(
        reduced,
        names.filter((other) => other !== name),
        sampler,
      )) {
        const value = attempt(() => evaluate(term, values));
        if (value) yield new Map(values).set(name, value);
      }
    }
    if (ways.length) return;
  }
}

/** Some exact points at which all these terms are zero. They also give a value to each of `others`. */
export function solutions(zeros: Term[], others: Iterable<string> = [], sampler?: Sampler): Values[] {
  if (!sampler) {
    // At large values a square root may be out of reach.
    const found = solutions(zeros, others, scattered);
    return found.length || variablesOf(["+", ...zeros]).size === 1 ? found : solutions(zeros, others, smallFrom(5));
  }
  const names = [...variablesOf(["+", ...zeros], new Set(others))];
  if (names.length > MAX_UNKNOWNS) return [];
  const found = attempt(() => [...solveAll([...new Set(zeros)], names, sampler)]) ?? [];
  return found.filter((values) => [...values.values()].every(isExact) && zeros.every((zero) => vanishes(zero, values)));
}

/** Whether one of three terms is a sum of multiples of the others, by a determinant of their values. */
export function areDependent(terms: [Term, Term, Term]): boolean {
  const names = variablesOf(["+", ...terms]);
  const dependent = attempt(() => {
    const rows = [0, 3, 7]
      .map((shift) => sample(names, (nth) => generic(nth + shift)))
      .map((values) => terms.map((term) => termOf(evaluate(term, values))));
    const diagonal = (column: number, step: number): Term => [
      "*",
      ...rows.map((row, at) => row[(column + step * at) % 3] as Term),
    ];
    return vanishes(
      ["+", ...[0, 1, 2].map((column) => difference(diagonal(column, 1), diagonal(column, 2)))],
      new Map(),
    );
  });
  return dependent === true;
}

/** Whether a term has one value, whatever its variables are. */
export function isConstant(term: Term): boolean {
  const [a, b] = [smallFrom(3), (nth: number) => new Fraction(7 + 3 * nth * nth + nth)].map((sampler) =>
    attempt(() => evaluate(term, sample(variablesOf(term), sampler))),
  );
  return a !== undefined && b !== undefined && !differ(a, b);
}
