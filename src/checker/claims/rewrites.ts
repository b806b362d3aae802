import {
  areLinked,
  type Equation,
  earlierThan,
  equationsIn,
  followsBySubstitution,
  followsFrom,
  isIdentity,
  isValue,
  isWithin,
  laterThan,
  solutionsOf,
} from "../context/equations.js";
import { linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { isAlgebraic } from "../math/polynomial.js";
import { sample, smallFrom, vanishes } from "../math/solve.js";
import { isVariable, sameTerm, somePart, variablesOf } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isDenied, isSupposed, leadIn } from "../reading/stance.js";
import type { Claim, Refutation } from "./claim.js";
import { areEqual, nearlyAgree, refuteIdentity } from "./identity.js";

const CALLS_IT_A_REWRITE =
  /factor(?:s|ed|iz\w+|is\w+)? (?:as|into|it|this|out)|\bidentity|partial fraction|expansion of|can be (?:factored|expanded)|complet\w+ the square/i;
const SETS_UP =
  /\b(?:let(?!['’]s| us)|equat\w+|set|setting|solv\w+|must|need|want|condition|given|such that|satisf\w+|when|if|where|require\w*|equal|both sides|theorem|similar)\b/i;

function vanishesAtZero({ zero, variables }: Equation): boolean {
  return variables.size === 1 && vanishes(zero, sample(variables, smallFrom(0))) === true;
}

/** Whether the working treats the equality as an equation: it comes from others, or is solved. */
function isConstraint(reading: Reading, equation: Equation): boolean {
  const known = earlierThan(reading, equation);
  const restates = ({ zero }: Equation): boolean =>
    [equation.left, equation.right].every((side) => somePart(zero, (part) => sameTerm(part, side)));
  // Both sides of `3x + 4x = 8x` are zero at zero, which links it to nothing.
  const isTelling = (other: Equation): boolean =>
    isValue(other) || !(vanishesAtZero(other) && vanishesAtZero(equation));
  if (known.some((other) => isTelling(other) && areLinked(other, equation))) return true;
  // An equation that cannot be solved here may be what makes the rewrite true.
  const isObscure = (other: Equation): boolean =>
    isWithin(other.variables, equation.variables) && solutionsOf(other).length === 0 && !isAlgebraic(other.zero);
  if (known.some(isObscure) || equation.variables.has("omega") || equation.variables.has("zeta")) return true;
  const solves = (other: Equation): boolean =>
    followsFrom([equation], other) || (isValue(other) && followsFrom([other], equation));
  if (laterThan(reading, equation, 4).some((other) => !restates(other) && isTelling(other) && solves(other)))
    return true;
  const recent = known.filter(isTelling).slice(0, 6);
  if (recent.some((a, at) => recent.slice(at + 1).some((b) => followsFrom([a, b], equation)))) return true;
  return followsBySubstitution(known, [], equation);
}

/** Whether the line's own shape shows an expression being worked on. */
function isInWorking(reading: Reading, equation: Equation): boolean {
  const { line, from, left } = equation;
  const links = equationsIn(line).filter((other) => other.to === other.from + 1 && other !== equation);
  if (from > 0 && links.some(isIdentity)) return true;
  const above = linesOf(reading)[line.order - 1];
  const last = above && equationsIn(above).findLast((other) => other.to === other.from + 1);
  return (
    from === 0 &&
    areEqual(above?.terms.at(-1), left) &&
    (above?.terms.length === 1 || (last !== undefined && isIdentity(last)))
  );
}

function refute(reading: Reading, equation: Equation): Refutation | undefined {
  const { line, left, right, from } = equation;
  const refutation = isIdentity(equation) ? undefined : refuteIdentity(left, right);
  if (!refutation) return undefined;
  const words =
    from > 0 ? (line.gap.split(/\. (?=[A-Z])/).at(-1) as string) : leadIn(line.passage, line.formula).slice(-120);
  const [a, b] = [variablesOf(left), variablesOf(right)];
  const sameVariables = a.size === b.size;
  const isNear = attempt(() => nearlyAgree(left, right)) === true;
  const isNamed = from > 0 && !/\blet\b/i.test(words);
  const looksIt = isInWorking(reading, equation)
    ? sameVariables || isNear
    : sameVariables &&
      (CALLS_IT_A_REWRITE.test(words)
        ? isNear || !SETS_UP.test(words)
        : isNear
          ? isNamed || !SETS_UP.test(words)
          : isNamed && !SETS_UP.test(words));
  if (!looksIt || isSupposed(line.passage, line.formula) || isDenied(reading, line.passage, line.formula))
    return undefined;
  return isConstraint(reading, equation) ? undefined : refutation;
}

/** Expanding, factoring and simplifying: equalities that are meant for every value of their variables. */
export function* rewrites(reading: Reading): Iterable<Claim> {
  for (const line of linesOf(reading)) {
    if (line.passage.step === 0) continue;
    for (const equation of equationsIn(line)) {
      const { left, right, from, to, start, end } = equation;
      if (to !== from + 1 || isVariable(left) || line.formula.sides[to]?.lower) continue;
      const [a, b] = [variablesOf(left), variablesOf(right)];
      if (b.size === 0 || !isWithin(b, a)) continue;
      yield { step: line.passage.step, start, end, refutation: attempt(() => refute(reading, equation)) };
    }
  }
}
