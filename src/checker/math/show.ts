import Fraction from "fraction.js";
import { magnitude } from "./integers.js";
import type { Surd } from "./surd.js";
import type { Term } from "./term.js";
import { estimate, isComplex, isExact, isInteger, isRational, type Value } from "./value.js";

const LONGEST_EXACT = 30;

function showRounded(value: Value): string {
  return `about ${Number(estimate(value).toPrecision(8))}`;
}

function terminates(value: Value): boolean {
  return isRational(value) && 10n ** 12n % value.d === 0n;
}

function showFraction(value: Fraction, decimal: boolean): string {
  if (value.d === 1n || !decimal) return value.toFraction();
  return terminates(value) ? value.toString() : showRounded(value);
}

function showPart(radicand: bigint, part: Fraction): string {
  const root = `${magnitude(radicand) > 1n ? `√${magnitude(radicand)}` : ""}${radicand < 0n ? "i" : ""}`;
  const top = part.n === 1n && root ? root : `${part.n}${root}`;
  return `${part.s < 0n ? "-" : "+"} ${top}${part.d > 1n ? `/${part.d}` : ""}`;
}

/** Bounds cannot show that `\log_2 8` is 3, but no value comes that close to so simple a fraction by chance. */
export function simpleFractionNear(value: Value): Fraction | undefined {
  if (isExact(value)) return undefined;
  for (let denominator = 1; denominator <= 100 && value.high - value.low < 1e-10; denominator++) {
    const numerator = Math.ceil(value.low * denominator);
    if (numerator <= value.high * denominator) return new Fraction(numerator, denominator);
  }
  return undefined;
}

function showSurd(value: Surd): string {
  return [...value]
    .sort(([a], [b]) => Number(a < 0n) - Number(b < 0n) || Number(magnitude(a) - magnitude(b)))
    .map(([radicand, part]) => showPart(radicand, part))
    .join(" ")
    .replace(/^\+ |^(-) /, "$1");
}

/** A value as a reader would write it, with decimals in place of fractions and roots if asked. */
export function show(value: Value, decimal = false): string {
  const known = simpleFractionNear(value) ?? value;
  if (!isExact(known)) return showRounded(known);
  const exact = isRational(known) ? showFraction(known, decimal) : showSurd(known);
  if (isComplex(known) || isInteger(known)) return exact.replace(/(\d{20})\d{21,}(\d{20})/g, "$1…$2");
  return exact.length > LONGEST_EXACT || (decimal && !isRational(known)) ? showRounded(known) : exact;
}

/** `x = 2 and y = 3` */
export function showValues(values: ReadonlyMap<string, Value>, decimal = false): string {
  const parts = [...values].map(([name, value]) => `${name} = ${show(value, decimal && terminates(value))}`).sort();
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts.join("");
}

/** Plain text for a term, short enough to name a function's argument. */
export function showTerm(term: Term, nested = false): string {
  if (typeof term === "string") return term;
  const [operator, ...operands] = term;
  if (!"+-*/^".includes(operator))
    return operands.length ? `${operator}(${operands.map((part) => showTerm(part)).join(", ")})` : operator;
  const parts = operands.map((part) => showTerm(part, operator !== "+"));
  const text = operator === "-" ? `-${parts[0]}` : parts.join(operator).replaceAll("+-", "-");
  return nested ? `(${text})` : text;
}
