import { giveUp } from "./budget.js";

/** Bounds that are certain to hold a real number. */
export interface Interval {
  low: number;
  high: number;
}

/** Sixteen units in the last place. Basic operations err by half of one, and the functions of `Math` by about one. */
const SLACK = 2 ** -48;

/** Bounds on a number that lies among these rounded results. */
export function around(...results: number[]): Interval {
  const [low, high] = [Math.min(...results), Math.max(...results)];
  const bounds = { low: low - Math.abs(low) * SLACK - 1e-300, high: high + Math.abs(high) * SLACK + 1e-300 };
  return Number.isFinite(bounds.low) && Number.isFinite(bounds.high) ? bounds : giveUp();
}

export function addIntervals(a: Interval, b: Interval): Interval {
  return around(a.low + b.low, a.high + b.high);
}

export function multiplyIntervals(a: Interval, b: Interval): Interval {
  return around(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

export function invertInterval(value: Interval): Interval {
  return value.low > 0 || value.high < 0 ? monotone((x) => 1 / x, value) : giveUp();
}

/** Applies a function that only rises or only falls. Outside its domain it yields NaN, which gives up. */
export function monotone(apply: (x: number) => number, value: Interval): Interval {
  return around(apply(value.low), apply(value.high));
}

/** Applies sine or cosine, whose slope is never more than 1. */
export function wave(apply: (x: number) => number, value: Interval): Interval {
  const reach = value.high - value.low + SLACK;
  return around(apply(value.low) - reach, apply(value.low) + reach);
}
