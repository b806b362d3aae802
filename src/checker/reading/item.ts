import type { Notation } from "./cursor.js";
import { type Formula, readFormulas, type Side } from "./formulas.js";

/** The problem or one step. */
export interface Passage {
  /** From 1; the problem is 0. */
  step: number;
  text: string;
  formulas: Formula[];
}

/** An item as the kinds of claim see it. */
export interface Reading {
  /** The problem, then the steps, so that `passages[n]` is step `n`. */
  passages: Passage[];
  /** All passages together. */
  text: string;
  notation: Notation;
  hasVariables: boolean;
}

/** `p(x)`, `d(a, b)` and `P(3)` */
const APPLIED = /(?<![a-zA-Z\\])[a-zA-Z](?:_\w)?\((?:[a-zA-Z]\)|\w+, ?\w+\))|[A-Z]\(\d+\)/g;

function notationOf(text: string): Notation {
  return {
    functions: new Set(["f", "g", "h", ...(text.match(APPLIED) ?? []).map((call) => call.charAt(0))]),
    imaginary:
      /complex|imaginary|\d ?i\b|i\^2 ?= ?-1|[-+] ?i\)/.test(text) &&
      !/(?<![\w+-] ?)\bi ?(?:=|\\le|\\in|<) ?(?!\\sqrt)|_\{?i\b/.test(text),
    countsPrimes: /prime|totient|Euler/.test(text),
    specialBrackets: /(?:greatest|largest|nearest) integer|floor|integ(?:er|ral) part|\[\w\]/i.test(text),
  };
}

export function readItem(problem: string, steps: readonly string[]): Reading {
  const texts = [problem, ...steps];
  const text = texts.join("\n");
  const notation = notationOf(text);
  const passages = texts.map((own, step) => ({ step, text: own, formulas: readFormulas(own, notation) }));
  const isOpen = ({ tokens }: Side): boolean => tokens.some(({ kind }) => kind === "name");
  const hasVariables = passages.some(
    ({ step, formulas }) => step > 0 && formulas.some(({ sides }) => sides.some(isOpen)),
  );
  return { text, passages, notation, hasVariables };
}
