import { BARE, bringsNews, changesCase, isAlgebra, isConsequence } from "../context/cues.js";
import { equationsIn, isIdentity } from "../context/equations.js";
import { type Line, linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import {
  isClosed,
  loneNumeral,
  operandsOf,
  operatorOf,
  sameTerm,
  somePart,
  type Term,
  uses,
  variablesOf,
} from "../math/term.js";
import { isRational } from "../math/value.js";
import type { Side } from "../reading/formulas.js";
import type { Reading } from "../reading/item.js";
import type { Claim, Refutation } from "./claim.js";
import { compare } from "./comparison.js";
import { areEqual, haveSameVariables, nearlyAgree, refuteIdentity } from "./identity.js";
import type { Link, ReadSide } from "./link.js";

const COMPUTES = /calculat|comput|evaluat|perform|^\W*(?:add|subtract|multiply|divid)/i;
const ONE_PART =
  /numerator|denominator|inside|first|second|last|each(?! term)|part|(?<!each )\bterm\b|exponent|left|right|coefficient|under|separately|out\b/i;

/** Whether a closed term is a calculation, and not already an answer such as `3/4` or `1 + √5`. */
function hasWorkLeft(term: Term): boolean {
  return somePart(term, (part) => {
    const operands = operandsOf(part);
    if (operatorOf(part) === "/") return operands.every(loneNumeral) && !isLowestTerms(part);
    return (
      /^(?:[+*^]|factorial|binomial)$/.test(operatorOf(part) ?? "") &&
      operands.filter(isPlainNumber).length >= Math.min(2, operands.length)
    );
  });
}

function isPlainNumber(term: Term): boolean {
  return !uses(term, "pi", "i", "e") && isRational(evaluate(term)) && String(term) !== "/,1,2";
}

function isLowestTerms(fraction: Term): boolean {
  const value = evaluate(fraction);
  return isRational(value) && String(value.d) === loneNumeral(fraction[2] as Term);
}

/** The words before `=` in prose, as in "Total cost = 3 * 4". */
function label({ passage, formula }: Line): string | undefined {
  if (formula.sides[0]?.tokens.length) return undefined;
  return /(?:^|[.:,\n] ?|- )([A-Za-z][A-Za-z'’ ]{3,70}?) ?$/.exec(
    passage.text.slice(Math.max(0, formula.start - 80), formula.start),
  )?.[1];
}

/** The place of the side that takes up the last side of the line above, and the words that lead to it. */
function continuation(above: Line, line: Line): { at: number; gap: string } | undefined {
  const { relations, sides, modulus } = line.formula;
  if (modulus || above.formula.modulus || above.formula.relations.some((relation) => relation !== "="))
    return undefined;
  if (relations.length === 0)
    return above.terms.length === 1 &&
      (isAlgebra(line.gap) || COMPUTES.test(line.gap)) &&
      !ONE_PART.test(line.gap.split(". ").at(-1) as string)
      ? { at: 0, gap: line.gap }
      : undefined;
  if (relations[0] !== "=" && relations[0] !== "≈") return undefined;
  if (above.terms.length > 1 && sameTerm(above.terms[0], line.terms[0]) && !isClosed(line.terms[0] as Term))
    return { at: 1, gap: line.gap };
  const name = label(line);
  if (name && name === label(above)) return { at: 1, gap: line.gap.slice(0, -name.length) };
  return sides[0]?.tokens.length === 0 && sides[1]?.tokens[0]?.math && /[:.]$/.test(line.gap)
    ? { at: 1, gap: changesCase(line.gap) ? line.gap : "⇒" }
    : undefined;
}

/** The line above; but "the expression becomes" goes back past any side work to the last expression on its own. */
function lineAbove(lines: Line[], line: Line): Line | undefined {
  if (
    line.terms.length > 1 ||
    !/\b(?:simplified|the|our) expression (?:now )?(?:becomes|simplifies to|is now|reduces to)\W*$/i.test(line.gap)
  )
    return lines[line.order - 1];
  const recent = lines.slice(Math.max(0, line.order - 5), line.order);
  const isSideWork = (other: Line): boolean =>
    other.terms.length > 1 &&
    other.terms.every((term) => term !== undefined) &&
    equationsIn(other).every(isIdentity) &&
    !changesCase(other.gap);
  return recent.findLast((other) => !isSideWork(other));
}

/** Whether the new expression is a piece of an earlier one, or the whole of it. */
function restatesAnother(lines: Line[], line: Line, term: Term): boolean {
  const isEqual = (part: Term): boolean => typeof part !== "string" && areEqual(part, term);
  return lines
    .slice(Math.max(0, line.order - 8), line.order)
    .some(({ terms }) => terms.some((other) => other !== undefined && somePart(other, isEqual)));
}

function refute(reading: Reading, above: Line, line: Line, at: number, gap: string): Refutation | undefined {
  const [before, after] = [above.terms.at(-1) as Term, line.terms[at] as Term];
  const { passage, formula } = line;
  const [left, right] = [above.formula.sides.at(-1), formula.sides[at]] as [ReadSide, ReadSide];
  let refutation: Refutation | undefined;
  if (isClosed(before) && isClosed(after)) {
    const link: Link = {
      reading,
      passage,
      formula,
      index: formula.sides.length,
      relation: formula.relations[0] ?? "=",
      left,
      right,
      start: right.start,
      end: right.end,
    };
    if (formula.sides[0]?.tokens.length && at > 0 && !hasWorkLeft(before)) return undefined;
    // Two sums of the same length under one name are two cases.
    if (BARE.test(gap) && right.tokens.length >= left.tokens.length && !left.lower) return undefined;
    refutation = compare(link, before, after);
    if (refutation?.repair && (refutation.repair.start < right.start || loneNumeral(right.term) === undefined))
      refutation.repair = undefined;
  } else if (haveSameVariables(before, after) && !left.lower && !right.lower) {
    const isRewrite =
      at === 0 || !formula.sides[0]?.tokens.length
        ? isAlgebra(gap) || COMPUTES.test(gap)
        : variablesOf(before).size === 1 && isAlgebra(gap) && nearlyAgree(before, after);
    refutation = isRewrite ? refuteIdentity(before, after) : undefined;
  }
  if (!refutation || restatesAnother(linesOf(reading), line, after)) return undefined;
  // The line above may have been side work on one part of this one.
  if (
    at === 0 &&
    ((ONE_PART.test(above.gap) && !/\bterms?\b/.test(gap)) || somePart(after, (part) => areEqual(part, before)))
  )
    return undefined;
  const source = above.passage.text.slice(left.start, left.end).replace(/\s+/g, " ");
  return {
    ...refutation,
    why: refutation.why.replace(
      /he left side is (.*) and the right /,
      (_, value) => `he expression before it, ${source}, is ${value} and this one `,
    ),
  };
}

/** An expression that is taken up again on the next line: after "this simplifies to", or under the same name. */
export function* restatements(reading: Reading): Iterable<Claim> {
  const lines = linesOf(reading);
  for (const line of lines) {
    const above = lineAbove(lines, line);
    const before = above?.terms.at(-1);
    if (!above || above.passage.step === 0 || before === undefined || typeof before === "string" || loneNumeral(before))
      continue;
    const { at, gap = "" } = continuation(above, line) ?? {};
    if (at === undefined || line.terms[at] === undefined || bringsNews(gap)) continue;
    if (!BARE.test(gap) && !isAlgebra(gap) && !COMPUTES.test(gap) && !isConsequence(gap, false)) continue;
    const { start, end } = line.formula.sides[at] as Side;
    yield { step: line.passage.step, start, end, refutation: attempt(() => refute(reading, above, line, at, gap)) };
  }
}
