/** Splits audited text into prose and LaTeX. Where in doubt it is prose, which is shown exactly as written. */

export interface Span {
  start: number;
  end: number;
}

export interface Segment extends Span {
  /** The LaTeX inside the delimiters. Prose has none. */
  math?: Span & { display: boolean };
}

const LONGEST_FORMULA = 5_000;
const OPENER = /\\begin\{(?:align|equation|gather|alignat)\*?\}|\\[\\$([]|\$\$?/g;
const CLOSERS: Record<string, string> = { "\\(": "\\)", "\\[": "\\]", $$: "$$", $: "$" };
const WORD = /(?<![\\a-z])(?:[a-z]{3,}|is|of|to|or|in|so|on|at|by)(?![a-z(])/i;

function isMoney(before: string, inside: string, after: string): boolean {
  if (/\n\s*\n|<</.test(inside) || /^\.?\d/.test(after)) return true;
  const touchesAmount = /\d/.test(before) || /^\s*[-(.]?\d/.test(inside);
  if (!touchesAmount || /[\\^_]/.test(inside)) return false;
  return /\d/.test(before) || WORD.test(inside) || /[-+*/=(]\s*$|^\S.*\s$/s.test(inside);
}

function formulaAt(text: string, start: number, opener: string): Segment | undefined {
  const isEnvironment = opener.startsWith("\\begin");
  const closer = isEnvironment ? opener.replace("begin", "end") : CLOSERS[opener];
  if (!closer) return undefined;
  const from = start + opener.length;
  const ahead = text.slice(from, from + LONGEST_FORMULA);
  const length = closer === "$" ? ahead.search(/(?<!\\)\$/) : ahead.indexOf(closer);
  if (length <= 0) return undefined;
  const end = from + length + closer.length;
  if (closer === "$" && isMoney(text[start - 1] ?? "", ahead.slice(0, length), text.slice(end, end + 2))) {
    return undefined;
  }
  const inside = isEnvironment ? { start, end } : { start: from, end: from + length };
  return { start, end, math: { ...inside, display: closer !== "$" && closer !== "\\)" } };
}

/** The segments cover the text, in order and without gaps. */
export function segmentsOf(text: string): Segment[] {
  const segments: Segment[] = [];
  let covered = 0;
  const openers = new RegExp(OPENER);
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const formula = formulaAt(text, match.index, match[0]);
    if (!formula) continue;
    if (formula.start > covered) segments.push({ start: covered, end: formula.start });
    segments.push(formula);
    covered = openers.lastIndex = formula.end;
  }
  return covered < text.length ? [...segments, { start: covered, end: text.length }] : segments;
}

/** Cuts a span wherever a mark starts or ends. */
export function cutAtMarks({ start, end }: Span, marks: Span[]): (Span & { marked: boolean })[] {
  const inner = marks.flatMap((mark) => [mark.start, mark.end]).filter((at) => at > start && at < end);
  const cuts = [...new Set([start, ...inner])].sort((a, b) => a - b);
  return cuts.map((from, index) => ({
    start: from,
    end: cuts[index + 1] ?? end,
    marked: marks.some((mark) => mark.start <= from && from < mark.end),
  }));
}
