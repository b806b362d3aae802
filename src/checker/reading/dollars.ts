const LONGEST_INLINE_MATH = 2_000;
const PROSE = /(?<![\\a-zA-Z])(?:[a-zA-Z]{3,}|is|of|to|or|in|so|on|at)(?![a-zA-Z(])|<<|\n/;

/** Only the end is searched: a pattern that is tied to the end still tries every start. */
function awaitsOperand(text: string): boolean {
  return /(?:[-+*/=(]\s*|\sx\s+)$/.test(text.slice(Math.max(0, text.trimEnd().length - 2)));
}

/** Whether the dollar sign at `at` opens LaTeX. Otherwise it is money. */
export function opensMath(text: string, at: number): boolean {
  const closer = text.indexOf("$", at + 1);
  if (closer < 0 || closer - at > LONGEST_INLINE_MATH) return false;
  const inside = text.slice(at + 1, closer);
  // An escaped dollar sign is money inside LaTeX, unless this one is money too.
  if (inside.endsWith("\\")) return !PROSE.test(inside);
  const followsAmount = /\d/.test(text.charAt(at - 1));
  if (!followsAmount && !/^\s*(?:[-(.]?\d|<<)/.test(inside)) return true;
  if (/^(?:\.?\d|<<)/.test(text.slice(closer + 1, closer + 3)) || awaitsOperand(inside)) return false;
  return !followsAmount && (/[\\^_]/.test(inside) || !PROSE.test(inside));
}
