import { attempt } from "../math/budget.js";
import { evaluate, type Values } from "../math/evaluate.js";
import { fractional, generic, sample, shareFactor, smallFrom, solutions, vanishes } from "../math/solve.js";
import { difference, isClosed, isVariable, type Term, variablesOf } from "../math/term.js";
import { differ } from "../math/value.js";
import type { Span } from "../reading/formulas.js";
import type { Reading } from "../reading/item.js";
import { type Line, linesOf } from "./lines.js";
import { once } from "./once.js";

/** Two sides of a line that are said to be equal, with at least one variable between them. */
export interface Equation extends Span {
  line: Line;
  /** The places of the two sides in their line. */
  from: number;
  to: number;
  left: Term;
  right: Term;
  /** Zero exactly where the equation holds, for either sign of a `±`. */
  zero: Term;
  variables: Set<string>;
}

const MAX_SIDES = 8;
/** How many lines back or ahead other equations are looked for. A bound keeps the time linear. */
const MEMORY = 30;

function equate(line: Line, from: number, to: number): Equation[] {
  const [left, right] = [line.terms[from], line.terms[to]];
  const { sides, relations } = line.formula;
  if (left === undefined || right === undefined || relations.slice(from, to).some((relation) => relation !== "="))
    return [];
  const variables = variablesOf(right, variablesOf(left));
  if (variables.size === 0) return [];
  const lower = sides[to]?.lower;
  const zero: Term = lower ? ["*", difference(left, right), difference(left, lower)] : difference(left, right);
  return [{ line, from, to, left, right, zero, variables, start: sides[from]?.start ?? 0, end: sides[to]?.end ?? 0 }];
}

/** Each link of a chain, and its first side with each later one. */
export const equationsIn = once((line: Line): Equation[] => {
  if (line.formula.modulus) return [];
  return line.terms
    .slice(1, MAX_SIDES)
    .flatMap((_, at) => [...equate(line, at, at + 1), ...(at ? equate(line, 0, at + 1) : [])]);
});

export const isIdentity = once(
  ({ zero, variables }: Equation): boolean =>
    (vanishes(zero, sample(variables, generic)) ?? vanishes(zero, sample(variables, fractional))) === true,
);

/** `x = 3` */
export function isValue({ left, right }: Equation): boolean {
  return isVariable(left) && isClosed(right);
}

function constraints(lines: Line[], { variables }: Equation): Equation[] {
  return lines.flatMap(equationsIn).filter((other) => !other.variables.isDisjointFrom(variables) && !isIdentity(other));
}

/** The equations in the problem and in recent lines that share a variable with this one, nearest first. */
export function earlierThan(reading: Reading, equation: Equation): Equation[] {
  const [lines, { order }] = [linesOf(reading), equation.line];
  const from = Math.max(0, order - MEMORY);
  const given = lines.slice(0, Math.min(from, MEMORY)).filter(({ passage }) => passage.step === 0);
  return constraints([...given, ...lines.slice(from, order)], equation).reverse();
}

export function laterThan(reading: Reading, equation: Equation, reach = MEMORY): Equation[] {
  return constraints(linesOf(reading).slice(equation.line.order + 1, equation.line.order + 1 + reach), equation);
}

export const solutionsOf = once(({ zero }: Equation): Values[] => solutions([zero]));

/** Whether the equation holds on some whole branch of the solutions of all the premises together. */
export function followsFrom(premises: Equation[], { zero, variables }: Equation): boolean {
  const [only] = premises;
  const points =
    only && premises.length === 1 && variables.isSubsetOf(only.variables)
      ? solutionsOf(only)
      : solutions(
          premises.map((premise) => premise.zero),
          variables,
        );
  return points.some((values) => vanishes(zero, values));
}

/** Whether one equation is the other rearranged, or one of its cases. */
export function areLinked(a: Equation, b: Equation): boolean {
  if (followsFrom([a], b) || (a.variables.size === b.variables.size && followsFrom([b], a))) return true;
  return a.variables.isSubsetOf(b.variables) && attempt(() => shareFactor(a.zero, b.zero)) === true;
}

/** Whether the equation follows from the values and definitions stated so far, together with `premises`. */
export function followsBySubstitution(known: Equation[], premises: Equation[], equation: Equation): boolean {
  const wanted = variablesOf(["+", equation.zero, ...premises.map(({ zero }) => zero)]);
  const definitions = new Map<Term, Equation>();
  for (const other of known) {
    if (isVariable(other.left) && wanted.has(other.left) && !definitions.has(other.left))
      definitions.set(other.left, other);
  }
  return definitions.size > 1 && followsFrom([...definitions.values(), ...premises], equation);
}

/** The variables that do not cancel out: `y` does in `(x + y) - y = 3`. */
export const liveVariables = once(({ zero, variables }: Equation): Set<string> => {
  const values = sample(variables, smallFrom(3));
  const isDead = (name: string): boolean | undefined =>
    attempt(() => !differ(evaluate(zero, values), evaluate(zero, new Map(values).set(name, generic(0)))));
  return new Set([...variables].filter((name) => !isDead(name)));
});

export function hasBothSigns({ line, to }: Equation): boolean {
  return line.formula.sides[to]?.lower !== undefined;
}
