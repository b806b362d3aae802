/** A solution written as one text: its steps and its final answer. Both are spans, so that they can be corrected in place. */
import type { Span } from "../spans.js";

export type Splitting = "lines" | "paragraphs";

const STEP_WORD = String.raw`(?:#+ *|\*\*)?step *(\d+)`;
/** Surest first. A marker within a line counts only in a text that opens with one, since it may be a reference or a sum. */
const STEP_MARKERS = [
  {
    pattern: new RegExp(String.raw`^ *${STEP_WORD}(?: *[:.)]| +[-–—] |(?=\*\*)| *$)(?:\*\*:?)?`, "gim"),
    mustOpen: false,
  },
  { pattern: new RegExp(String.raw`(?<=^|\s)${STEP_WORD} *:(?:\*\*)?`, "gi"), mustOpen: false },
  { pattern: new RegExp(String.raw`(?<=^|[.;!?]\s+)${STEP_WORD}[.)]`, "gi"), mustOpen: true },
  { pattern: /^ *\(?(\d+)[.):](?=\s)/gm, mustOpen: false },
  { pattern: /(?<=^|\s)(?<![=+×*/-] )\(?(\d+)[.)](?= )(?! \d+[.)] )/g, mustOpen: true },
];
/** Displays, environments, drawings and code, whose line breaks do not end a step. */
const BLOCK_EDGE = /\\\\|(\\\[|\\begin\{|\[asy\])|(\\\]|\\end\{|\[\/asy\])|(\$\$|```)/g;

/** Numbered steps if there are any; otherwise paragraphs, or lines when there is only one paragraph. */
export function stepSpans(text: string, splitting?: Splitting): Span[] {
  const body = text.slice(0, finalLineOf(text)?.start);
  const spans = (splitting === "lines" ? undefined : numbered(body)) ?? unnumbered(body, splitting);
  return spans.map((span) => trimmed(body, span));
}

function numbered(text: string): Span[] | undefined {
  let only: Span[] | undefined;
  for (const { pattern, mustOpen } of STEP_MARKERS) {
    const markers: RegExpExecArray[] = [];
    for (const match of text.matchAll(pattern)) {
      const [number, last] = [Number(match[1]), markers.at(-1)];
      if (last ? number === Number(last[1]) + 1 : number <= 1) markers.push(match);
    }
    const opens = markers[0] !== undefined && text.slice(0, markers[0].index).trim() === "";
    if (mustOpen && !opens) continue;
    // Words before the first marker stay with the first step, so that the steps keep their numbers.
    const spans = markers.map((marker, index) => ({
      start: index === 0 && !opens ? 0 : marker.index + marker[0].length,
      end: markers[index + 1]?.index ?? text.length,
    }));
    if (spans.length > 1) return spans;
    if (opens && !text.trim().includes("\n")) only ??= spans;
  }
  return only;
}

function unnumbered(text: string, splitting?: Splitting): Span[] {
  const byParagraph = splitting ? splitting === "paragraphs" : /\n\s*\n/.test(text.trim());
  const spans: Span[] = [];
  const blocks = blocksOf(text);
  let start = 0;
  for (const { index } of text.matchAll(byParagraph ? /\n\s*\n|$/g : /\n|$/g)) {
    while (blocks[0] && blocks[0].end <= index) blocks.shift();
    if (blocks[0] && blocks[0].start < index) continue;
    if (text.slice(start, index).trim() !== "") spans.push({ start, end: index });
    start = index;
  }
  return spans;
}

function blocksOf(text: string): Span[] {
  const blocks: Span[] = [];
  let depth = 0;
  let fenced = false;
  let start = 0;
  for (const { 1: opens, 2: closes, 3: fence, index } of text.matchAll(BLOCK_EDGE)) {
    if (fence) fenced = !fenced;
    if (opens || (fence && fenced)) {
      if (depth++ === 0) start = index;
    } else if ((closes || fence) && depth > 0 && --depth === 0) blocks.push({ start, end: index });
  }
  return blocks;
}

function trimmed(text: string, { start, end }: Span): Span {
  const part = text.slice(start, end);
  const from = start + part.length - part.trimStart().length;
  return { start: from, end: from + part.trim().length };
}

/** GSM8K's `#### 18`, which ends a solution. */
export function finalLineOf(text: string): Span | undefined {
  const start = text.lastIndexOf("####");
  const isFinal = start !== -1 && (text[start - 1] ?? "").trim() === "" && !text.slice(start).trim().includes("\n");
  return isFinal ? { start, end: text.length } : undefined;
}

/** What follows a final `####`, or the content of the last `\boxed`. */
export function finalAnswerOf(text: string): Span | undefined {
  const line = finalLineOf(text);
  if (line) return trimmed(text, { ...line, start: line.start + "####".length });
  const box = [...text.matchAll(/\\(?:boxed|fbox)(?:\s*\{| +([^\s$]+))/dg)].at(-1);
  if (box === undefined) return undefined;
  const after = box.index + box[0].length;
  if (box[1]) return { start: after - box[1].length, end: after };
  let depth = 1;
  for (const { 0: brace, index } of text.slice(after).matchAll(/\\.|[{}]/g)) {
    depth += brace === "{" ? 1 : brace === "}" ? -1 : 0;
    if (depth === 0) return trimmed(text, { start: after, end: after + index });
  }
  return undefined;
}
