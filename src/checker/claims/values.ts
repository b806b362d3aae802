import { type Binding, bindingsOf } from "../context/bindings.js";
import { applyDefinitions } from "../context/definitions.js";
import { areLinked, earlierThan, equationsIn, followsFrom, laterThan } from "../context/equations.js";
import { type Line, linesOf } from "../context/lines.js";
import { Scope } from "../context/scope.js";
import { attempt } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import { showValues } from "../math/show.js";
import { isClosed, isVariable, substitute, type Term, uses, variablesOf } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted, leadIn } from "../reading/stance.js";
import { type Claim, onGrounds, type Refutation } from "./claim.js";
import { compare } from "./comparison.js";
import { type Link, linksOf } from "./link.js";

const POSES =
  /\b(?:equation|solv\w+|need|must|want|such that|condition|satisf\w+|line|curve|circle|graph|formula|given by|where|for(?! \W{0,4}\w ?=))\b/i;
const MAX_COMBINATIONS = 64;

/** A link's two sides, with defined functions written out. */
type Sides = [Term, Term];

function compareWith(link: Link, [left, right]: Sides, bindings: Binding[]): Refutation | undefined {
  const values = new Map(bindings.map(({ name, term }) => [name, term]));
  return compare(link, substitute(left, values), substitute(right, values));
}

/** Whether some other values that these variables take in the item would make the link true. */
function holdsOtherwise(link: Link, sides: Sides, used: Binding[]): boolean {
  let combinations: Binding[][] = [[]];
  for (const { name } of used) {
    const choices = bindingsOf(link.reading).get(name) ?? [];
    if (combinations.length * choices.length > MAX_COMBINATIONS) return true;
    combinations = combinations.flatMap((chosen) => choices.map((choice) => [...chosen, choice]));
  }
  return combinations.some((bindings) => !attempt(() => compareWith(link, sides, bindings)));
}

/** Whether the link is an equation in its own right: one that is posed, was posed before, or goes on to be solved. */
function isEquation({ reading, passage, formula, index }: Link, line: Line): boolean {
  if (formula.sides.length === 2 && POSES.test(leadIn(passage, formula))) return true;
  const equation = equationsIn(line).find(({ from, to }) => from === index && to === from + 1);
  if (!equation) return false;
  if (earlierThan(reading, equation).some((other) => areLinked(other, equation))) return true;
  return laterThan(reading, equation, 3).some(
    (other) => other.line.terms.length === 2 && followsFrom([equation], other),
  );
}

function refute(link: Link, line: Line, sides: Sides, used: Binding[]): Refutation | undefined {
  const refutation = compareWith(link, sides, used);
  if (!refutation || !isAsserted(link.reading, link.passage, link.formula)) return undefined;
  if (used.length === 0) return onGrounds("By the function's definition,", refutation);
  const hasUnits = used.some((binding) => binding.line.formula.sides.at(-1)?.units.length);
  // An angle's unit is in doubt.
  if (uses(["+", ...sides], "sin", "cos") && !used.every(({ term }) => uses(term, "degrees", "pi"))) return undefined;
  if (hasUnits || holdsOtherwise(link, sides, used) || isEquation(link, line)) return undefined;
  const values = new Map(used.map((binding) => [binding.name, evaluate(binding.line.terms.at(-1) as Term)]));
  return onGrounds(`With ${showValues(values)},`, refutation);
}

function claimOf(link: Link, line: Line, scope: Scope): Claim | undefined {
  const { reading, relation, left, right, start, end } = link;
  if (!"=≈".includes(relation) || isClosed(["+", left.term, right.term])) return undefined;
  const sides = attempt(
    (): Sides => [applyDefinitions(reading, line, left.term), applyDefinitions(reading, line, right.term)],
  );
  // `x = 5` gives a value, and does not use one.
  if (!sides || sides.some(isVariable) || uses(["+", ...sides], "call")) return undefined;
  const used = [...variablesOf(["+", ...sides])].map((name) => scope.bindingOf(name));
  if (!used.every((binding) => binding !== undefined)) return undefined;
  return { step: line.passage.step, start, end, refutation: attempt(() => refute(link, line, sides, used)) };
}

/** Claims about variables and functions whose values the problem or an earlier line has given. */
export function* values(reading: Reading): Iterable<Claim> {
  const scope = new Scope();
  for (const line of linesOf(reading)) {
    const { passage, formula } = line;
    scope.enter(line);
    for (const link of passage.step > 0 && !formula.modulus ? linksOf(reading, passage, formula) : []) {
      const claim = claimOf(link, line, scope);
      if (claim) yield claim;
    }
    scope.leave(line);
  }
}
