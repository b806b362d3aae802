import type { Equation } from "../context/equations.js";
import { attempt } from "../math/budget.js";
import { decide, evaluate, pointOf, type Values } from "../math/evaluate.js";
import { show, showValues } from "../math/show.js";
import { smallFrom, solutions, vanishes } from "../math/solve.js";
import { difference, isNumeral, loneNumeral, type Statement, somePart, type Term, uses } from "../math/term.js";
import { absolute, differ, estimate, isRational, ZERO } from "../math/value.js";
import { LEFT_AND_RIGHT, quote, type Refutation } from "./claim.js";
import { withOtherLogarithms } from "./logarithms.js";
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
  if (!differs || !uses(zero, "log")) return differs === true;
  return withOtherLogarithms(zero).every((reading) => vanishes(reading, values) === false);
}

/** `the left side is 25 and the right 22` */
export function showSides(left: Term, right: Term, values: Values, [first, second] = LEFT_AND_RIGHT): string {
  const [a, b] = [left, right].map((side) => show(evaluate(side, values), hasDecimals(["+", left, right])));
  return `${first} is ${a} and ${second} ${b}`;
}

/** Values that are said to solve an equation, and do not. */
export function doesNotSolve(equation: Equation, values: Values, isDecimal = false): Refutation {
  const { left, right, line } = equation;
  const lower = line.formula.sides[equation.to]?.lower;
  if (lower) {
    const [plus, minus] = [right, lower].map((side) => show(evaluate(side, values)));
    return {
      proof: { claim: ["=", equation.zero, "0"], at: pointOf(values) },
      why: `${quote(line.passage, equation)} gives ${plus} and ${minus}, not ${showValues(values)}.`,
    };
  }
  const verb = values.size > 1 ? "do" : "does";
  return {
    proof: { claim: ["=", left, right], at: pointOf(values) },
    why: `${showValues(values, isDecimal)} ${verb} not solve ${quote(line.passage, equation)}: ${showSides(left, right, values)}.`,
  };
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
      why: `It does not follow from ${quote(premise.line.passage, premise)}, which holds at ${showValues(values, hasDecimals(premise.zero))}: there ${showSides(left, right, values)}.`,
    }
  );
}
