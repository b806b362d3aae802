import { isMeasure, MULTIPLIER } from "./units.js";
import { GRAMMAR_WORDS } from "./vocabulary.js";
import type { Token } from "./words.js";

/** An unbroken stretch of mathematics, with the tokens on either side of it. Words inside it are units. */
export interface Run {
  tokens: Token[];
  previous: Token | undefined;
  next: Token | undefined;
}

const LONGEST_UNIT = 4;

function endsOperand(token: Token | undefined): boolean {
  if (token?.kind === "operator") return "%!°".includes(token.text);
  return token?.kind === "number" || token?.kind === "close" || token?.kind === "name";
}

function isGrammar(word: Token): boolean {
  // `4 \text{ (Monday)} + 6`
  if (word.math && /^\([a-z]+(?: [a-z]+)?\)$/i.test(word.text))
    return GRAMMAR_WORDS.has(word.text.slice(1).split(/\W/)[0] as string);
  const first = word.math ? (word.text.split(" ")[0] as string) : word.text;
  return GRAMMAR_WORDS.has(first.toLowerCase()) || (word.math && /^[(,.]|[:,.]$/.test(word.text));
}

/** Where the unit that starts at `from` ends, as in `12 red boxes x 8` or `60 km/h * 2`; `from` if there is none. */
function unitEnd(tokens: readonly Token[], from: number): number {
  let at = from;
  while (at - from < LONGEST_UNIT) {
    const token = tokens[at];
    if (token?.kind === "word" && !isGrammar(token)) at++;
    else if (token?.text === "/" && tokens[at + 1]?.kind === "word") at++;
    else break;
  }
  const [first, next] = [tokens[from] as Token, tokens[at]];
  if (first.math) return at;
  if (first.kind === "word" && first.text.length < 3 && !isMeasure(first.text) && !/^(?:a|an|of)$/.test(first.text))
    return from;
  if (remarkEnd(tokens, at) > at) return at;
  const isHyphen = next?.text === "-" && !next.spaced;
  return !isHyphen && (next?.kind === "operator" || next?.kind === "relation" || next?.kind === "close") ? at : from;
}

/** The slash of `$35/hour`. */
function startsRate(tokens: readonly Token[], at: number): boolean {
  const [amount, slash, unit] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  return (
    slash?.text === "/" &&
    !slash.spaced &&
    amount?.kind === "number" &&
    unit?.kind === "word" &&
    /^[a-z]+$/.test(unit.text)
  );
}

/** Where a remark on an operand ends, as in `100 (first day) + 50`; `from` if there is none. */
function remarkEnd(tokens: readonly Token[], from: number): number {
  if (tokens[from]?.text !== "(" || !(tokens[from - 1]?.kind === "number" || tokens[from - 1]?.kind === "word"))
    return from;
  let at = from + 1;
  while (at - from <= 2 * LONGEST_UNIT && tokens[at]?.kind === "word") at++;
  const next = tokens[at + 1];
  const goesOn =
    next?.kind === "relation" || (next?.kind === "operator" && (next.text !== "-" || tokens[at + 3]?.text === "("));
  return at > from + 1 && (tokens[from + 1]?.text.length ?? 0) > 1 && tokens[at]?.kind === "close" && goesOn
    ? at + 1
    : from;
}

/** `20% of 35` and `3/4 of 200` are products. */
function isPartOf(tokens: readonly Token[], at: number): boolean {
  const whole = tokens[tokens[at + 1]?.text === "the" ? at + 2 : at + 1];
  if (tokens[at]?.text !== "of" || whole?.kind !== "number") return false;
  return tokens[at - 1]?.text === "%" || tokens[at - 1]?.text === "{" || tokens[at - 2]?.text === "/";
}

/** Drops the delimiters inside a formula that is typed half in prose, as in `30 + $x$ = 45`. */
function withoutInnerDelimiters(tokens: readonly Token[]): Token[] {
  let mixed = false;
  return tokens.filter((token, at) => {
    if (token.kind === "word" || (token.kind === "stop" && token.text !== "$")) mixed = false;
    if (token.text !== "$" || token.kind !== "stop") return true;
    // A delimiter at either end joins nothing.
    if (at === 0 || at === tokens.length - 1) return true;
    const sign = tokens[token.math ? at + 1 : at - 1];
    const operand = tokens[token.math ? at - 1 : at + 1];
    // A dash beside LaTeX is a list's, unless the formula is mixed already.
    const joins =
      sign &&
      !sign.math &&
      (sign.kind === "relation" ||
        (sign.kind === "operator" && (/^[+*/÷]$/.test(sign.text) || (mixed && sign.text === "-"))));
    if (joins && operand?.math) mixed = true;
    return !(joins && operand?.math);
  });
}

/** Cuts a text's tokens into runs, at words, punctuation and brackets that do not pair up. */
export function findRuns(all: readonly Token[]): Run[] {
  const tokens = withoutInnerDelimiters(all);
  const runs: Run[] = [];
  let start = 0;
  const open: number[] = [];
  const endAt = (end: number): void => {
    if (end > start)
      runs.push({
        tokens: tokens.slice(start, end),
        previous: start ? tokens[start - 1] : undefined,
        next: tokens[end],
      });
    start = end + 1;
  };
  const cutAt = (at: number): void => {
    if (open.length) open.splice(0).forEach(endAt);
    endAt(at);
  };

  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const remark = token.kind === "open" && at > start ? remarkEnd(tokens, at) : at;
    if (remark > at) {
      for (; at < remark; at++) tokens[at] = { ...(tokens[at] as Token), kind: "word", text: "" };
      at--;
    } else if (token.kind === "open") open.push(at);
    else if (token.kind === "close") open.pop() === undefined && cutAt(at);
    else if (token.kind === "stop") cutAt(at);
    else if (token.kind === "pause") open.length === 0 && cutAt(at);
    else if (token.kind === "word" || startsRate(tokens, at)) {
      const end = at > start && endsOperand(tokens[at - 1]) ? unitEnd(tokens, at) : at;
      if (at > start && isPartOf(tokens, at)) {
        tokens[at] = { ...token, kind: "operator", text: "*" };
        if (tokens[at + 1]?.kind === "word") tokens[++at] = { ...token, text: "" };
      } else if (end > at) {
        for (; at < end; at++) {
          const word = tokens[at] as Token;
          tokens[at] = { ...word, kind: MULTIPLIER.test(word.text) ? "unknown" : "word" };
        }
        at--;
      } else if (token.kind !== "word") continue;
      else if (token.math && (open.length > 0 || !isGrammar(token))) tokens[at] = { ...token, kind: "name" };
      else cutAt(at);
    }
  }
  cutAt(tokens.length);
  return runs;
}
