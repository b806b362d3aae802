import { LISTS } from "../context/cues.js";
import {
  areLinked,
  type Equation,
  earlierThan,
  equationsIn,
  followsBySubstitution,
  followsFrom,
  hasBothSigns,
  isIdentity,
  isValue,
  laterThan,
  solutionsOf,
} from "../context/equations.js";
import { linesOf } from "../context/lines.js";
import { premiseOf } from "../context/premise.js";
import { isModular } from "../context/setting.js";
import { attempt, giveUp } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import { isAlgebraic, isLinear } from "../math/polynomial.js";
import { areDependent, isConstant, sample, smallFrom, solutions, vanishes } from "../math/solve.js";
import { isClosed, isVariable, sameTerm, somePart, type Term, uses } from "../math/term.js";
import { termOf } from "../math/value.js";
import type { Reading } from "../reading/item.js";
import type { Claim, Refutation } from "./claim.js";
import { compare } from "./comparison.js";
import { clearlyDiffer, doesNotFollow, doesNotSolve } from "./counterexample.js";
import { areEqual } from "./identity.js";
import { joinSides, type ReadSide } from "./link.js";
import { mendOneNumber } from "./mend.js";
import { hasDecimals } from "./rounding.js";
import { refuteWithoutSolving } from "./unsolved.js";

function hasOtherSource(reading: Reading, premise: Equation, conclusion: Equation): boolean {
  const standsAlone = premise.line.terms.length === 2 && !LISTS.test(premise.line.gap.toLowerCase());
  if (conclusion.line.gap === "⇒" && standsAlone && premise.variables.size === 1 && !isValue(conclusion)) return false;
  const known = [...equationsIn(premise.line), ...earlierThan(reading, conclusion)].filter(
    (other) => other !== premise && !isIdentity(other),
  );
  if (known.some((other) => other.line !== premise.line && areEqual(other.zero, conclusion.zero) && !isValue(other)))
    return true;
  // The first of two listed equations may be the one meant, and beyond solving.
  const sibling = LISTS.test(premise.line.gap)
    ? known.find(({ line }) => line.order === premise.line.order - 1)
    : undefined;
  if (sibling && !isAlgebraic(sibling.zero) && conclusion.variables.isSubsetOf(sibling.variables)) return true;
  const isPartial = areLinked(premise, conclusion);
  if (
    known.some(
      (other) =>
        (!isValue(other) || isValue(conclusion)) &&
        areLinked(other, conclusion) &&
        !(isPartial && areLinked(other, premise)),
    )
  )
    return true;
  if (premise.variables.size === 1 || isPartial) return false;
  if (
    known
      .slice(0, 12)
      .filter((other) => other.variables.isSubsetOf(premise.variables))
      .some(
        (other) =>
          followsFrom([other, premise], conclusion) ||
          (!isLinear(premise.zero) &&
            !areLinked(other, premise) &&
            areDependent([other.zero, premise.zero, conclusion.zero])),
      )
  )
    return true;
  const holds = (equation: Equation, side: Term): boolean => somePart(equation.zero, (part) => sameTerm(part, side));
  const wasReplaced = ({ left, line }: Equation): boolean =>
    line !== premise.line &&
    typeof left !== "string" &&
    !isClosed(left) &&
    holds(premise, left) &&
    !holds(conclusion, left) &&
    !sameTerm(left, premise.left);
  if (known.some((other) => wasReplaced(other) && solutions([other.zero, premise.zero]).length === 0)) return true;
  if (followsBySubstitution(known, [premise], conclusion)) return true;
  // If the working goes on to a solution of both, the two were a system.
  const later = laterThan(reading, conclusion).filter(isValue);
  const found = solutions([premise.zero, conclusion.zero]);
  return found.some((values) =>
    later.some((value) => value.variables.isSubsetOf(premise.variables) && vanishes(value.zero, values)),
  );
}

function wrongRoot(reading: Reading, premise: Equation, conclusion: Equation): Refutation | undefined {
  // One `±` after another is a restatement, which has the better words for it.
  if (hasBothSigns(premise) && hasBothSigns(conclusion)) return undefined;
  const { passage, formula } = conclusion.line;
  const side = formula.sides[conclusion.to] as ReadSide;
  const values = sample(premise.variables, smallFrom(1)).set(conclusion.left as string, evaluate(conclusion.right));
  const roots = solutionsOf(premise).map((point) => termOf(point.get(conclusion.left as string) ?? giveUp()));
  // Against each true root the value gets the same benefit of rounding, units and the like as any result.
  const against = roots.map((root) =>
    compare(
      joinSides(reading, passage, formula, { ...side, term: root, lower: undefined, units: [] }, side),
      root,
      conclusion.right,
    ),
  );
  if (!against.every(Boolean) || vanishes(premise.zero, values) !== false) return undefined;
  return {
    ...doesNotSolve(premise, values, hasDecimals(conclusion.right)),
    repair: roots.length === 1 ? against[0]?.repair : undefined,
  };
}

function refute(reading: Reading, premise: Equation, conclusion: Equation): Refutation | undefined {
  const { left, right, zero } = conclusion;
  const points = solutionsOf(premise);
  const lost = points.filter((values) => clearlyDiffer(left, right, values, premise.zero));
  // Keeping only some roots is choosing a case. Losing one and gaining another is a slip.
  const trades =
    lost.length > 0 &&
    !isValue(conclusion) &&
    !hasDecimals(zero) &&
    solutionsOf(conclusion).some((values) => vanishes(premise.zero, values) === false);
  if (!trades && (lost.length < points.length || areLinked(premise, conclusion))) return undefined;
  if (
    (isConstant(premise.zero) && !isValue(conclusion)) ||
    isIdentity(conclusion) ||
    isModular(conclusion.line.passage, conclusion) ||
    hasOtherSource(reading, premise, conclusion)
  )
    return undefined;
  if (isValue(conclusion)) {
    // An angle's unit is in doubt, and a rounded root cannot be judged without the true one.
    return uses(premise.zero, "sin", "cos") || (points.length === 0 && hasDecimals(zero))
      ? undefined
      : wrongRoot(reading, premise, conclusion);
  }
  // Bars and roots are often dropped for a part of the number line only.
  const isRegional =
    uses(premise.zero, "sin", "cos", "abs", "floor", "ceil", "min", "max") ||
    (!isAlgebraic(premise.zero) && sameTerm(premise.left, left));
  if (points.length === 0 || isRegional) return refuteWithoutSolving(premise, conclusion);
  const refutation = doesNotFollow(premise, conclusion);
  return refutation && { ...refutation, repair: attempt(() => mendOneNumber(conclusion, points, reading.notation)) };
}

/** An equation that is said to follow from the one before it, and roots that are said to solve it. */
export function* derivations(reading: Reading): Iterable<Claim> {
  for (const line of linesOf(reading)) {
    const [conclusion, ...rest] = line.passage.step > 0 ? equationsIn(line) : [];
    if (conclusion?.from !== 0 || conclusion.to !== 1) continue;
    if (!isVariable(conclusion.left) && rest.some((link) => link.from > 0 && !isIdentity(link))) continue;
    const premise = attempt(() => premiseOf(reading, conclusion));
    if (!premise) continue;
    yield {
      step: line.passage.step,
      start: conclusion.start,
      end: conclusion.end,
      refutation: attempt(() => refute(reading, premise, conclusion)),
    };
  }
}
