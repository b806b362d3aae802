import { decide, evaluate } from "../../math/evaluate.js";
import { loneNumeral, operandsOf, operatorOf, uses, without } from "../../math/term.js";
import { estimate } from "../../math/value.js";
import { conversionsAmong, isMeasure, singular } from "../../reading/units.js";
import { hasDecimals } from "../rounding.js";
import type { Excuse, Falsehood } from "./excuse.js";

const CONVERSIONS = ["7", "12", "16", "24", "60", "100", "1000", "3600"];

function resultUnits({ link, after }: Falsehood): string[] {
  if (link.right.units.length) return link.right.units;
  return /^(?:\s|\$|\\\))*((?:[a-z¢]+[ /]?){1,2}(?:(?<=per )[a-z]+)?)/i.exec(after)?.[1]?.match(/[^ /]+/g) ?? [];
}

function isMoney({ link }: Falsehood): boolean {
  const written = link.passage.text.slice(Math.max(0, link.start - 1), link.end);
  return (link.left.tokens[0]?.math ? /\\\$/ : /\$ ?\d/).test(written);
}

/** `$3.00 - $2.60 = 40 cents`, `2 hours + 30 minutes = 150`, `50 + 40 = 1 hour 30 minutes` */
const mixedUnits: Excuse = (falsehood) => {
  const { link, left, right, after } = falsehood;
  if (/^ ?[a-z]+,? (?:and )?\d+ [a-z]/i.test(after) && conversionsAmong(after.split(/\W+/, 6)).length > 0) return true;
  const units = [...link.left.units, ...resultUnits(falsehood), ...(isMoney(falsehood) ? ["$"] : [])];
  const factors = conversionsAmong(units);
  if (factors.length === 0 || [left, right].some((side) => uses(side, "+"))) return factors.length > 0;
  // A product is off by the factors between its units, or else it is wrong. Months and tons vary in size.
  const ratio = estimate(evaluate(["/", right, left]));
  const fits = (factor: number): boolean => Math.abs(factor - 1) > 0.01 && Math.abs(ratio / factor - 1) < 0.1;
  return factors.some((a) => fits(a) || fits(a ** 3) || factors.some((b) => fits(a * b)));
};

/** `3 bikes + 2 cars = 14 wheels` */
const weighedThings: Excuse = (falsehood) => {
  const { link, left, right } = falsehood;
  // A remark, or the capital of a new sentence, names no thing.
  const end = link.left.units.findIndex((unit) => /^[A-Z(]/.test(unit));
  const counted = link.left.units.slice(0, end < 0 ? undefined : end).map(singular);
  const [result] = resultUnits(falsehood).map(singular);
  // Red marbles and blue marbles are all marbles.
  if (counted.filter((thing) => thing === result).length === operandsOf(left).length) return false;
  const things = new Set(result ? [...counted, result] : counted);
  const isPlainSum = operatorOf(left) === "+" && !uses(left, "*", "/");
  return isPlainSum && (counted.length > 1 || things.has("pair")) && things.size > 1 && decide(["<", left, right]);
};

/** `30 + 60 = 1.5 hours`, `25 + 50 = $0.75` */
const silentConversion: Excuse = (falsehood) => {
  const { link, left, right, agree } = falsehood;
  const to = resultUnits(falsehood);
  const { text } = link.passage;
  const onlyResultIsMoney =
    text[link.right.start - 1] === "$" && !text.slice(Math.max(0, link.left.start - 1), link.left.end).includes("$");
  if (onlyResultIsMoney && hasDecimals(right) && !hasDecimals(left) && agree(["/", left, "100"], right)) return true;
  if (!to.some(isMeasure) || link.left.units.some((unit) => to.includes(unit)) || isMoney(falsehood)) return false;
  return CONVERSIONS.some((factor) => agree(["*", left, factor], right) || agree(["/", left, factor], right));
};

/** `0.25 * 100 = 25%`, `80 + 10% = 88`, `1/4 = 25 percent` */
const loosePercent: Excuse = ({ left, right, after, agree }) => {
  if (/^\s*per ?cent/.test(after)) return true;
  if (!uses(["+", left, right], "percent")) return false;
  const summands = operatorOf(left) === "+" ? operandsOf(left) : [];
  const addsShare =
    summands.some((part) => !uses(part, "percent")) &&
    summands.some((part) => uses(part, "percent") && loneNumeral(part));
  const [a, b] = [without("percent", left), without("percent", right)];
  return addsShare || agree(a, b) || agree(left, b) || agree(a, right);
};

/** `\arcsin(1/2) = 30`, `\pi/6 = 30` */
const looseDegrees: Excuse = ({ left, right, agree }) =>
  uses(["+", left, right], "degrees", "asin", "acos", "atan", "pi") &&
  (agree(left, ["degrees", right]) || agree(["degrees", left], right) || agree(left, without("degrees", right)));

/** Ways in which the two sides count different things. */
export const UNITS = [mixedUnits, weighedThings, silentConversion, loosePercent, looseDegrees];
