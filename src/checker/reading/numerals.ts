import { giveUp } from "../math/budget.js";
import { isWhole, type Term } from "../math/term.js";

const GROUPED = String.raw`[1-9]\d{0,2}(?:(?:,(?:\\!\s?)?|\{,\}|\\,|[\u202f\u2009])\d{3}(?!\d))+`;
const DECIMALS = String.raw`\.(?:\d*\\(?:overline|bar)(?:\{\d+\}|\s?\d)|\d+(?:[eE][-+]?\d{1,3}(?!\w))?)`;

/** Thousands separators, decimals, repeating decimals and scientific notation. */
export const NUMERAL = String.raw`(?:${GROUPED}|\d+)(?:${DECIMALS}|[eE]-?\d{1,3}(?!\w))?|(?<![\w.)])${DECIMALS}`;

export function numeralTerm(written: string): Term {
  if (isWhole(written)) return written;
  const [digits = "", repeat] = written.split(/\\overline|\\bar/).map((part) => part.replace(/[^\d.eE-]/g, ""));
  const [plain = "", exponent] = digits.replace(/^\./, "0.").split(/e/i);
  if (repeat) {
    const places = "0".repeat(plain.length - plain.indexOf(".") - 1);
    return ["+", plain.replace(/\.$/, ""), ["/", repeat, "9".repeat(repeat.length) + places]];
  }
  if (!exponent) return plain;
  return ["*", plain, ["^", "10", exponent.startsWith("-") ? ["-", exponent.slice(1)] : exponent]];
}

export function decimalPlaces(numeral: string): number {
  const point = numeral.indexOf(".");
  return point < 0 ? 0 : numeral.length - point - 1;
}

export function isNumeralIn(digits: string, base: string): boolean {
  return /^\d\d?$/.test(base) && digits.length <= 64 && [...digits].every((digit) => Number(digit) < Number(base));
}

/** `221_4` */
export function inBase(digits: string, base: string): Term {
  if (!isNumeralIn(digits, base)) giveUp();
  return ["+", ...[...digits].map((digit, at): Term => ["*", digit, ["^", base, String(digits.length - 1 - at)]])];
}
