const LONGEST_INLINE_MATH = 2_000;
const PROSE = /(?<![\\a-zA-Z])(?:[a-zA-Z]{3,}|is|of|to|or|in|so|on|at)(?![a-zA-Z(])|<<|\n/;

/** Whether the dollar sign at `at` opens LaTeX. Otherwise it is money. */
export function opensMath(text: string, at: number): boolean {
  const ahead = text.slice(at + 1, at + LONGEST_INLINE_MATH);
  const length = ahead.search(/(?<!\\)\$/);
  if (length < 0) return false;
  const inside = ahead.slice(0, length);
  const followsAmount = /\d/.test(text[at - 1] ?? "");
  if (!followsAmount && !/^\s*(?:[-(.]?\d|<<)/.test(inside)) return true;
  if (/^(?:\.?\d|<<)/.test(ahead.slice(length + 1, length + 3)) || /(?:[-+*/=(]\s*|\sx\s+)$/.test(inside)) return false;
  return !followsAmount && (/[\\^_]/.test(inside) || !PROSE.test(inside));
}
