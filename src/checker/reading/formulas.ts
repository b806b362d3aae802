import type { Term } from "../math/term.js";
import type { Notation } from "./cursor.js";
import { cutAtEnd, cutAtStart } from "./edges.js";
import { tidyRuns } from "./layout.js";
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

function separateUnits(all: Token[]): [tokens: Token[], units: string[]] {
  if (!all.some(({ kind }) => kind === "word")) return [all, []];
  const [tokens, units]: [Token[], string[]] = [[], []];
  for (let at = 0; at < all.length; at++) {
    const token = all[at] as Token;
    if (token.kind !== "word") tokens.push(token);
    else {
      units.push(...token.text.split(/[\s/]+/).filter(Boolean));
      // The square of `5 cm^2` belongs to the unit.
      if (all[at + 1]?.text === "^") at += all[at + 2]?.kind === "open" ? 4 : 2;
    }
  }
  return [tokens, units];
}

function withSign(tokens: Token[], sign: string): Token[] {
  return tokens.map((token) => (token.text === "±" ? { ...token, text: sign } : token));
}

function readSide(all: Token[], notation: Notation, position: number): Side {
  const [tokens, units] = separateUnits(all);
  const hasBothSigns = tokens.some(({ text }) => text === "±");
  return {
    term: parse(hasBothSigns ? withSign(tokens, "+") : tokens, notation),
    lower: hasBothSigns ? parse(withSign(tokens, "-"), notation) : undefined,
    tokens,
    units,
    start: all[0]?.start ?? position,
    end: all[all.length - 1]?.end ?? position,
  };
}

function isMod({ text }: Token): boolean {
  return text === "mod" || text === "pmod";
}

/** Takes a closing modulus off the tokens of a side. */
function takeModulus(tokens: Token[]): Token[] | undefined {
  const at = tokens.findIndex(isMod);
  if (at < 0) return undefined;
  const bracketed = tokens[at - 1]?.kind === "open" && tokens.at(-1)?.kind === "close";
  const modulus = bracketed ? tokens.splice(at - 1).slice(2, -1) : tokens.splice(at).slice(1);
  // In `a mod 5 + 3` the remainder is one operand among others.
  return modulus[0]?.kind === "open" || !modulus.some(({ text }) => /^[-+*/]$/.test(text)) ? modulus : [];
}

/** `27 mod 5 = 2` says at least that the two sides are congruent. Two different moduli leave none to read. */
function sharedModulus(parts: Token[][]): Token[] {
  const moduli = parts.map(takeModulus).filter((tokens) => tokens !== undefined);
  const spellings = new Set(moduli.map((tokens) => tokens.map(({ text }) => text.replace("{", "")).join("")));
  return spellings.size === 1 ? (moduli[0] as Token[]) : [];
}

function readFormula(text: string, run: Run, notation: Notation): Formula {
  const parts: Token[][] = [];
  const relations: string[] = [];
  let [depth, from] = [0, 0];
  run.tokens.forEach(({ kind, text: symbol }, at) => {
    if (kind === "open") depth++;
    else if (kind === "close") depth--;
    else if (kind === "relation" && depth === 0) {
      relations.push(symbol);
      parts.push(run.tokens.slice(from, at));
      from = at + 1;
    }
  });
  parts.push(run.tokens.slice(from));
  const [start, end] = [(run.tokens[0] as Token).start, (run.tokens.at(-1) as Token).end];
  const modulus = run.tokens.some(isMod) ? sharedModulus(parts) : undefined;
  const sides = parts.map((tokens, at) => readSide(tokens, notation, at ? end : start));
  if (relations.length > 0) {
    if (cutAtStart(text, run)) (sides[0] as Side).term = undefined;
    if (cutAtEnd(text, run)) (sides.at(-1) as Side).term = undefined;
  }
  return { start, end, sides, relations, modulus: modulus && readSide(modulus, notation, end) };
}

/** Every formula of a text, in order. */
export function readFormulas(text: string, notation: Notation): Formula[] {
  return tidyRuns(text, findRuns(tokenize(text)))
    .map((run) => readFormula(text, run, notation))
    .sort((a, b) => a.start - b.start);
}
