import { isConstraint } from "../context/constraint.js";
import { type Equation, equationsIn, isIdentity } from "../context/equations.js";
import { linesOf } from "../context/lines.js";
import { isModular } from "../context/setting.js";
import { attempt } from "../math/budget.js";
import { degreeOf, isAlgebraic, isUnsimplified } from "../math/polynomial.js";
import { generic, isConstant, sample, smallFrom } from "../math/solve.js";
import { isClosed, isVariable, operatorOf, type Term, uses, variablesOf } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted, leadIn } from "../reading/stance.js";
import type { Claim, Refutation } from "./claim.js";
import { areEqual, haveSameVariables, looksMultipliedOut, nearlyAgree, refuteIdentity } from "./identity.js";
import { mendOneNumber } from "./mend.js";

const CALLS_IT_A_REWRITE =
  /factor(?:s|ed|iz\w+|is\w+)? (?:as|into|it|this|out)|\bidentity|partial fraction|expansion of|can be (?:factored|expanded)|factori[sz]ation is|complet\w+ the square|binomial theorem|\bFOIL|(?:difference|sum) of (?:two )?(?:squares|cubes)/i;
/** These fit an equation that is being solved just as well, so they count only where the sides nearly agree. */
const HINTS_AT_A_REWRITE = /\b(?:expand|factor|simplif|distribut|combin|multiply(?:ing)? out)/i;
const GIVES_A_REASON = /^(?:[\s,$(]|\\[)\]]|\\q?quad|\\text\{)*(?:since|because|using|as|by|when|if)\b/;
const SETS_UP =
  /\b(?:let(?!['’]s| us)|equat\w+|set|setting|solv\w+|must|need|want|condition|given|such that|satisf\w+|when|if|where|require\w*|equal|both sides|(?<!binomial )theorem|similar)\b/i;

/** Whether the lines show an expression being worked on: a true rewrite stands next to this one. */
function isInWorking(reading: Reading, equation: Equation): boolean {
  const { line, from, left } = equation;
  if (from > 0) return equationsIn(line).some((other) => other.to === other.from + 1 && isIdentity(other));
  const above = linesOf(reading)[line.order - 1];
  if (!above || !areEqual(above.terms.at(-1), left)) return false;
  const last = equationsIn(above).findLast((other) => other.to === other.from + 1);
  return above.terms.length === 1 || (last !== undefined && isIdentity(last));
}

function looksLikeRewrite(reading: Reading, equation: Equation): boolean {
  const { line, left, right, from } = equation;
  const isNear = attempt(() => nearlyAgree(left, right)) === true;
  if (isInWorking(reading, equation)) return isNear || isClosed(right) || haveSameVariables(left, right);
  // Two sides with nothing left to multiply out or collect are no rewrite of each other.
  const isPlain = (side: Term): boolean =>
    isAlgebraic(side) && !isUnsimplified(side) && !(operatorOf(side) === "-" && uses(side, "+"));
  if (!haveSameVariables(left, right) || (isPlain(left) && isPlain(right))) return false;
  // As an equation, `2(2x) = 7x` or `n - 24 - 13 = n - 40` would be absurd.
  const isRunOn = line.terms.length > 2 && !line.formula.sides[from]?.tokens[0]?.math && isVariable(right);
  const isTidying =
    String(right).length < String(left).length && isUnsimplified(left) && !isRunOn && !line.gap.includes("both sides");
  if (isTidying && (isConstant(equation.zero) || isConstant(["/", left, right]))) return true;
  const words =
    from > 0 ? (line.gap.split(/\. (?=[A-Z])/).at(-1) as string) : leadIn(line.passage, line.formula).slice(-120);
  const isAnnounced =
    CALLS_IT_A_REWRITE.test(words) ||
    operatorOf(left) === "sum" ||
    (operatorOf(left) === "/" && /^\W*(?:simplify|cancel)\w*\W*$/i.test(words)) ||
    (from > 0 && !/\blet\b/i.test(words));
  if (!SETS_UP.test(words)) {
    const isHinted = HINTS_AT_A_REWRITE.test(words);
    return (
      isAnnounced ||
      (isNear && (isHinted || degreeOf(left) === degreeOf(right))) ||
      (isHinted && looksMultipliedOut(left, right))
    );
  }
  return isNear && (isAnnounced || (HINTS_AT_A_REWRITE.test(words) && !/both sides/i.test(words)));
}

function refute(reading: Reading, equation: Equation): Refutation | undefined {
  const { line, left, right } = equation;
  if (isIdentity(equation) || !looksLikeRewrite(reading, equation)) return undefined;
  if (GIVES_A_REASON.test(line.passage.text.slice(line.formula.end, line.formula.end + 30))) return undefined;
  const lower = line.formula.sides[equation.to]?.lower;
  if (lower && !refuteIdentity(left, lower)) return undefined;
  const refutation = refuteIdentity(left, right);
  if (!refutation || !isAsserted(reading, line.passage, line.formula) || isModular(line.passage, line.formula))
    return undefined;
  if (isConstraint(reading, equation)) return undefined;
  const points = [generic, smallFrom(3), smallFrom(8)].map((sampler) => sample(equation.variables, sampler));
  return { ...refutation, repair: attempt(() => mendOneNumber(equation, points, reading.notation)) };
}

/** Expanding, factoring and simplifying: equalities that are meant for every value of their variables. */
export function* rewrites(reading: Reading): Iterable<Claim> {
  for (const line of linesOf(reading)) {
    for (const equation of line.passage.step > 0 ? equationsIn(line) : []) {
      const { left, right, from, to, start, end } = equation;
      if (to !== from + 1 || isVariable(left)) continue;
      const names = variablesOf(right);
      if (names.size === 0 ? !isConstant(left) : !names.isSubsetOf(variablesOf(left))) continue;
      yield { step: line.passage.step, start, end, refutation: attempt(() => refute(reading, equation)) };
    }
  }
}
