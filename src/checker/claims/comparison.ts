import { decide, evaluate } from "../math/evaluate.js";
import { show } from "../math/show.js";
import { difference, loneNumeral, type Relation, type Statement, type Term, uses, without } from "../math/term.js";
import { absolute, differ, estimate, isComplex, isRational, subtract } from "../math/value.js";
import { decimalPlaces } from "../reading/numerals.js";
import { LEFT_AND_RIGHT, type Refutation, type SideNames } from "./claim.js";
import { isExcused } from "./excuses/index.js";
import type { Link, ReadSide } from "./link.js";
import { hasDecimals, tolerance } from "./rounding.js";

export const COMPARISONS = new Set(["=", "≈", "!=", "<", "<=", ">", ">="]);

function agree(link: Link, left: Term, right: Term): boolean {
  const [a, b] = [evaluate(left), evaluate(right)];
  if (!differ(a, b)) return true;
  const allowed = tolerance(link, left, right);
  return allowed > 0 && estimate(absolute(subtract(a, b))) <= allowed;
}

/** Puts the other side's value in place of a side that is one number. */
function repairOf(side: ReadSide, other: Term): Refutation["repair"] {
  const numeral = loneNumeral(side.term);
  const number = side.tokens.find(({ kind }) => kind === "number");
  const value = evaluate(uses(side.term, "percent") ? ["*", other, "100"] : other);
  if (numeral === undefined || !number || isComplex(value)) return undefined;
  const places = decimalPlaces(numeral);
  const exact = show(value, places > 0);
  if (!isRational(value) && places === 0) return undefined;
  const start = side.tokens[0]?.text === "-" ? side.start : number.start;
  const text = exact.startsWith("about") ? estimate(value).toFixed(Math.min(places, 10)) : exact;
  return text.includes("…") ? undefined : { start, end: number.end, text };
}

function statementOf(link: Link, left: Term, right: Term): Statement {
  const allowed = link.relation === "=" || link.relation === "≈" ? tolerance(link, left, right) : 0;
  if (allowed === 0) return [link.relation === "≈" ? "=" : (link.relation as Relation), left, right];
  const [digits, exponent] = allowed.toExponential(6).split("e") as [string, string];
  const scale: Term = ["^", "10", exponent.startsWith("-") ? ["-", exponent.slice(1)] : exponent.slice(1)];
  return ["<=", ["abs", difference(left, right)], ["*", digits, scale]];
}

/** Tests a link whose sides have these closed terms as their values. */
export function compare(link: Link, leftTerm: Term, rightTerm: Term, names?: SideNames): Refutation | undefined {
  const isEquality = link.relation === "=" || link.relation === "≈";
  if (isEquality && !differ(evaluate(leftTerm), evaluate(rightTerm))) return undefined;
  const both: Term = ["+", leftTerm, rightTerm];
  const plainDegrees = uses(both, "degrees") && !uses(both, "pi", "sin", "cos", "asin", "acos", "atan");
  const [left, right] = plainDegrees
    ? [without("degrees", leftTerm), without("degrees", rightTerm)]
    : [leftTerm, rightTerm];
  if (isEquality) {
    if (agree(link, left, right) || isExcused(link, left, right, (a, b) => agree(link, a, b))) return undefined;
  } else if (decide([link.relation as Relation, left, right]) || link.left.units.length || link.right.units.length)
    return undefined;

  const decimal = hasDecimals(both) || link.relation === "≈" || uses(both, "percent");
  const [a, b] = [left, right].map((side) => show(evaluate(side), decimal));
  const [first, second] = names ?? LEFT_AND_RIGHT;
  return {
    proof: { claim: statementOf(link, left, right) },
    why: `${first.replace("the", "The")} is ${a} and ${second} ${b}.`,
    repair: isEquality
      ? (repairOf(link.right, left) ??
        (link.start !== link.left.start || link.left.start === link.right.start
          ? undefined
          : repairOf(link.left, right)))
      : undefined,
  };
}
