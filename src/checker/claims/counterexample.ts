import type { Equation } from "../context/equations.js";
import { attempt } from "../math/budget.js";
import { decide, evaluate, pointOf, type Values } from "../math/evaluate.js";
import { show, showValues } from "../math/show.js";
import { smallFrom, solutions, vanishes } from "../math/solve.js";
import { difference, isNumeral, loneNumeral, type Statement, somePart, type Term } from "../math/term.js";
import { absolute, differ, estimate, isRational, ZERO } from "../math/value.js";
import type { Refutation } from "./claim.js";
import { hasDecimals, looseness } from "./rounding.js";

/** Whether two sides differ at a point by more than the rounding of decimals that `source` does not have. */
export function clearlyDiffer(left: Term, right: Term, values: Values, source: Term): boolean {
  const zero = difference(left, right);
  const isNew = (numeral: string): boolean =>
    numeral.includes(".") && !somePart(source, (part) => isNumeral(part) && part === numeral);
  const differs = attempt(() => {
    const gap = evaluate(zero, values);
    if (!hasDecimals(zero) || !differ(gap, ZERO)) return differ(gap, ZERO);
    // A final number may be cut short; others are rounded.
    return estimate(absolute(gap)) > looseness(zero, isNew, values) * (loneNumeral(right)?.includes(".") ? 1 : 0.51);
  });
  return differs === true;
}

/** `the left side is 25 and the right 22` */
export function showSides(left: Term, right: Term, values: Values): string {
  const [a, b] = [left, right].map((side) => show(evaluate(side, values), hasDecimals(["+", left, right])));
  return `the left side is ${a} and the right ${b}`;
}

export function quote({ line, start, end }: Equation): string {
  return line.passage.text.slice(start, end).replace(/\s+/g, " ");
}

/** The plainest point at which the premise holds and the conclusion does not. */
export function doesNotFollow(premise: Equation, { left, right, zero, variables }: Equation): Refutation | undefined {
  const zeros = [premise.zero];
  const given: Statement = ["=", premise.left, premise.right];
  const witnesses = [smallFrom(1), smallFrom(2), undefined]
    .flatMap((sampler) => solutions(zeros, variables, sampler))
    .filter((values) => vanishes(zero, values) === false && attempt(() => decide(given, values)));
  const values = witnesses.find((point) => [...point.values()].every(isRational)) ?? witnesses[0];
  return (
    values && {
      proof: { given: [given], claim: ["=", left, right], at: pointOf(values) },
      why: `It does not follow from ${quote(premise)}, which holds at ${showValues(values)}: there ${showSides(left, right, values)}.`,
    }
  );
}
