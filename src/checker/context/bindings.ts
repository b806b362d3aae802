import { isClosed, isVariable, type Term } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { leadIn } from "../reading/stance.js";
import { type Line, linesOf } from "./lines.js";
import { once } from "./once.js";

/** A value that a line gives to a variable. */
export interface Binding {
  line: Line;
  name: string;
  term: Term;
}

/** What a problem asks to be shown is not given. */
const ASKS = /\b(?:show|prove|deduce|verify|check|conclude|establish|whether|claims?|is it|why|probability)\b/i;

/** Where a chain names a number, the last one counts: an earlier slip in it is carried forward, not made again. */
export function bindingIn(line: Line): Binding | undefined {
  const [name, term] = [line.terms[0], line.formula.sides.at(-1)?.term];
  const { relations, modulus, sides } = line.formula;
  if (
    name === undefined ||
    term === undefined ||
    !isVariable(name) ||
    modulus ||
    relations.length === 0 ||
    sides.at(-1)?.lower
  )
    return undefined;
  if (line.passage.step === 0 && ASKS.test(leadIn(line.passage, line.formula))) return undefined;
  // Prose runs values together: "A=1 + B=2 = 3".
  if (
    relations.length > 1 &&
    !sides[0]?.tokens[0]?.math &&
    line.terms.slice(1).some((side) => side === undefined || !isClosed(side))
  )
    return undefined;
  return isClosed(term) && relations.every((relation) => relation === "=" || relation === "≈")
    ? { line, name, term }
    : undefined;
}

/** Every value that each variable is ever given, in order. */
export const bindingsOf = once((reading: Reading): Map<string, Binding[]> => {
  const all = new Map<string, Binding[]>();
  for (const line of linesOf(reading)) {
    const binding = bindingIn(line);
    if (binding) all.get(binding.name)?.push(binding) ?? all.set(binding.name, [binding]);
  }
  return all;
});
