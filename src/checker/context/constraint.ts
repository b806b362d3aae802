import { isAlgebraic } from "../math/polynomial.js";
import { isConstant, vanishes } from "../math/solve.js";
import { difference, sameTerm, somePart } from "../math/term.js";
import { differ, ZERO } from "../math/value.js";
import type { Reading } from "../reading/item.js";
import {
  areLinked,
  type Equation,
  earlierThan,
  followsBySubstitution,
  followsFrom,
  isValue,
  laterThan,
  solutionsOf,
} from "./equations.js";

const LOOKAHEAD = 4;
const MOST_PAIRED = 6;
/** These stand for roots of unity, whose equations are seldom written out. */
const ROOTS_OF_UNITY = ["omega", "zeta"];

/** A factoring that has one root right holds at that root as `0 = 0`, which links it to nothing. */
function isTelling(other: Equation, { left }: Equation): boolean {
  const points = other.variables.size === 1 ? solutionsOf(other) : [];
  return points.length === 0 || !points.every((values) => vanishes(left, values));
}

function comesFromOthers(reading: Reading, equation: Equation): boolean {
  const known = earlierThan(reading, equation).filter((other) => isTelling(other, equation));
  if (known.some((other) => areLinked(other, equation))) return true;
  // An equation that cannot be solved here may be what makes this one true.
  const isObscure = (other: Equation): boolean =>
    other.variables.isSubsetOf(equation.variables) && solutionsOf(other).length === 0 && !isAlgebraic(other.zero);
  // Sides that differ by a constant, under a root or not, are equal nowhere.
  if (isConstant(equation.zero) || isConstant(difference(["^", equation.left, "2"], ["^", equation.right, "2"])))
    return false;
  if (known.some(isObscure) || ROOTS_OF_UNITY.some((name) => equation.variables.has(name))) return true;
  const recent = known.slice(0, MOST_PAIRED);
  if (recent.some((a, at) => recent.slice(at + 1).some((b) => followsFrom([a, b], equation)))) return true;
  return followsBySubstitution(known, [], equation);
}

function isSolvedLater(reading: Reading, equation: Equation): boolean {
  const restates = ({ zero }: Equation): boolean =>
    [equation.left, equation.right].every((side) => somePart(zero, (part) => sameTerm(part, side)));
  // A wrong coefficient makes a rewrite hold at zero, where many unrelated equations hold too.
  const roots = solutionsOf(equation).flatMap((values) => [...values.values()]);
  const holdsOnlyAtZero = roots.length > 0 && !roots.some((root) => differ(root, ZERO));
  return laterThan(reading, equation, LOOKAHEAD).some((other) => {
    if (holdsOnlyAtZero && other.right !== "0") return false;
    if (restates(other) || !(isTelling(other, equation) || (isValue(other) && other.right === "0"))) return false;
    return followsFrom([equation], other) || (isValue(other) && followsFrom([other], equation));
  });
}

/** Whether the working treats an equality as an equation, true for some values only, and not as a rewrite. */
export function isConstraint(reading: Reading, equation: Equation): boolean {
  return comesFromOthers(reading, equation) || isSolvedLater(reading, equation);
}
