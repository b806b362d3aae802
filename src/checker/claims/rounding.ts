import { evaluate, type Values } from "../math/evaluate.js";
import { isNumeral, loneNumeral, mapParts, somePart, type Term, uses } from "../math/term.js";
import { estimate, isInteger, isRational } from "../math/value.js";
import type { Span } from "../reading/formulas.js";
import type { Passage } from "../reading/item.js";
import { decimalPlaces } from "../reading/numerals.js";
import type { Link } from "./link.js";

const ROUNDS =
  /round|approx|about|nearest|roughly|whole|integer|floor|quotient|remainder|left ?over|\bfull\b|complete|at (?:least|most)|estimat|\bR ?\d/i;
const MAX_DECIMALS = 12;

function mentionsRounding({ text }: Passage, { start, end }: Span): boolean {
  return ROUNDS.test(text.slice(Math.max(0, start - 150), end + 150));
}

export function hasDecimals(term: Term): boolean {
  return somePart(term, (part) => isNumeral(part) && part.includes("."));
}

/** How far a side could be from the value it stands for, if each of its decimals is off by one in the last place. */
export function looseness(term: Term, mayBeRounded: (numeral: string) => boolean, values: Values | undefined): number {
  const decimals = new Set<string>();
  somePart(term, (part) => isNumeral(part) && mayBeRounded(part) && decimals.add(part).size >= MAX_DECIMALS);
  let total = 0;
  for (const decimal of decimals) {
    const unit = `0.${"0".repeat(decimalPlaces(decimal) - 1)}1`;
    const nudged = mapParts(term, (part) => (part === decimal ? ["+", part, unit] : part));
    total += Math.abs(estimate(evaluate(["+", nudged, ["-", term]], values)));
  }
  return total;
}

function mostPlaces(term: Term): number {
  if (typeof term === "string") return isNumeral(term) ? decimalPlaces(term) : 0;
  return term.slice(1).reduce((most: number, operand) => Math.max(most, mostPlaces(operand)), 0);
}

/** One unit in the last place that a whole number shows: 100 for 4,300. */
function wholeUnit(term: Term, keepZeros: boolean): number {
  const numeral = loneNumeral(term);
  if (numeral === undefined || numeral.includes(".")) return 0;
  const zeros = keepZeros || numeral === "0" ? 0 : numeral.length - numeral.replace(/0+$/, "").length;
  return 10 ** zeros * (uses(term, "percent") ? 0.01 : 1);
}

/** The largest gap between two sides that rounding explains. */
export function tolerance(link: Link, left: Term, right: Term, values?: Values): number {
  const approximate = link.relation === "≈";
  const [a, b] = [evaluate(left, values), evaluate(right, values)];
  const mayRound = approximate || (!isInteger(a) && (mentionsRounding(link.passage, link) || uses(right, "percent")));
  // In prose a large quotient is often given to the nearest whole number without a word.
  const roundsSilently =
    !link.right.tokens[0]?.math && !isInteger(a) && loneNumeral(right) !== undefined && isInteger(b) && b.n >= 10n;
  if (!mayRound && !roundsSilently && !hasDecimals(left) && !hasDecimals(right)) return 0;

  const isIrrational = !isRational(a) || !isRational(b);
  const isResult = loneNumeral(right) !== undefined;
  // A result with more places than its operands was worked out from them as they stand.
  const operandsExact = isResult && mostPlaces(right) > mostPlaces(left);
  const mayBeRounded = (numeral: string): boolean =>
    isIrrational
      ? numeral.includes(".")
      : decimalPlaces(numeral) > (approximate ? 0 : 1) && !/(?:0|\.[27]5)$/.test(numeral);
  const slack = (side: Term, exact: boolean): number => {
    if (loneNumeral(side) !== undefined) return looseness(side, (numeral) => numeral.includes("."), values);
    return exact ? 0 : looseness(side, mayBeRounded, values) * (isIrrational ? 1 : 0.5);
  };
  const whole = mayRound ? wholeUnit(right, !approximate) : roundsSilently ? 0.5 : 0;
  const relative = approximate ? Math.abs(estimate(b)) * (isResult ? 0.001 : 0.05) : 0;
  return Math.max(relative, (slack(left, operandsExact) + slack(right, false) + whole) * 0.999999);
}
