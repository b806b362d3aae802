import { settingOf } from "../context/setting.js";
import { attempt } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import {
  difference,
  isClosed,
  isNumeral,
  loneNumeral,
  mapParts,
  operandsOf,
  operatorOf,
  type Term,
  uses,
  without,
} from "../math/term.js";
import { differ, estimate, integerOf, isInteger, isRational } from "../math/value.js";
import { PLAIN_NOTATION } from "../reading/cursor.js";
import { parse } from "../reading/parse.js";
import { leadIn } from "../reading/stance.js";
import { isMeasure, mixesUnits, singular } from "../reading/units.js";
import type { Link } from "./link.js";
import { withOtherLogarithms } from "./logarithms.js";

/** Another way to read a false equality, under which it is true or says nothing. */
type Excuse = (link: Link, left: Term, right: Term, agree: Agree) => boolean;
type Agree = (left: Term, right: Term) => boolean;

function textAfter({ passage, end }: Link): string {
  return passage.text.slice(end, end + 60);
}

/** Each term that `8 - 3` may stand for in `5 * 2 + 1`: `5`, `5 * 2`. */
function openings(term: Term): Term[] {
  const [operator, operands] = [operatorOf(term), operandsOf(term)];
  if (operator !== "+" && operator !== "*" && operator !== "/") return [];
  return [operands[0] as Term, ...openings(operands[0] as Term)];
}

/** `8 - 3 = 5 + 2 = 7`, in casual prose only. */
const runningEquals: Excuse = ({ formula, index, left: leftSide, right: rightSide }, left, right, agree) => {
  const first = formula.sides[0];
  const named = first?.term !== undefined && !isClosed(first.term);
  const bracketed = [leftSide, rightSide].some(({ tokens }) => tokens[0]?.text === "(" && tokens.at(-1)?.text === "(");
  if (named || bracketed || index + 2 >= formula.sides.length) return false;
  return openings(right).some((opening) => agree(left, opening));
};

/** `17 / 5 = 3 remainder 2` */
const quotient: Excuse = (link, left, right) =>
  /^[^.]{0,30}(?:remainder|left ?over|\b(?:R|r|rem)\b ?\.?\d)/i.test(textAfter(link)) &&
  !differ(evaluate(["floor", left]), evaluate(right));

const CONVERSIONS = [7, 10, 12, 16, 24, 60, 100, 1000, 3600];

/** `$3.00 - $2.60 = 40 cents`, `2 hours + 30 minutes = 150`, `3 bikes + 2 cars = 14 wheels` */
const changeOfUnit: Excuse = (link, left, right, agree) => {
  const closing = /^(?:\s|\$|\\\))*((?:[a-z¢]+ ?){1,2})/i.exec(textAfter(link))?.[1]?.trim().split(" ") ?? [];
  const [from, to] = [link.left.units, link.right.units.length ? link.right.units : closing];
  const written = link.passage.text.slice(Math.max(0, link.start - 1), link.end);
  const units = [...from, ...to, ...(/\$ ?\d/.test(written) && !link.left.tokens[0]?.math ? ["$"] : [])];
  if (
    mixesUnits(units) ||
    (/^ ?[a-z]+,? (?:and )?\d+ [a-z]/i.test(textAfter(link)) && mixesUnits(textAfter(link).split(/\W+/, 6)))
  )
    return true;
  if (
    operatorOf(left) === "+" &&
    !uses(left, "*") &&
    new Set([...from, ...to.slice(0, 1)].map(singular)).size > 1 &&
    from.length > 1
  ) {
    if (estimate(evaluate(right)) > estimate(evaluate(left))) return true;
  }
  const converts = (factor: number): boolean =>
    agree(["*", left, String(factor)], right) || agree(["/", left, String(factor)], right);
  return (
    to.some(isMeasure) &&
    !from.some((unit) => to.includes(unit)) &&
    !units.includes("$") &&
    CONVERSIONS.filter((f) => f !== 10).some(converts)
  );
};

