/** A statement is a clause of English or a formula, together with its meaning. */

import { remembering } from "./remembering.js";

/** A value for each letter, by its slot. Sets, functions and relations are coded as numbers by their families. */
export type World = number[];

export interface Statement {
  text: string;
  letters: string[];
  /** The numbers that it names, around which the evaluator looks for counterexamples. */
  numerals: number[];
  holds: (world: World) => boolean;
  /** Set when the statement fixes one letter in terms of its others, which spares the evaluator a search. */
  defines?: { letter: string; value: (world: World) => number };
  /** What later steps take from a calculation: `y = 14` from `y = 3·4 + 2 = 14`. */
  upshot?: Statement;
}

let slotsUsed = 0;

export const slotOf: (letter: string) => number = remembering(() => slotsUsed++);

type Meaning<T> = (first: number, second: number, third: number) => T;

function applied<T>(letters: string[], meaning: Meaning<T>): (world: World) => T {
  const [first = 0, second = 0, third = 0] = letters.map(slotOf);
  return (world) => meaning(world[first] as number, world[second] as number, world[third] as number);
}

/** A clause about up to three letters. */
export function clause(text: string, letters: string[], meaning: Meaning<boolean>): Statement {
  return { text, letters, numerals: [], holds: applied(letters, meaning) };
}

/** A clause that gives `letter` its value. NaN stands for "undefined", and satisfies nothing. */
export function definition(text: string, letter: string, inputs: string[], meaning: Meaning<number>): Statement {
  const value = applied(inputs, meaning);
  const slot = slotOf(letter);
  const holds = (world: World): boolean => world[slot] === value(world);
  return { text, letters: [letter, ...inputs], numerals: [], holds, defines: { letter, value } };
}

/** Joins statements with a connective. */
export function compound(text: string, parts: Statement[], holds: (world: World) => boolean): Statement {
  const letters = [...new Set(parts.flatMap((part) => part.letters))];
  return { text, letters, numerals: parts.flatMap((part) => part.numerals), holds };
}

export function negation({ text, letters, numerals, holds }: Statement): Statement {
  return { text: `it is false that ${text}`, letters, numerals, holds: (world) => !holds(world) };
}

/** The same statement in other words; `%` stands for its own. */
export function worded(frame: string, statement: Statement): Statement {
  return { ...statement, text: frame.replace("%", statement.text) };
}
