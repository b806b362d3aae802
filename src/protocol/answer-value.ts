/**
 * The value of an answer, as the ledger keeps it: `choice:2`, `number:1/2`, `list:(…)` or `text:paris`, and after a tab each
 * qualifier that was written with it.
 *
 *   name=x         it was given as `x = …`
 *   unit=cm        `%` is a unit too
 *   also=1/2       a second number that it can mean: what a percentage comes to, `0,5` with a decimal comma, or the one
 *                  number that a sentence or a true sum states
 *
 * A qualifier that only one of two answers states is taken as understood: `5` equals `5 cm` and `5 m`, which differ.
 */
import type { Answer } from "./task.js";

export interface Value {
  core: string;
  name?: string;
  unit?: string;
  also?: string;
}

export function writeValue({ core, ...qualifiers }: Value): string {
  const stated = Object.entries(qualifiers).filter(([, text]) => text);
  return [core, ...stated.map(([name, text]) => `${name}=${text}`).sort()].join("\t");
}

function parseValue(value: string): Value {
  const [core = "", ...qualifiers] = value.split("\t");
  return { ...Object.fromEntries(qualifiers.map((qualifier) => qualifier.split("="))), core };
}

const agree = (left?: string, right?: string): boolean => !left || !right || left === right;

const comesTo = ({ also }: Value, { core, unit }: Value): boolean => !unit && core === `number:${also}`;

export function sameValue(left: string, right: string): boolean {
  if (left === right) return true;
  if (!left.includes("\t") && !right.includes("\t")) return false;
  const [a, b] = [parseValue(left), parseValue(right)];
  return agree(a.name, b.name) && ((a.core === b.core && agree(a.unit, b.unit)) || comesTo(a, b) || comesTo(b, a));
}

export const sameAnswer = (left: Answer, right: Answer): boolean => sameValue(left.value, right.value);

/** Whether two lists of right answers accept the same. */
export function sameAnswers(left: readonly Answer[], right: readonly Answer[]): boolean {
  const covers = (some: readonly Answer[], others: readonly Answer[]): boolean =>
    some.every((answer) => others.some((other) => sameAnswer(answer, other)));
  return covers(left, right) && covers(right, left);
}

/** The index of the choice that an answer was read as; -1 when it is none. */
export function chosenIndex({ value }: Answer): number {
  return value.startsWith("choice:") ? Number(value.slice("choice:".length)) - 1 : -1;
}
