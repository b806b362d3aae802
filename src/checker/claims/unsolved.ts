import type { Equation } from "../context/equations.js";
import { isAlgebraic } from "../math/polynomial.js";
import { showTerm } from "../math/show.js";
import { solutions } from "../math/solve.js";
import {
  difference,
  isClosed,
  loneNumeral,
  mapParts,
  operatorOf,
  sameTerm,
  somePart,
  type Term,
  uses,
  variablesOf,
} from "../math/term.js";
import { onGrounds, quote, type Refutation } from "./claim.js";
import { clearlyDiffer, doesNotFollow } from "./counterexample.js";
import { areEqual, looksMultipliedOut, refuteIdentity } from "./identity.js";

/** Where one side was squared, the other must be its square too. */
function squaresOneSide(premise: Equation, conclusion: Equation): Refutation | undefined {
  const [left, right] = [premise.left, premise.right].map((side): Term => ["^", side, "2"]) as [Term, Term];
  const [isLeft, isRight] = [areEqual(left, conclusion.left), areEqual(right, conclusion.right)];
  if (isLeft === isRight || premise.right === "0" || premise.right === "1") return undefined;
  const [was, is] = isLeft ? [right, conclusion.right] : [left, conclusion.left];
  const refutation = refuteIdentity(was, is, ["the square of the other", "its new side"]);
  return refutation && onGrounds(`One side of ${quote(premise.line.passage, premise)} was squared, yet`, refutation);
}

/** Where one side stays as it was, the other must keep its value. */
function changesOneSide(premise: Equation, conclusion: Equation): Refutation | undefined {
  const [kept, changed] = areEqual(premise.left, conclusion.left)
    ? (["left", "right"] as const)
    : (["right", "left"] as const);
  if (
    !areEqual(premise[kept], conclusion[kept]) ||
    (isClosed(premise[changed]) && loneNumeral(premise[changed]) && sameTerm(premise[kept], conclusion[kept])) ||
    (/^[01]$/.test(loneNumeral(premise[kept]) ?? "") && !looksMultipliedOut(premise[changed], conclusion[changed]))
  )
    return undefined;
  if (uses(conclusion[kept], "abs") !== uses(premise[kept], "abs")) return undefined;
  const refutation = refuteIdentity(premise[changed], conclusion[changed], ["the old one", "the new one"]);
  return (
    refutation &&
    onGrounds(`Only the ${changed} side of ${quote(premise.line.passage, premise)} was rewritten, yet`, refutation)
  );
}

/** A name may not start with a digit, as `2^x` does. */
function nameOf(part: Term): string {
  return showTerm(part, /^\d/.test(showTerm(part)));
}

/** The equation with one part of it, such as `cos x`, taken as its unknown. */
function solvedFor(part: Term, equation: Equation): Equation {
  const rename = (side: Term): Term => mapParts(side, (other) => (sameTerm(other, part) ? nameOf(part) : other));
  const [left, right] = [rename(equation.left), rename(equation.right)];
  const zero = difference(left, right);
  return { ...equation, left, right, zero, variables: variablesOf(zero) };
}

/** Where the variables stand only inside one part, no identity can be at work, and that part can be solved for. */
function losesEveryValue(premise: Equation, conclusion: Equation): Refutation | undefined {
  let pair: [Equation, Equation] | undefined;
  somePart(conclusion.zero, (part) => {
    if (!/^(?:sin|cos|ln|log|\^)$/.test(operatorOf(part) ?? "") || isClosed(part)) return false;
    const [before, after] = [solvedFor(part, premise), solvedFor(part, conclusion)];
    if ([before, after].every(({ variables }) => variables.size === 1 && variables.has(nameOf(part))))
      pair = [before, after];
    return pair !== undefined;
  });
  if (!pair || pair.some(({ zero }) => !isAlgebraic(zero))) return undefined;
  const [before, after] = pair;
  const points = solutions([before.zero]);
  return points.every((values) => clearlyDiffer(after.left, after.right, values, before.zero))
    ? doesNotFollow(before, after)
    : undefined;
}

/** Tests a step from an equation whose solutions cannot be written down. */
export function refuteWithoutSolving(premise: Equation, conclusion: Equation): Refutation | undefined {
  if (/\bsquar/i.test(conclusion.line.gap)) return squaresOneSide(premise, conclusion);
  return changesOneSide(premise, conclusion) ?? losesEveryValue(premise, conclusion);
}
