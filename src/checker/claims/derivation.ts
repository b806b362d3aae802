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
import { type Line, linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { evaluate, pointOf } from "../math/evaluate.js";
import { isUnsimplified } from "../math/polynomial.js";
import { show, showValues } from "../math/show.js";
import { smallFrom, solutions, vanishes } from "../math/solve.js";
import { isClosed, isVariable, loneNumeral, uses } from "../math/term.js";
import { absolute, estimate, isExact, isInteger, isRational, subtract, termOf } from "../math/value.js";
import type { Reading } from "../reading/item.js";
import type { Claim, Refutation } from "./claim.js";
import { clearlyDiffer, showSides } from "./counterexample.js";
import { BARE, bringsNews, isAlgebra, isConsequence, LISTS } from "./cues.js";
import { nearlyAgree } from "./identity.js";
import { mentionsRounding } from "./rounding.js";

function quote({ line, start, end }: Equation): string {
  return line.passage.text.slice(start, end).replace(/\s+/g, " ");
}

/** The equation that a line leaves the reader with. */
function outcome(line: Line | undefined): Equation | undefined {
  const last = (line?.terms.length ?? 0) - 1;
  const whole = line && equationsIn(line).filter(({ to }) => to === last);
  const equation = whole?.find(({ from }) => from === 0);
  return equation && !isIdentity(equation) ? equation : whole?.find((other) => !isIdentity(other));
}

/** The equation that a line is said to come from, and the words that say so. */
function premiseOf(lines: Line[], conclusion: Equation): { premise: Equation; gap: string } | undefined {
  let { order, gap } = conclusion.line;
  let premise = outcome(lines[order - 1]);
  // In "the roots are x = 2 and x = 4", both come from the equation before the list.
  for (let listed = 0; listed < 4 && premise && isValue(premise) && isValue(conclusion) && LISTS.test(gap); listed++) {
    ({ order, gap } = premise.line);
    premise = outcome(lines[order - 1]);
  }
  if (
    !premise ||
    !isWithin(conclusion.variables, premise.variables) ||
    premise.variables.size > conclusion.variables.size
  )
    return undefined;
  if (bringsNews(gap) || (isVariable(premise.left) && isClosed(premise.right))) return undefined;
  // Prose that has lost its line breaks runs two equations into one chain.
  const isRunOn =
    premise.line.terms.length > 2 && !premise.line.formula.sides[1]?.tokens[0]?.math && !isVariable(premise.left);
  if (isRunOn || uses(premise.zero, "sin", "cos")) return undefined;
  if (premise.line.passage.step === 0 && !isAlgebra(gap)) return undefined;
  const isDerived =
    isAlgebra(gap) || BARE.test(gap) || (premise.variables.size === 1 && isConsequence(gap, isValue(conclusion)));
  return isDerived ? { premise, gap } : undefined;
}

/** The words that lead into a block of lines. */
function introduction(reading: Reading, line: Line): string {
  const block = linesOf(reading).slice(Math.max(0, line.order - 8), line.order + 1);
  return block.findLast(({ gap }) => !BARE.test(gap))?.gap ?? "";
}

/** Whether two equations that stand side by side may be a system, or two cases, and not a derivation. */
function mayBeParallel(reading: Reading, premise: Equation, conclusion: Equation): boolean {
  const before = outcome(linesOf(reading)[premise.line.order - 1]);
  if (isValue(conclusion)) return false;
  if (
    /equations|system|cases|either|both|following|conditions|possib|each|ties\b/i.test(
      introduction(reading, premise.line).replace(/both sides|each side/g, ""),
    )
  )
    return true;
  if (before && areLinked(before, premise)) return false;
  const [was, is] = [premise, conclusion].map(({ zero }) => JSON.stringify(zero).replace(/[^+*/^]/g, "")) as [
    string,
    string,
  ];
  const lettersApart = premise.variables.size > 1 && !nearlyAgree(premise.zero, conclusion.zero);
  return was === is || !isUnsimplified(premise.zero) || (lettersApart && is.length >= was.length - 1);
}

function hasOtherSource(reading: Reading, premise: Equation, conclusion: Equation): boolean {
  const known = [...equationsIn(premise.line), ...earlierThan(reading, conclusion)].filter(
    (other) => other !== premise && !isIdentity(other),
  );
  if (known.some((other) => areLinked(other, conclusion))) return true;
  if (premise.variables.size === 1) return false;
  if (known.slice(0, 12).some((other) => followsFrom([other, premise], conclusion))) return true;
  if (followsBySubstitution(known, [premise], conclusion)) return true;
  // If the working goes on to a solution of both, the two were a system.
  const later = laterThan(reading, conclusion).filter(isValue);
  const found = solutions([premise.zero, conclusion.zero]);
  return found.some((values) =>
    later.some((value) => isWithin(value.variables, premise.variables) && vanishes(value.zero, values)),
  );
}

function wrongRoot(premise: Equation, conclusion: Equation): Refutation | undefined {
  const value = evaluate(conclusion.right);
  const roots = solutionsOf(premise).flatMap((values) => [...values.values()]);
  const { passage, formula } = conclusion.line;
  const isNear = (root: (typeof roots)[number]): boolean =>
    !isInteger(root) && estimate(absolute(subtract(root, value))) < 1;
  if (!isExact(value) || (isInteger(value) && mentionsRounding(passage, conclusion) && roots.some(isNear)))
    return undefined;
  const values = new Map([[conclusion.left as string, value]]);
  if (vanishes(premise.zero, values) !== false) return undefined;
  const [only] = roots;
  const side = formula.sides[conclusion.to];
  const isMendable =
    only && roots.length === 1 && isRational(only) && side && loneNumeral(conclusion.right) && !side.units.length;
  return {
    proof: { claim: ["=", premise.left, premise.right], at: { [conclusion.left as string]: termOf(value) } },
    why: `${showValues(values)} does not solve ${quote(premise)}: ${showSides(premise.left, premise.right, values)}.`,
    repair: isMendable ? { start: side.start, end: side.end, text: show(only) } : undefined,
  };
}

function refute(reading: Reading, premise: Equation, conclusion: Equation, gap: string): Refutation | undefined {
  const { left, right } = conclusion;
  const points = solutionsOf(premise);
  const isRoot = isValue(conclusion) && isClosed(right);
  if (
    points.some(
      (values) => vanishes(conclusion.zero, values) !== false || !clearlyDiffer(left, right, values, premise.zero),
    )
  )
    return undefined;
  if (
    (points.length === 0 && (!isRoot || /\./.test(String(right)))) ||
    areLinked(premise, conclusion) ||
    isIdentity(conclusion)
  )
    return undefined;
  if ((BARE.test(gap) && mayBeParallel(reading, premise, conclusion)) || hasOtherSource(reading, premise, conclusion))
    return undefined;
  if (isRoot) return wrongRoot(premise, conclusion);
  const simple = [1, 2].flatMap((first) => solutions([premise.zero], [], smallFrom(first)));
  const witnesses = [...simple, ...points].filter(
    (values) =>
      vanishes(conclusion.zero, values) === false && vanishes(["+", premise.left, ["-", premise.right]], values),
  );
  const values = witnesses.find((point) => [...point.values()].every(isRational)) ?? witnesses[0];
  return (
    values && {
      proof: { given: [["=", premise.left, premise.right]], claim: ["=", left, right], at: pointOf(values) },
      why: `It does not follow from ${quote(premise)}, which holds at ${showValues(values)}: there ${showSides(left, right, values)}.`,
    }
  );
}

/** An equation that is said to follow from the one before it, and roots that are said to solve it. */
export function* derivations(reading: Reading): Iterable<Claim> {
  const lines = linesOf(reading);
  for (const line of lines) {
    const [conclusion] = equationsIn(line);
    if (line.passage.step === 0 || conclusion?.from !== 0 || conclusion.to !== 1) continue;
    if (line.terms.length > 2 && !isVariable(conclusion.left)) continue;
    const source = attempt(() => premiseOf(lines, conclusion));
    if (!source) continue;
    const refutation = attempt(() => refute(reading, source.premise, conclusion, source.gap));
    yield { step: line.passage.step, start: conclusion.start, end: conclusion.end, refutation };
  }
}
