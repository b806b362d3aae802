import Fraction from "fraction.js";
import { evaluate, pointOf } from "../math/evaluate.js";
import { degreeOf, expand, isPolynomial } from "../math/polynomial.js";
import { showValues } from "../math/show.js";
import { generic, type Sampler, sample, smallFrom, vanishes } from "../math/solve.js";
import {
  difference,
  isClosed,
  operandsOf,
  operatorOf,
  sameTerm,
  somePart,
  type Term,
  uses,
  variablesOf,
} from "../math/term.js";
import { differ, isComplex, negate } from "../math/value.js";
import type { Refutation, SideNames } from "./claim.js";
import { clearlyDiffer, showSides } from "./counterexample.js";

/** A rewrite with roots or powers may be meant for only part of the number line, or for even numbers alone. */
const REGIONS: Sampler[] = [
  smallFrom(3),
  smallFrom(4),
  (nth) => new Fraction(11 - 2 * nth),
  (nth) => new Fraction(1, 3 + nth),
  (nth) => new Fraction(1, 9 - (nth % 8)),
  (nth) => new Fraction(1000 + 7 * nth),
  (nth) => negate(generic(nth)),
  (nth) => (nth % 2 ? generic(nth) : negate(generic(nth))),
  (nth) => (nth % 2 ? negate(generic(nth)) : generic(nth)),
];

function dependsOnRegion(term: Term): boolean {
  const isRoot = (part: Term): boolean => operatorOf(part) === "^" && !isClosed(part) && typeof part[2] !== "string";
  return (
    uses(term, "factorial", "abs", "ln", "log", "asin", "acos", "atan") ||
    somePart(term, (part) => isRoot(part) || (operatorOf(part) === "^" && !isClosed(part[2] as Term)))
  );
}

function barsIn(term: Term): number {
  if (isClosed(term)) return 0;
  return operandsOf(term).reduce((count: number, part) => count + barsIn(part), Number(operatorOf(term) === "abs"));
}

function isRootOfSquare(term: Term): boolean {
  return operatorOf(term) === "^" && operatorOf(term[1] as Term) === "^" && sameTerm(term[2], ["/", "1", "2"]);
}

/** A point at which two sides differ, provided that they differ wherever they were tried. */
export function refuteIdentity(left: Term, right: Term, sideNames?: SideNames): Refutation | undefined {
  const zero = difference(left, right);
  const names = variablesOf(zero);
  const piecewise = (part: Term): boolean =>
    (/^(?:floor|ceil|min|max|mod|gcd|lcm)$/.test(operatorOf(part) ?? "") || isRootOfSquare(part)) && !isClosed(part);
  // Bars that are dropped or added show that only part of the number line is meant.
  if (somePart(zero, piecewise) || barsIn(left) !== barsIn(right)) return undefined;
  const tried = (dependsOnRegion(zero) ? REGIONS : [generic]).map((sampler) => sample(names, sampler));
  const defined = tried.filter((values) => vanishes(zero, values) !== undefined);
  if (defined.length === 0 || !defined.every((values) => clearlyDiffer(left, right, values, left))) return undefined;
  const values = [...[2, 1, 3].map((first) => sample(names, smallFrom(first))), ...defined].find(
    (point) =>
      clearlyDiffer(left, right, point, left) &&
      ![left, right].some((side) => isComplex(evaluate(side, point)) && !uses(zero, "i")),
  );
  return (
    values && {
      proof: { claim: ["=", left, right], at: pointOf(values) },
      why: `${values.size ? `At ${showValues(values)}` : "Here"} ${showSides(left, right, values, sideNames)}.`,
    }
  );
}

/** Whether two sides multiply out to much the same, as a slip's do and an equation's seldom do. */
export function nearlyAgree(left: Term, right: Term): boolean {
  const [outer, inner] = [operandsOf(left), operandsOf(right)];
  if (
    /^[\^/]$/.test(operatorOf(left) ?? "") &&
    operatorOf(left) === operatorOf(right) &&
    sameTerm(outer[1], inner[1])
  ) {
    return nearlyAgree(outer[0] as Term, inner[0] as Term);
  }
  const [a, b] = [expand(left), expand(right)];
  if (!isPolynomial(a) || !isPolynomial(b)) return false;
  const agreeing = [...a.top].filter(
    ([monomial, value]) => b.top.has(monomial) && !differ(value, b.top.get(monomial) ?? value),
  );
  return agreeing.some(([monomial]) => monomial !== "") && agreeing.length * 2 >= Math.min(a.top.size, b.top.size);
}

/** `(x + 2)(x + 7)` and `x^2 + 14x + 9`, either way round: brackets on one side, and the same highest terms. */
export function looksMultipliedOut(left: Term, right: Term): boolean {
  const [product, other] = [left, right].filter((side) => /^[-*^]$/.test(operatorOf(side) ?? "") && uses(side, "+"));
  if (!product || other) return false;
  return degreeOf(difference(left, right)) < degreeOf(product);
}

export function areEqual(a: Term | undefined, b: Term): boolean {
  return a !== undefined && vanishes(difference(a, b), sample(variablesOf(b, variablesOf(a)), generic)) === true;
}

export function haveSameVariables(a: Term, b: Term): boolean {
  const [first, second] = [variablesOf(a), variablesOf(b)];
  return first.size === second.size && first.isSubsetOf(second);
}
