import { definitionsOf } from "../../context/definitions.js";
import { type Equation, earlierThan, equationsIn, isValue } from "../../context/equations.js";
import { linesOf } from "../../context/lines.js";
import { once } from "../../context/once.js";
import { isModular } from "../../context/setting.js";
import { evaluate, pointOf } from "../../math/evaluate.js";
import { isAlgebraic } from "../../math/polynomial.js";
import { show, showValues } from "../../math/show.js";
import { vanishes } from "../../math/solve.js";
import { type Term, uses, variablesOf } from "../../math/term.js";
import type { Reading } from "../../reading/item.js";
import type { Refutation } from "../claim.js";
import { doesNotSolve } from "../counterexample.js";
import { hasDecimals } from "../rounding.js";
import { CLAUSE, END, type Found, phrases } from "./phrase.js";

const MOST_LINES = 60;
const NAMES_ANOTHER = /\b(?:cubic|quartic|polynomial|numerator|denominator|derivative|other)\b[^⟨⟪]*$/i;

const linesByFormula = once((reading: Reading) => new Map(linesOf(reading).map((line) => [line.formula, line])));

function equationsAt({ reading, outline }: Found, piece: string | undefined): Equation[] {
  const lines = outline.formulas(piece).map((formula) => linesByFormula(reading).get(formula));
  return lines.flatMap((line) => (line ? equationsIn(line) : []));
}

/** Which equation is meant may be open, so the value must fail them all. */
function refuteRoot(equations: Equation[], name: string, root: Term): Refutation | undefined {
  const values = new Map([[name, evaluate(root)]]);
  const failsAll = equations.every(({ zero }) => vanishes(zero, values) === false && !uses(zero, "sin", "cos"));
  return equations[0] && failsAll && !hasDecimals(root) ? doesNotSolve(equations[0], values) : undefined;
}

function refuteValue(found: Found): Refutation | undefined {
  const [value] = equationsAt(found, found.parts.list);
  if (!value || !isValue(value)) return undefined;
  const earlier = earlierThan(found.reading, value).filter((other) => !isValue(other));
  const isSole = definitionsOf(found.reading).size === 0 && earlier[0]?.right === "0";
  return isSole ? refuteRoot(earlier, value.left as string, value.right) : undefined;
}

/** A polynomial whose roots are named, as an equation. */
function polynomialAt({ outline, parts }: Found): Term | undefined {
  const [formula] = outline.formulas(parts.equation);
  const term = formula?.relations.length === 0 ? formula.sides[0]?.term : undefined;
  return term !== undefined && uses(term, "+") && isAlgebraic(term) ? term : undefined;
}

function refuteZero(polynomial: Term, root: Term): Refutation | undefined {
  const [name, other] = variablesOf(polynomial);
  if (name === undefined || other !== undefined || hasDecimals(root)) return undefined;
  const values = new Map([[name, evaluate(root)]]);
  if (vanishes(polynomial, values) !== false) return undefined;
  return {
    proof: { claim: ["=", polynomial, "0"], at: pointOf(values) },
    why: `At ${showValues(values)} the polynomial is ${show(evaluate(polynomial, values))}, not 0.`,
  };
}

/** The item's equations so far, where the words name none. */
function equationsBefore({ reading, passage, outline, parts, before }: Found): Equation[] {
  const start = outline.formulas(parts.list)[0]?.start ?? 0;
  const lines = linesOf(reading);
  if (lines.length > MOST_LINES || NAMES_ANOTHER.test(before)) return [];
  const earlier = lines.filter(
    (line) => line.passage.step < passage.step || (line.passage === passage && line.formula.end < start),
  );
  return earlier.some(({ terms }) => terms.includes(undefined))
    ? []
    : earlier.flatMap(equationsIn).filter((one) => !isValue(one));
}

function refuteList(found: Found): Refutation | undefined {
  const { passage, outline, parts } = found;
  if (outline.formulas(parts.list).some((root) => isModular(passage, root))) return undefined;
  const [listed, polynomial] = [outline.numbers(parts.list), polynomialAt(found)];
  if (polynomial) return listed.map((root) => refuteZero(polynomial, root)).find(Boolean);
  const equations = parts.equation ? equationsAt(found, parts.equation) : equationsBefore(found);
  const [name, other] = variablesOf(["+", ...equations.map(({ zero }) => zero)]);
  // In "y = 3 solves it" the value may be another variable's.
  const isOthers = equationsAt(found, parts.list).some((value) => !String(value.left).startsWith(name ?? ""));
  if (name === undefined || other !== undefined || isOthers) return undefined;
  return listed.map((root) => refuteRoot(equations, name, root)).find(Boolean);
}

const EQUATION = String.raw`(?<equation>[⟨⟪]\d+[⟩⟫])`;
const ROOT = "(?:root|solution|zero)";
const NOUN = String.raw`(?:the|this) (?:\w+ )?(?:equation|quadratic|cubic|polynomial)`;
const LIST = `(?<list>##|#)${END}`;

/** "x = 3 is a root of the equation", "the roots of x² = 4 are 2 and 3". */
export const roots = phrases(
  {
    hint: /is (?:indeed |also )?a (?:root|solution|zero)|satisfies|solves/,
    pattern: String.raw`${CLAUSE}(?<list>#) (?:is (?:indeed |also )?a ${ROOT}(?: of| to)?|satisfies|solves)(?: ${NOUN})?(?: ${EQUATION})?(?=$|[.,;]| \()`,
    refute: (found) => (found.parts.equation ? refuteList(found) : refuteValue(found)),
  },
  {
    hint: /(?:root|solution|zero)s? (?:of|to|are)/,
    pattern: String.raw`\bthe (?:\w+ )?${ROOT}s?(?: (?:of|to)(?: ${NOUN})?(?: ${EQUATION})?|(?<=\bthe roots)) (?:are|is):? ${LIST}`,
    refute: refuteList,
  },
  {
    hint: /has (?:the |two )?(?:root|solution|zero)/,
    pattern: `(?:${CLAUSE}|${NOUN} )${EQUATION} has (?:the |two )?${ROOT}s?:? ${LIST}`,
    refute: refuteList,
  },
);
