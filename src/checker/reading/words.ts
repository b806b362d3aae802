import { isMeasure } from "./units.js";
import { FUNCTIONS, GRAMMAR_WORDS, type TokenKind } from "./vocabulary.js";

export interface Token {
  kind: TokenKind;
  /** The meaning, the same for all spellings. A number's is as written. */
  text: string;
  start: number;
  end: number;
  /** Inside LaTeX. */
  math: boolean;
  /** After white space. */
  spaced: boolean;
}

/** The tokenizer's state, as far as letters need it. */
export interface Typeset {
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly math: boolean;
  push(kind: TokenKind, text: string, start: number, end?: number): void;
}

function pushLetters(out: Typeset, letters: string, start: number): void {
  for (let at = 0; at < letters.length; at++) out.push("name", letters[at] as string, start + at, start + at + 1);
}

function isTimesSign(out: Typeset, start: number): boolean {
  const previous = out.tokens.at(-1);
  if (!previous || !(["number", "word", "close"].includes(previous.kind) || previous.text === "%")) return false;
  const after = out.text.slice(start + 1, start + 5);
  return previous.end === start ? /^\$?\d/.test(after) : /^ *[$€£]?\.?\d|^ +\(/.test(after);
}

function proseLetter(out: Typeset, letter: string, start: number): void {
  const previous = out.tokens.at(-1);
  const after = out.text.slice(start + 1, start + 4);
  const isUnit = (previous?.kind === "number" && previous.end < start) || previous?.text === "/";
  if ((letter === "x" || letter === "X") && isTimesSign(out, start)) out.push("operator", "*", start);
  else if ("aAI".includes(letter) && /^ [a-zA-Z\d$]/.test(after) && previous?.kind !== "operator")
    out.push("word", letter, start);
  else if (isUnit && isMeasure(letter) && (previous.kind === "number" || out.tokens.at(-2)?.kind === "word")) {
    out.push("word", letter, start);
  } else out.push("name", letter, start);
}

/** Decides whether letters are a word, a function, a product of variables or a times sign. `textEnd` marks `\text`. */
export function wordTokens(out: Typeset, letters: string, start: number, textEnd?: number): void {
  const end = textEnd ?? start + letters.length;
  const previous = out.tokens.at(-1);
  const known = FUNCTIONS.get(letters);
  if (known && (/^\s?[(_^]|^\\left/.test(out.text.slice(end, end + 5)) || (out.math && !isMeasure(letters)))) {
    out.push("function", known[1], start);
  } else if (
    letters === "choose" &&
    !out.math &&
    previous?.kind === "number" &&
    /^ \d/.test(out.text.slice(end, end + 2))
  ) {
    out.push("operator", "choose", start);
  } else if (letters === "mod") out.push("operator", "mod", start);
  else if (textEnd !== undefined) out.push("word", letters, start);
  else if (letters === "pi") out.push("name", "pi", start);
  else if (out.math) {
    if (/^[A-Z]{2,}$/.test(letters)) out.push("name", letters, start);
    else if (
      letters.length > 4 ||
      /^[A-Z][a-z]{3}/.test(letters) ||
      (letters.length > 2 && GRAMMAR_WORDS.has(letters))
    ) {
      out.push("word", letters, start);
    } else pushLetters(out, letters, start);
  } else if (letters.length === 1) proseLetter(out, letters, start);
  else if (previous?.kind === "number" && previous.end === start && !isMeasure(letters)) {
    if (/^[A-Z]{2,3}$/.test(letters) && !/^(?:AM|PM)$/.test(letters)) out.push("name", letters, start);
    else if (letters.length < 4 && !/^(?:st|nd|rd|th|am|pm)$/i.test(letters)) pushLetters(out, letters, start);
    else out.push("unknown", letters, start);
  } else out.push(/^[A-Z]{2,3}$/.test(letters) && !isMeasure(letters) && !known ? "name" : "word", letters, start);
}