/** `0.25 * 100 = 25%`, `80 + 10% = 88`, `\arcsin(1/2) = 30` */
const looseSign: Excuse = (link, left, right, agree) => {
  if (/^\s*(?:percent|per cent)/.test(textAfter(link))) return true;
  if (uses(left, "percent") || uses(right, "percent")) {
    const [a, b] = [without("percent", left), without("percent", right)];
    const addsPercent =
      operatorOf(left) === "+" &&
      operandsOf(left).some((part) => !uses(part, "percent")) &&
      operandsOf(left).some((part) => uses(part, "percent") && loneNumeral(part));
    if (addsPercent || agree(a, b) || agree(left, b) || agree(a, right)) return true;
  }
  if (!uses(["+", left, right], "degrees", "asin", "acos", "atan", "pi")) return false;
  return agree(left, ["degrees", right]) || agree(["degrees", left], right) || agree(left, without("degrees", right));
};

/** `2\frac{1}{2}` as a product. */
const productNotMixed: Excuse = (_link, left, right, agree) => {
  const asProduct = (term: Term): Term =>
    mapParts(term, (part) => (operatorOf(part) === "mixed" ? ["*", ...operandsOf(part)] : part));
  return uses(["+", left, right], "mixed") && agree(asProduct(left), asProduct(right));
};

/** `5 * 4 = 6` in an item that works modulo 7. */
const modular: Excuse = ({ reading }, left, right) => {
  const { moduli } = settingOf(reading);
  if (moduli.length === 0) return false;
  const [gap, result] = [evaluate(difference(left, right)), evaluate(right)];
  if (!isInteger(result)) return false;
  return moduli.some((modulus) => isRational(gap) && gap.n % modulus === 0n && integerOf(result) < modulus);
};

/** `11 + 1 = 100` in an item that works in base 2. */
const otherBase: Excuse = ({ reading }, left, right, agree) => {
  if (!settingOf(reading).otherBases) return false;
  for (let base = 2; base <= 16; base++) {
    const convert = (term: Term): Term =>
      mapParts(term, (part) => {
        if (!isNumeral(part) || [...part].some((digit) => !(Number(digit) < base))) return part;
        return String([...part].reduce((value, digit) => value * BigInt(base) + BigInt(digit), 0n));
      });
    if (agree(convert(left), convert(right)) || agree(left, convert(right)) || agree(convert(left), right)) return true;
  }
  return false;
};

/** `(4 ± 2) / -2 = -2 ± 1`, and one of the two values of a `±`. */
const otherSign: Excuse = (link, left, right, agree) =>
  [link.left.lower, left].some((a) => a && [link.right.lower, right].some((b) => b && agree(a, b)));

/** `9!/6!*3! = 84` and `8+6/120+80 = 7%`, typed with no brackets and no spaces. */
const missingBrackets: Excuse = ({ left: { tokens } }, left, right, agree) => {
  const slash = tokens.findIndex(({ text }) => text === "/");
  if (slash < 0 || tokens.some(({ math, spaced }, at) => math || (at > 0 && spaced))) return false;
  const [top, bottom] = [tokens.slice(0, slash), tokens.slice(slash + 1)].map((part) => parse(part, PLAIN_NOTATION));
  return top !== undefined && bottom !== undefined && left !== top && agree(["/", top, bottom], right);
};

const otherLogarithm: Excuse = (_link, left, right, agree) => {
  const rights = withOtherLogarithms(right);
  return (
    uses(["+", left, right], "log") &&
    withOtherLogarithms(left).some((reading, at) => agree(reading, rights[at] as Term))
  );
};

/** "Substituting, we get 14 * 71 = 999, and 14 * 71 = 994": an equation is being tested. */
const failedTest: Excuse = ({ passage, formula }, left, _right, agree) => {
  if (!/\b(?:substitut|plug|check|verif)/i.test(leadIn(passage, formula))) return false;
  const next = passage.formulas.slice(passage.formulas.indexOf(formula) + 1).find(({ relations }) => relations.length);
  const [first, last] = [next?.sides[0]?.term, next?.sides.at(-1)?.term];
  return first !== undefined && last !== undefined && (agree(left, first) || (agree(left, last) && isClosed(first)));
};

const EXCUSES = [
  otherLogarithm,
  failedTest,
  otherSign,
  missingBrackets,
  runningEquals,
  quotient,
  changeOfUnit,
  looseSign,
  productNotMixed,
  modular,
  otherBase,
];

export function isExcused(link: Link, left: Term, right: Term, agree: Agree): boolean {
  const safely: Agree = (a, b) => attempt(() => agree(a, b)) === true;
  return EXCUSES.some((excuse) => excuse(link, left, right, safely));
}
