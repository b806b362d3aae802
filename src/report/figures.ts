/** How figures are written, in every rendering. */
import { withCommas } from "../protocol/wording.js";
import type { Rate } from "../stats/rate.js";

/** `86.2%`. Rounding never turns some into none or most into all. */
export function percent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  const gap = 100 * Math.min(share, 1 - share);
  const decimals = Math.min(6, Math.max(1, gap < 0.1 ? Math.ceil(-Math.log10(gap)) : 1));
  return `${(100 * share).toFixed(decimals)}%`;
}

export const span = (low: number, high: number): string => `${percent(low)} to ${percent(high)}`;

export const fraction = ({ count, of }: Pick<Rate, "count" | "of">): string =>
  `${withCommas(count)} of ${withCommas(of)}`;

/** `a, b and c`, cut short where there are many. */
export function listed(names: string[], most = 6): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** Joins the parts that apply into one paragraph. */
export const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" ");

export const roundsNamed = (ids: string[]): string => `${ids.length === 1 ? "round" : "rounds"} ${listed(ids)}`;
