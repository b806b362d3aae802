import type Fraction from "fraction.js";
import { magnitude } from "./integers.js";
import { estimate, isRational, type Value } from "./value.js";

function showFraction(value: Fraction, decimal: boolean): string {
  if (value.d === 1n || !decimal) return value.toFraction();
  return 10n ** 12n % value.d === 0n ? value.toString() : `about ${Number(estimate(value).toPrecision(8))}`;
}

function showPart(radicand: bigint, part: Fraction): string {
  const root = `${magnitude(radicand) > 1n ? `√${magnitude(radicand)}` : ""}${radicand < 0n ? "i" : ""}`;
  const top = part.n === 1n && root ? root : `${part.n}${root}`;
  return `${part.s < 0n ? "-" : "+"} ${top}${part.d > 1n ? `/${part.d}` : ""}`;
}

/** A value as a reader would write it, with decimals in place of fractions and roots if asked. */
export function show(value: Value, decimal = false): string {
  if (isRational(value)) return showFraction(value, decimal).replace(/(\d{20})\d{21,}(\d{20})/g, "$1…$2");
  if (!(value instanceof Map) || decimal) return `about ${Number(estimate(value).toPrecision(8))}`;
  return [...value]
    .sort(([a], [b]) => Number(a < 0n) - Number(b < 0n) || Number(magnitude(a) - magnitude(b)))
    .map(([radicand, part]) => showPart(radicand, part))
    .join(" ")
    .replace(/^\+ |^(-) /, "$1");
}
