import { attempt } from "./math/budget.js";
import { evaluate, numeralValue } from "./math/evaluate.js";
import { simpleFractionNear } from "./math/show.js";
import { isClosed, uses, without } from "./math/term.js";
import { boundsOf, estimate, isComplex, isRational, type Value } from "./math/value.js";
import { PLAIN_NOTATION } from "./reading/cursor.js";
import { parse } from "./reading/parse.js";
import { tokenize } from "./reading/tokenize.js";

const SIGNIFICANT_DIGITS = 12;
const LONGEST_TEXT = 3_000;

function canonical(value: Value): string | undefined {
  const fraction = isRational(value) ? value : simpleFractionNear(value);
  if (fraction) return fraction.toFraction();
  if (isComplex(value))
    return JSON.stringify([...value].map(([radicand, part]) => `${part.toFraction()} √${radicand}`).sort());
  const [{ low, high }, middle] = [boundsOf(value), estimate(value)];
  return high - low < Math.abs(middle) * 1e-11 ? `~${middle.toPrecision(SIGNIFICANT_DIGITS)}` : undefined;
}

/**
 * One string for all ways to write a number, if the text is wholly one closed expression.
 * Rational and complex values are exact; other irrational ones are told apart by 12 significant digits.
 */
export function exactValue(text: string): string | undefined {
  if (/^(?:0|-?[1-9]\d*)$/.test(text)) return text;
  if (text.length > LONGEST_TEXT || !/[\dπ¼-¾⅐-⅞]|pi/.test(text)) return undefined;
  if (/^\d+\.\d+$/.test(text)) return attempt(() => numeralValue(text).toFraction());
  // Read as LaTeX, so that `\sqrt2` and `$\sqrt2$` agree.
  const bare = text
    .trim()
    .replace(/(?<!\.)\.$/, "")
    .replace(/\\?\$|\\[()[\]]/g, "");
  const tokens = tokenize(bare.includes("\\") ? `\\(${bare}\\)` : bare).filter((token) => token.text !== "$");
  // `3-4` and `2024-01-02` are ranges and dates more often than differences.
  const term = /^\d+(?:[-–]\d+)+$/.test(bare) ? undefined : parse(tokens, PLAIN_NOTATION);
  if (term === undefined || !isClosed(term)) return undefined;
  return attempt(() => canonical(evaluate(uses(term, "sin", "cos") ? term : without("degrees", term))));
}
