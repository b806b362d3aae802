import {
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
import { type Line, linesOf } from "./lines.js";
import { once } from "./once.js";

interface Definition {
  line: Line;
  parameters: string[];
  body: Term;
}

const DEFINES = /\b(?:let|define|consider)(?: the function)?$/i;
const PROBLEM_DEFINES =
  /(?:^|\b(?:let|define|defined as|consider|if|given|given that|suppose|suppose that|where|by|for|and|functions?|polynomials?))\W*$/i;
const CONDITIONAL =
  /^[\s,$&]*(?:\\[)\]]|\\q?quad|\\text\{|\s)*(?:if|when|otherwise|for(?! (?:all|every|any|each) (?:real|complex|\W*[a-z]\W*[.,$])))\b/;

/** `f(x, y)` and `a_5` as a name and its operands. */
function application(term: Term): [name: string, ...operands: Term[]] | undefined {
  if (operatorOf(term) === "call") return operandsOf(term) as [string, ...Term[]];
  const [, sequence, index] = (isVariable(term) && /^([a-zA-Z]_)([nk]|\d+)$/.exec(term)) || [];
  return sequence && index ? [sequence, index] : undefined;
}

function definitionIn(line: Line, parameters: string[]): Definition | undefined {
  const { passage, formula, gap } = line;
  const body = formula.sides[1]?.term;
  if (body === undefined || uses(body, "call") || !(passage.step > 0 || PROBLEM_DEFINES.test(gap))) return undefined;
  const names = variablesOf(body);
  const isRecurrence = [...names].some((name) => name.includes("_"));
  if (isRecurrence || !parameters.every((parameter) => names.has(parameter))) return undefined;
  return CONDITIONAL.test(passage.text.slice(formula.end, formula.end + 40)) ? undefined : { line, parameters, body };
}

/** The functions and sequences that the problem defines by one formula, or that a step does with "let" or "define". */
export const definitionsOf = once((reading: Reading): Map<string, Definition | undefined> => {
  const all = new Map<string, Definition | undefined>();
  for (const line of linesOf(reading)) {
    const head = line.formula.relations[0] === "=" ? line.formula.sides[0]?.term : undefined;
    const [name, ...parameters] = (head && application(head)) || [];
    if (!name || !parameters.every(isVariable) || (line.passage.step > 0 && !DEFINES.test(line.gap))) continue;
    // A second formula means a definition by cases, or a new use of the name.
    all.set(name, all.has(name) ? undefined : definitionIn(line, parameters));
  }
  return all;
});

/** The term with each use of something that was defined before `line` written out. */
export function applyDefinitions(reading: Reading, line: Line, term: Term): Term {
  if (definitionsOf(reading).size === 0) return term;
  return mapParts(term, (part) => {
    const [name = "", ...operands] = application(part) ?? [];
    const definition = definitionsOf(reading).get(name);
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
