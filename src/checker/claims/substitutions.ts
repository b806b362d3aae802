import {
  areLinked,
  type Equation,
  earlierThan,
  equationsIn,
  followsBySubstitution,
  followsFrom,
  isIdentity,
} from "../context/equations.js";
import { type Line, linesOf } from "../context/lines.js";
import { outcome } from "../context/premise.js";
import { isModular } from "../context/setting.js";
import { attempt } from "../math/budget.js";
import { pointOf, type Values } from "../math/evaluate.js";
import { showValues } from "../math/show.js";
import { smallFrom, solutions, vanishes } from "../math/solve.js";
import { difference, isVariable, type Statement, type Term, uses, variablesOf } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { type Claim, quote, type Refutation } from "./claim.js";
import { clearlyDiffer, showSides } from "./counterexample.js";

const SUBSTITUTES = /\b(?:substitut\w+|plug\w*|let|set|setting)(?: in| back)?\W*$/i;
const SUBSTITUTES_THIS = /^\W*(?:we |now )*(?:substitut\w+|plug\w*) (?:this|that|it)\b[^.]*$/i;
const INTO = /\b(?:into|in)(?: the(?: \w+)? equation)?$/;
/** "Into the area" and "into the other equation" may mean one that was never written down. */
const UNWRITTEN = /\b(?:an)?other\b|\binto the (?!(?:\w+ )?equation)/i;
const RESULT = /\b(?:into|in|becomes)\b/i;
const MOST_REPLACED = 3;
const MOST_TARGETS = 10;

/** What the words say was put in to give this line: "substituting y = 2x into the first equation". */
function replacementsFor(lines: Line[], line: Line): Equation[] {
  const found: Equation[] = [];
  // The equation that takes the values may be written out as well.
  const isSpeltOut = INTO.test(lines[line.order - 1]?.gap ?? "");
  const last = isSpeltOut ? (lines[line.order - 1] as Line) : line;
  if (
    !RESULT.test(last.gap) ||
    INTO.test(line.gap) ||
    UNWRITTEN.test(last.gap) ||
    last.gap.length > 120 ||
    line.gap.length > 120
  )
    return [];
  for (const above of lines.slice(Math.max(0, last.order - MOST_REPLACED), last.order).reverse()) {
    const equation = outcome(above);
    if (!equation || !isVariable(equation.left)) return [];
    found.push(equation);
    if (SUBSTITUTES.test(above.gap) || SUBSTITUTES_THIS.test(last.gap)) return found;
    if (!/^,? ?(?:and)?$/.test(above.gap)) return [];
  }
  return [];
}

/** Whether an equation has a place for the replacements, and takes them by algebra alone. */
function takes({ left, zero, variables }: Equation, replacements: Equation[]): boolean {
  // An index or a function's argument is part of a name here, so nothing would reach it.
  if (isVariable(left) || uses(zero, "floor", "ceil", "abs") || [...variables].some((name) => /\(|_\D/.test(name)))
    return false;
  return replacements.some(
    (one) => variables.has(one.left as string) || (/\blet$/i.test(one.line.gap) && variables.isSubsetOf(one.variables)),
  );
}

function refute(reading: Reading, replacements: Equation[], result: Equation): Refutation | undefined {
  const zeros = replacements.map(({ zero }) => zero);
  const replaced = variablesOf(["+", ...zeros]);
  const known = earlierThan(reading, { ...result, variables: variablesOf(result.zero, new Set(replaced)) });
  const targets = known.filter((other) => !replacements.some(({ line }) => line === other.line)).slice(0, MOST_TARGETS);
  const isSupported =
    known.some((other) => areLinked(other, result)) ||
    targets.some(
      (target) => followsFrom([...replacements, target], result) || followsBySubstitution(known, [target], result),
    );
  if (isSupported) return undefined;

  const all = variablesOf(result.zero, new Set(replaced));
  const [values] = solutions(zeros, all);
  const keeps = (a: Term, b: Term): boolean => values !== undefined && vanishes(difference(a, b), values) === true;
  const fitting = targets.filter((target) => target.variables.isSubsetOf(all) && takes(target, replacements));
  if (fitting.some((target) => keeps(target.zero, result.zero) || keeps(["-", target.zero], result.zero)))
    return undefined;
  // The side that came through unchanged shows which equation was meant.
  for (const target of fitting) {
    const changed = keeps(target.left, result.left) ? "right" : keeps(target.right, result.right) ? "left" : undefined;
    if (!changed || target[changed === "left" ? "right" : "left"] === "0") continue;
    const [was, is] = [target[changed], result[changed]];
    const differs = (point: Values): boolean => clearlyDiffer(was, is, point, was);
    const point = solutions(zeros, all, smallFrom(1)).find(differs);
    if (!point || !values || !differs(values) || uses(["+", was, is], "sin", "cos")) return undefined;
    return {
      proof: {
        given: replacements.map(({ left, right }): Statement => ["=", left, right]),
        claim: ["=", was, is],
        at: pointOf(point),
      },
      why: `The substitution slips: at ${showValues(point)} ${showSides(was, is, point, [`the ${changed} side of ${quote(target.line.passage, target)}`, "the new one"])}.`,
    };
  }
  return undefined;
}

/** An equation that is said to come from putting values or expressions into an earlier one. */
export function* substitutions(reading: Reading): Iterable<Claim> {
  const lines = linesOf(reading);
  for (const line of lines) {
    const [result] = line.passage.step > 0 ? equationsIn(line) : [];
    if (result?.from !== 0 || result.to !== 1) continue;
    const replacements = replacementsFor(lines, line);
    if (replacements.length === 0 || isIdentity(result) || isModular(line.passage, result)) continue;
    const refutation = attempt(() => refute(reading, replacements, result));
    yield { step: line.passage.step, start: result.start, end: result.end, refutation };
  }
}
