import { applyDefinitions, type Binding, bindingIn, bindingsOf } from "../context/bindings.js";
import { changesCase } from "../context/cues.js";
import { areLinked, earlierThan, equationsIn, followsFrom, laterThan } from "../context/equations.js";
import { type Line, linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import { showValues } from "../math/show.js";
import { isClosed, isVariable, sameTerm, substitute, type Term, uses, variablesOf } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted, leadIn } from "../reading/stance.js";
import { type Claim, onGrounds, type Refutation } from "./claim.js";
import { compare } from "./comparison.js";
import { type Link, linksOf } from "./link.js";

/** These open a new case, in which earlier values may not hold. */
const NEW_CASE =
  /\b(?:case|if|when|suppose|assum\w+|otherwise|similarly|try|another|other|general\w*|all|any|every|remaining|next|however|but)\b/i;
const TENTATIVE =
  /\b(?:case|if|when|for|suppose|assum\w+|try\w*|test\w*|check\w*|or|at|set\w*|example|instance|substitut\w+|plug\w*|root|solutions?|tak\w+|choos\w+|start\w*|initial\w*)\b/i;
const POSES =
  /\b(?:equation|solv\w+|need|must|want|such that|condition|satisf\w+|line|curve|circle|graph|formula|given by|where|for)\b/i;
const MAX_COMBINATIONS = 64;

function underValues(link: Link, left: Term, right: Term, bindings: Binding[]): Refutation | undefined {
  const values = new Map(bindings.map(({ name, term }) => [name, term]));
  return compare(link, substitute(left, values), substitute(right, values));
}

/** Whether some other values that these variables take in the item would make the link true. */
function holdsOtherwise(link: Link, left: Term, right: Term, used: Binding[]): boolean {
  let combinations: Binding[][] = [[]];
  for (const { name } of used) {
    const choices = bindingsOf(link.reading).get(name) ?? [];
    if (combinations.length * choices.length > MAX_COMBINATIONS) return true;
    combinations = combinations.flatMap((chosen) => choices.map((choice) => [...chosen, choice]));
  }
  return combinations.some((bindings) => !attempt(() => underValues(link, left, right, bindings)));
}

/** Whether the link is an equation in its own right: one that was posed before, or goes on to be solved. */
function isEquation(link: Link, line: Line): boolean {
  const equation = equationsIn(line).find(({ from, to }) => from === link.index && to === from + 1);
  if (!equation) return false;
  return (
    earlierThan(link.reading, equation).some((other) => areLinked(other, equation)) ||
    laterThan(link.reading, equation, 3).some(
      (other) => other.line.terms.length === 2 && followsFrom([equation], other),
    )
  );
}

function refute(link: Link, line: Line, left: Term, right: Term, used: Binding[]): Refutation | undefined {
  const { reading, passage, formula } = link;
  const refutation = underValues(link, left, right, used);
  if (!refutation || !isAsserted(reading, passage, formula)) return undefined;
  if (used.length === 0) return onGrounds("By the function's definition", refutation);
  if (formula.sides.length === 2 && POSES.test(leadIn(passage, formula))) return undefined;
  if (
    used.some(({ line: source }) => source.formula.sides.at(-1)?.units.length) ||
    holdsOtherwise(link, left, right, used) ||
    isEquation(link, line)
  )
    return undefined;
  const values = showValues(
    new Map(used.map(({ name, line: source }) => [name, evaluate(source.terms.at(-1) as Term)])),
  );
  return onGrounds(`With ${values}`, refutation);
}

/** Claims about variables and functions whose values the problem or an earlier line has given. */
export function* values(reading: Reading): Iterable<Claim> {
  const settled = new Map<string, Binding>();
  const tentative = new Map<string, Binding>();
  for (const line of linesOf(reading)) {
    const { passage, formula } = line;
    const binding = bindingIn(line);
    if (
      tentative.size &&
      (NEW_CASE.test(line.gap) ||
        /\. .{40}|.{40}\. /.test(line.gap) ||
        [...tentative.values()][0]?.line.passage !== passage)
    )
      tentative.clear();
    if (changesCase(line.gap.replace(/substitut|plug|\blet\b/gi, "")))
      for (const [name, known] of settled) if (known.line.passage.step > 0) settled.delete(name);
    for (const link of passage.step > 0 && !formula.modulus ? linksOf(reading, passage, formula) : []) {
      const sides: Term = ["+", link.left.term, link.right.term];
      // `x = 5` gives a value, and does not use one.
      if (!"=≈".includes(link.relation) || isClosed(sides) || isVariable(link.left.term) || isVariable(link.right.term))
        continue;
      const [left, right] = [link.left, link.right].map(({ term }) =>
        attempt(() => applyDefinitions(reading, line, term)),
      );
      if (left === undefined || right === undefined || uses(["+", left, right], "call")) continue;
      const used = [...variablesOf(right, variablesOf(left))].map((name) => tentative.get(name) ?? settled.get(name));
      if (!used.every((known) => known !== undefined)) continue;
      yield {
        step: passage.step,
        start: link.start,
        end: link.end,
        refutation: attempt(() => refute(link, line, left, right, used)),
      };
    }
    const [name] = line.terms;
    if (name !== undefined && isVariable(name) && formula.relations[0] === "=") {
      const isRestated = sameTerm(settled.get(name)?.term, binding?.term);
      if (isRestated) continue;
      settled.delete(name);
      tentative.delete(name);
    }
    if (binding) (TENTATIVE.test(leadIn(passage, formula)) ? tentative : settled).set(binding.name, binding);
  }
}
