/**
 * How many of a round's items are wrongly keyed. Errors that disputes found are counted, never extrapolated. The
 * other items are estimated from the spot checks that fell among them, which are a simple random sample of them as
 * long as what disputes found did not depend on the draw.
 */
import { fewestMarked, mostMarked } from "./hypergeometric.js";

/** The chance that each end of a 95% interval may miss. */
export const TAIL = 0.025;

export interface SpotCheck {
  /** `wrong` and `right` are said of the sealed key. */
  result: "wrong" | "right" | "unresolved" | "open";
  /** A dispute amended this item as well: `apart` from the check, or perhaps only `because` of it. */
  disputed?: "apart" | "because";
}

export interface CheckedRound {
  items: number;
  /** Items that disputes amended, drawn or not. */
  disputedErrors: number;
  /** In the order drawn. */
  checks: SpotCheck[];
}

export interface Interval {
  value: number;
  low: number;
  high: number;
}

/**
 * The checks up to the last one ruled. Those passed over may be the hard ones, so they stay in the sample, as
 * unresolved.
 */
export function sampleOf({ checks }: CheckedRound): { wrong: number; right: number; unresolved: number } {
  const reached = checks.slice(0, checks.findLastIndex(({ result }) => result !== "open") + 1);
  const sample = reached.filter(({ disputed }) => !disputed);
  const count = (wanted: SpotCheck["result"]): number => sample.filter(({ result }) => result === wanted).length;
  return { wrong: count("wrong"), right: count("right"), unresolved: count("unresolved") + count("open") };
}

/** Whether the checks say anything about the items that disputes did not amend, or no such item is left. */
export function isSampled(round: CheckedRound): boolean {
  const { wrong, right } = sampleOf(round);
  const isAnyRuled = round.checks.some(({ result }) => result !== "open");
  return wrong + right > 0 || (isAnyRuled && round.disputedErrors === round.items);
}

/** In items. Each end misses with a chance of at most `tail`. With no sample it runs from the floor to all items. */
export function errorCount(round: CheckedRound, tail = TAIL): Interval {
  const { items, disputedErrors, checks } = round;
  const { wrong, right, unresolved } = sampleOf(round);
  const [population, drawn] = [items - disputedErrors, wrong + right + unresolved];
  const low = disputedErrors + fewestMarked({ population, drawn, found: wrong }, tail);
  // Were these disputed only because their checks found them wrong, they would belong to the sample.
  const doubtful = checks.filter(({ disputed }) => disputed === "because").length;
  const atWorst = { population: population + doubtful, drawn: drawn + doubtful, found: wrong + unresolved + doubtful };
  const high = disputedErrors - doubtful + mostMarked(atWorst, tail);
  const value = disputedErrors + (wrong === 0 ? 0 : (population * wrong) / (wrong + right));
  return { value: Math.min(high, Math.max(low, value)), low, high };
}
