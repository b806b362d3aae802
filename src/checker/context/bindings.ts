import {
  isClosed,
  isVariable,
  mapParts,
  operandsOf,
  operatorOf,
  substitute,
  type Term,
  uses,
  variablesOf,
} from "../math/term.js";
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
  const [name, term] = [line.terms[0], line.terms.at(-1)];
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

export interface Definition {
  line: Line;
  parameters: string[];
  body: Term;
}

const CONDITIONAL =
  /^[\s,$&]*(?:\\[)\]]|\\q?quad|\\text\{|\s)*(?:if|when|for(?! (?:all|every|any|each) (?:real|complex|\W*[a-z]\W*[.,$])))\b/;

/** The functions that the problem defines by one formula, or that a step does with "let" or "define". */
export const definitionsOf = once((reading: Reading): Map<string, Definition | undefined> => {
  const all = new Map<string, Definition | undefined>();
  for (const line of linesOf(reading)) {
    const { passage, formula } = line;
    const [head, body] = formula.sides.map(({ term }) => term);
    if (head === undefined || operatorOf(head) !== "call" || formula.relations[0] !== "=") continue;
    const [name, ...parameters] = operandsOf(head) as [string, ...string[]];
    if (
      !parameters.every(isVariable) ||
      (passage.step > 0 && !/\b(?:let|define|consider)(?: the function)?$/i.test(line.gap))
    )
      continue;
    const isPlain =
      body !== undefined && !uses(body, "call") && parameters.every((parameter) => variablesOf(body).has(parameter));
    const isSole =
      !all.has(name) &&
      !/such that|which|satisf|\b(?:if|when|solve|equation)\b[^.]*$/i.test(
        passage.step || line.order ? line.gap : line.gap.replace(/\bif\b/i, ""),
      ) &&
      !CONDITIONAL.test(passage.text.slice(formula.end, formula.end + 40));
    all.set(name, isPlain && isSole ? { line, parameters, body } : undefined);
  }
  return all;
});

/** The term with each call of a function that was defined before `line` written out. */
export function applyDefinitions(reading: Reading, line: Line, term: Term): Term {
  return mapParts(term, (part) => {
    if (operatorOf(part) !== "call") return part;
    const [name, ...operands] = operandsOf(part);
    const definition = definitionsOf(reading).get(name as string);
    if (!definition || definition.line.order >= line.order || definition.parameters.length !== operands.length)
      return part;
    // A bare number may be an angle in degrees.
    if (uses(definition.body, "sin", "cos") && !operands.every((operand) => uses(operand, "pi", "degrees")))
      return part;
    return substitute(
      definition.body,
      new Map(definition.parameters.map((parameter, at) => [parameter, operands[at] as Term])),
    );
  });
}
