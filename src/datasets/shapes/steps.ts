/** A solution written as one text: its steps and its final answer. Both are spans, so that they can be corrected in place. */
import type { Span } from "../spans.js";

export type Splitting = "lines" | "paragraphs";

const STEP_MARKERS = [
  /(?<=^|\s)(?:#+ *|\*\*)?step *(\d+)(?: *[:.)]| +[-–—] |(?=\*\*)| *$)(?:\*\*:?)?/gim,
  /^ *\(?(\d+)[.):](?=\s)/gm,
  /(?<=^|\s)\(?(\d+)[.)](?= )/g,
];
/** Displays, environments, drawings and code, whose line breaks do not end a step. */
const BLOCK_EDGE = /\\\\|(\\\[|\\begin\{|\[asy\])|(\\\]|\\end\{|\[\/asy\])|(\$\$|```)/g;
const FINAL_LINE = /(?<=^|\s)####(?!#)(.*)\s*$/d;

/** Numbered steps if there are any; otherwise paragraphs, or lines when there is only one paragraph. */
export function stepSpans(text: string, splitting?: Splitting): Span[] {
  const body = text.slice(0, FINAL_LINE.exec(text)?.index);
  const spans = (splitting === "lines" ? undefined : numbered(body)) ?? unnumbered(body, splitting);
  return spans.map((span) => trimmed(body, span));
}

function numbered(text: string): Span[] | undefined {
  for (const [kind, pattern] of STEP_MARKERS.entries()) {
    const markers: RegExpExecArray[] = [];
    for (const match of text.matchAll(pattern)) {
      const startsText = text.slice(0, match.index).trim() === "";
      // A bare number inside a line is a marker only in a text that opens with one.
      if (Number(match[1]) === markers.length + 1 && (markers.length > 0 || kind < 2 || startsText)) {
        if (markers.length === 0 || kind < 2 || !/[=+×*/-]\s*$/.test(text.slice(match.index - 3, match.index)))
          markers.push(match);
      }
    }
    const [first] = markers;
    if (first === undefined) continue;
    const hasPreamble = text.slice(0, first.index).trim() !== "";
    if (markers.length === 1 && (hasPreamble || kind > 0)) continue;
    // Words before the first marker stay with step 1, so that the steps keep their numbers.
    return markers.map((marker, index) => ({
      start: index === 0 && hasPreamble ? 0 : marker.index + marker[0].length,
      end: markers[index + 1]?.index ?? text.length,
    }));
  }
  return undefined;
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

/** What follows a final `####`, or the content of the last `\boxed`. */
export function finalAnswerOf(text: string): Span | undefined {
  const [start, end] = FINAL_LINE.exec(text)?.indices?.[1] ?? [];
  if (start !== undefined && end !== undefined) return trimmed(text, { start, end });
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
