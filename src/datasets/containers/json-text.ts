/** JSON as text: parsing that keeps long numbers whole, and finding where values start and end. */
import type { DataFile } from "../data-file.js";
import type { Span } from "../spans.js";
import { countLineEnds } from "../text.js";
import type { Path } from "../values.js";

export interface Member extends Span {
  /** Where the member's name starts; in an array, where its value does. */
  keyStart: number;
  key: string | number;
  /** Once they have been looked for. */
  children?: Member[];
}

const COMMENT_LINES = /(?:\s*(?:#|\/\/|```).*)*\s*/y;
const LONG_NUMBER = /[:,[]\s*-?\d[\d.]{15}/;
const STRING_OR_INEXACT = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.]{15,}(?:[eE][-+]?\d+)?|NaN|-?Infinity/g;

/** `line` is the line of the file on which `text` starts. */
export function parseJson(file: DataFile, text: string, line: number): unknown {
  try {
    return JSON.parse(LONG_NUMBER.test(text) ? exactly(text) : text);
  } catch (error) {
    try {
      return JSON.parse(exactly(text));
    } catch {
      const { at, cause } = diagnose(text, (error as Error).message);
      const place = { line: line + countLineEnds(text, 0, at) };
      throw file.error("BAD_JSON", place, `not valid JSON: ${cause}.`, "Correct that line and run the command again.");
    }
  }
}

/** Turns numbers that a double would round into text, and the NaN that Python writes for a missing value into null. */
function exactly(text: string): string {
  return text.replace(STRING_OR_INEXACT, (token) =>
    token[0] === '"' ? token : token === "NaN" ? "null" : `"${token}"`,
  );
}

/** The engine's own message quotes the text around the fault, which may be the key. */
function diagnose(text: string, message: string): { at: number; cause: string } {
  const position = /position (\d+)/.exec(message)?.[1];
  const context = /^Unexpected token '(.)', (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(message);
  const near = context?.[2] ? text.indexOf(context[2]) + Math.min(10, context[2].length - 1) : text.length;
  const at = position === undefined ? near : Number(position);
  if (at >= text.trimEnd().length) return { at, cause: "it ends too early, so it may have been cut off" };
  if (/escape/.test(message)) return { at, cause: "a backslash must be doubled, as in \\\\sqrt" };
  if (/control character/.test(message))
    return { at, cause: "a string holds a raw line break or tab, or lacks its closing quote" };
  if (/['“”]/.test(context?.[1] ?? text[at] ?? ""))
    return { at, cause: "names and strings need straight double quotes" };
  if (/^,\s*[\]}]/.test(text.slice(text.lastIndexOf(",", at)))) return { at, cause: "a comma has nothing after it" };
  if (/^\/[/*]/.test(text.slice(at))) return { at, cause: "it cannot hold comments" };
  const reason = context
    ? "a value is missing or lacks its quotes"
    : message.replace(/ in JSON at .*| at position.*/s, "");
  return { at, cause: reason.replace(/^[A-Z]/, (letter) => letter.toLowerCase()) };
}

function skipSpace(text: string, start: number): number {
  let at = start;
  while (text.charCodeAt(at) <= 32) at++;
  return at;
}

/** Between top-level values only: lines of comment, and the fence that a chat puts around JSON. */
function skipComments(text: string, start: number): number {
  COMMENT_LINES.lastIndex = start;
  return start + (COMMENT_LINES.exec(text)?.[0].length ?? 0);
}

function stringEnd(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** Where the value that starts at `start` ends. It only counts brackets: `parseJson` finds the faults. */
function valueEnd(text: string, start: number): number {
  let depth = 0;
  let at = start;
  do {
    const char = text[at];
    at = char === '"' ? stringEnd(text, at) : at + 1;
    if (char === "{" || char === "[") depth++;
    else if (char === "}" || char === "]") depth--;
    else if (depth === 0 && char !== '"') while (/[\w.+-]/.test(text[at] ?? "")) at++;
  } while (depth > 0 && at < text.length);
  return at;
}

/** The members of the valid object or array that starts at `start`. */
function membersOf(text: string, start: number): Member[] {
  const members: Member[] = [];
  let at = skipSpace(text, start + 1);
  while (at < text.length && text[at] !== "}" && text[at] !== "]") {
    const keyStart = at;
    let key: string | number = members.length;
    if (text[start] === "{") {
      const keyEnd = stringEnd(text, at);
      key = JSON.parse(text.slice(at, keyEnd)) as string;
      at = skipSpace(text, skipSpace(text, keyEnd) + 1);
    }
    const end = valueEnd(text, at);
    members.push({ key, keyStart, start: at, end });
    at = skipSpace(text, end);
    if (text[at] === ",") at = skipSpace(text, at + 1);
  }
  return members;
}

/** The top-level values: one, or many as `jq` prints them. */
export function rootsOf(text: string): Member[] {
  const roots: Member[] = [];
  for (let start = skipComments(text, 0); start < text.length;) {
    const end = valueEnd(text, start);
    roots.push({ key: roots.length, keyStart: start, start, end });
    start = skipComments(text, text[end] === "," ? end + 1 : end);
  }
  return roots;
}

export function childrenOf(text: string, parent: Member): Member[] {
  parent.children ??= membersOf(text, parent.start);
  return parent.children;
}

/** The path starts with an index into `roots`. */
export function memberAt(text: string, roots: Member[], path: Path): Member | undefined {
  let member: Member | undefined;
  for (const key of path) {
    const members: Member[] = member ? childrenOf(text, member) : roots;
    member = typeof key === "number" ? members[key] : members.findLast((each) => each.key === key);
    if (member === undefined) break;
  }
  return member;
}
