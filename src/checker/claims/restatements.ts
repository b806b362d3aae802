import { type Continuation, continuationOf, ONE_PART } from "../context/continuation.js";
import { type Line, linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import { isConstant } from "../math/solve.js";
import {
  isClosed,
  isVariable,
  loneNumeral,
  operandsOf,
  operatorOf,
  somePart,
  type Term,
  uses,
  variablesOf,
} from "../math/term.js";
import { isInteger, isRational } from "../math/value.js";
import type { Reading } from "../reading/item.js";
import { type Claim, quote, type Refutation, type SideNames } from "./claim.js";
import { compare } from "./comparison.js";
import { areEqual, haveSameVariables, nearlyAgree, refuteIdentity } from "./identity.js";
import { isRead, joinSides, type ReadSide } from "./link.js";

const MEMORY = 8;

function isPlainNumber(term: Term): boolean {
  return !uses(term, "pi", "i", "e") && isRational(evaluate(term)) && String(term) !== "/,1,2";
}

function isLowestTerms(fraction: Term): boolean {
  const value = evaluate(fraction);
  return isRational(value) && String(value.d) === loneNumeral(fraction[2] as Term);
}

/** Whether a closed term is a calculation, and not already an answer such as `3/4` or `1 + √5`. */
function hasWorkLeft(term: Term): boolean {
  if (isInteger(evaluate(term))) return true;
  return somePart(term, (part) => {
    const operands = operandsOf(part);
    if (operatorOf(part) === "/") return operands.every(loneNumeral) && !isLowestTerms(part);
    const isOperation = /^(?:[+*^]|factorial|binomial)$/.test(operatorOf(part) ?? "");
    return isOperation && operands.filter(isPlainNumber).length >= Math.min(2, operands.length);
  });
}

/** Whether the line takes up something else: a piece of an earlier line, or a whole of which the line above is a part. */
function restatesAnother(lines: Line[], line: Line, { above, at, form }: Continuation): boolean {
  const [before, after] = [above.terms.at(-1) as Term, line.terms[at] as Term];
  const holds = (whole: Term | undefined, term: Term): boolean =>
    whole !== undefined && somePart(whole, (part) => typeof part !== "string" && areEqual(part, term));
  if (
    lines
      .slice(Math.max(0, line.order - MEMORY), line.order)
      .some(({ terms }) => terms.some((term) => holds(term, after)))
  )
    return true;
  if (form !== "alone") return false;
  return (
    (ONE_PART.test(above.gap) && !/distribut/i.test(line.gap) && !/\bterms?\b|^\W*this\b/i.test(line.gap)) ||
    ((isClosed(before) || !isConstant(before)) && somePart(after, (part) => areEqual(part, before)))
  );
}

function refute(reading: Reading, line: Line, { above, at, form, cue }: Continuation): Refutation | undefined {
  const [before, after] = [above.terms.at(-1) as Term, line.terms[at] as Term];
  const [left, right] = [above.formula.sides.at(-1), line.formula.sides[at]] as [ReadSide, ReadSide];
  const source = loneNumeral(before)
    ? "the value before it"
    : `the expression before it, ${quote(above.passage, left)},`;
  const names: SideNames = [source, "this one"];
  if (isClosed(before) && isClosed(after)) {
    // A name with a new answer, or with another sum of the same length, is another case.
    if (
      form === "named" &&
      !loneNumeral(before) &&
      !hasWorkLeft(before) &&
      !(cue === "work" && left.tokens.length > 2 * right.tokens.length)
    )
      return undefined;
    if (cue === "none" && right.tokens.length >= left.tokens.length && !left.lower) return undefined;
    return compare(
      joinSides(reading, line.passage, line.formula, left, right, line.formula.relations[0]),
      before,
      after,
      names,
    );
  }
  if (cue !== "work" || !haveSameVariables(before, after) || left.lower || right.lower) return undefined;
  const isRewrite = form !== "named" || (variablesOf(before).size === 1 && nearlyAgree(before, after));
  return isRewrite ? refuteIdentity(before, after, names) : undefined;
}

/** An expression that is taken up again on a later line: after "this simplifies to", or under the same name. */
export function* restatements(reading: Reading): Iterable<Claim> {
  const lines = linesOf(reading);
  for (const line of lines) {
    const continuation = line.passage.step > 0 ? continuationOf(lines, line) : undefined;
    if (!continuation) continue;
    const [before, side] = [continuation.above.terms.at(-1), line.formula.sides[continuation.at]];
    if (before === undefined || isVariable(before)) continue;
    // A plain number needs no more work, so only "simplifying" it says that its value is kept.
    if (
      loneNumeral(before) &&
      !(continuation.form === "named" && /^[^.]*simplif[^.]*$/i.test(line.gap.replace(/^\W+/, "")))
    )
      continue;
    if (!isRead(side) || line.terms[continuation.at] === undefined) continue;
    const refutation = attempt(() => {
      const found = refute(reading, line, continuation);
      return found && !restatesAnother(lines, line, continuation) ? found : undefined;
    });
    yield { step: line.passage.step, start: side.start, end: side.end, refutation };
  }
}
