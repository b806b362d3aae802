import type { Term } from "../math/term.js";
import type { Notation } from "./cursor.js";
import { cutAtEnd, cutAtStart } from "./edges.js";
import { parse } from "./parse.js";
import { findRuns, type Run } from "./runs.js";
import { tokenize } from "./tokenize.js";
import type { Token } from "./words.js";

export interface Span {
  start: number;
  end: number;
}

export interface Side extends Span {
  /** Absent where the side cannot be read, or may be only part of what the writer meant. */
  term: Term | undefined;
  /** With a `±`, `term` takes the plus and this the minus. */
  lower: Term | undefined;
  tokens: Token[];
  units: string[];
}

/** A chain such as `a = b < c`, or one expression on its own. */
export interface Formula extends Span {
  sides: Side[];
  /** `relations[n]` stands between `sides[n]` and `sides[n + 1]`. */
  relations: string[];
  /** From a closing `\pmod{7}` or `(mod 7)`. */
  modulus: Side | undefined;
}

function readSide(all: Token[], notation: Notation, position: number): Side {
  const units: string[] = [];
  const tokens: Token[] = [];
  for (let at = 0; at < all.length; at++) {
    const token = all[at] as Token;
    if (token.kind !== "word") tokens.push(token);
    else {
      units.push(...token.text.split(/[\s/]+/).filter(Boolean));
      // The square of `5 cm^2` belongs to the unit.
      if (all[at + 1]?.text === "^") at += all[at + 2]?.kind === "open" ? 4 : 2;
    }
  }
  const hasBothSigns = tokens.some(({ text }) => text === "±");
  const withSign = (sign: string): Term | undefined =>
    parse(
      tokens.map((token) => (token.text === "±" ? { ...token, text: sign } : token)),
      notation,
    );
  return {
    term: hasBothSigns ? withSign("+") : parse(tokens, notation),
    lower: hasBothSigns ? withSign("-") : undefined,
    tokens,
    units,
    start: all[0]?.start ?? position,
    end: all.at(-1)?.end ?? position,
  };
}

/** Takes a closing modulus off the tokens of a side. */
function takeModulus(tokens: Token[]): Token[] | undefined {
  const at = tokens.findIndex((token) => token.kind === "operator" && token.text.endsWith("mod"));
  if (at < 0) return undefined;
  const bracketed = tokens[at - 1]?.kind === "open" && tokens.at(-1)?.kind === "close";
  const modulus = bracketed ? tokens.splice(at - 1).slice(2, -1) : tokens.splice(at).slice(1);
  // In `a mod 5 + 3` the remainder is one operand among others.
  return modulus[0]?.kind === "open" || !modulus.some(({ text }) => /^[-+*/]$/.test(text)) ? modulus : [];
}

function readFormula(text: string, run: Run, notation: Notation): Formula {
  const parts: Token[][] = [[]];
  const relations: string[] = [];
  let depth = 0;
  for (const token of run.tokens) {
    if (token.kind === "open") depth++;
    else if (token.kind === "close") depth--;
    if (token.kind === "relation" && depth === 0) {
      relations.push(token.text);
      parts.push([]);
    } else parts.at(-1)?.push(token);
  }
  const [start, end] = [(run.tokens[0] as Token).start, (run.tokens.at(-1) as Token).end];
  // `27 mod 5 = 2` says at least that the two sides are congruent.
  const moduli = parts.map(takeModulus).filter((tokens) => tokens !== undefined);
  const spellings = new Set(
    moduli.map((tokens) =>
      tokens
        .map(({ text }) => text)
        .join("")
        .replace(/[{}]/g, ""),
    ),
  );
  const modulus = spellings.size > 1 ? [] : moduli[0];
  const sides = parts.map((tokens, at) => readSide(tokens, notation, at ? end : start));
  if (relations.length > 0) {
    if (cutAtStart(text, run)) (sides[0] as Side).term = undefined;
    if (cutAtEnd(text, run)) (sides.at(-1) as Side).term = undefined;
  }
  return { start, end, sides, relations, modulus: modulus && readSide(modulus, notation, end) };
}

/** What may stand between two lines of one display. */
const LINE_BREAK = /^(?:[\s$&]|\\[\\[\]()]|\\q?quad)*$/;

/** Joins a line that starts with a relation or an operator to the line above. */
function joinLines(text: string, runs: Run[]): Run[] {
  const joined: Run[] = [];
  for (const run of runs) {
    const [above, first] = [joined.at(-1), run.tokens[0] as Token];
    const last = above?.tokens.at(-1);
    const isWrapped = last?.math && first.math && (first.text === "+" || "+-*=".includes(last.text));
    const continues = first.kind === "relation" || isWrapped;
    if (above && last && continues && last.end <= first.start && LINE_BREAK.test(text.slice(last.end, first.start))) {
      for (const token of run.tokens) above.tokens.push(token);
      above.next = run.next;
    } else joined.push(run);
  }
  return joined;
}

/** A list's dash is no minus sign, and a remark's brackets are no part of its formula. */
function trim(text: string, whole: Run): Run {
  const remark = whole.tokens.findLastIndex(({ kind }) => kind === "open");
  const bracket = whole.tokens[remark];
  const endsInRemark =
    remark > 0 &&
    bracket?.spaced &&
    !bracket.math &&
    whole.tokens[remark - 1]?.kind === "number" &&
    whole.tokens.at(-1)?.kind === "close" &&
    whole.tokens.at(-2)?.kind === "word";
  const run = endsInRemark ? { ...whole, tokens: whole.tokens.slice(0, remark), next: bracket } : whole;
  const [first, second] = run.tokens;
  const last = run.tokens.at(-1);
  const isBullet = (first?.text === "-" || first?.text === "*") && !first.math && /\s/.test(text[first.end] ?? "");
  if (isBullet && second && (!run.previous || run.previous.kind === "stop") && run.previous?.text !== "$") {
    return { ...run, tokens: run.tokens.slice(1), previous: undefined };
  }
  const inner = first?.text === "(" && !first.math && last?.kind === "close" ? run.tokens.slice(1, -1) : [];
  const isRemark = inner.some(({ kind }) => kind === "relation") && !inner.some(({ kind }) => kind === "open");
  return isRemark ? { tokens: inner, previous: first, next: last } : run;
}

/** Every formula of a text, in order. */
export function readFormulas(text: string, notation: Notation): Formula[] {
  return joinLines(text, findRuns(tokenize(text)))
    .filter(({ tokens }) => tokens.length > 1 || tokens[0]?.text !== "-")
    .map((run) => readFormula(text, trim(text, run), notation))
    .sort((a, b) => a.start - b.start);
}
