import { definitionsOf } from "../../context/definitions.js";
import { type Equation, earlierThan, equationsIn, isValue } from "../../context/equations.js";
import { linesOf } from "../../context/lines.js";
import { once } from "../../context/once.js";
import { evaluate } from "../../math/evaluate.js";
import { vanishes } from "../../math/solve.js";
import { type Term, uses } from "../../math/term.js";
import type { Reading } from "../../reading/item.js";
import type { Refutation } from "../claim.js";
import { doesNotSolve } from "../counterexample.js";
import { hasDecimals } from "../rounding.js";
import { CLAUSE, END, type Found, phrases } from "./phrase.js";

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
  const [[value], named] = [equationsAt(found, found.parts.value), equationsAt(found, found.parts.equation)];
  if (!value || !isValue(value)) return undefined;
  if (found.parts.equation) return refuteRoot(named, value.left as string, value.right);
  const earlier = earlierThan(found.reading, value).filter((other) => !isValue(other));
  const isSole = definitionsOf(found.reading).size === 0 && earlier[0]?.right === "0";
  return isSole ? refuteRoot(earlier, value.left as string, value.right) : undefined;
}

function refuteList(found: Found): Refutation | undefined {
  const equations = equationsAt(found, found.parts.equation);
  const [name, other] = equations[0]?.variables ?? [];
  if (name === undefined || other !== undefined) return undefined;
  return found.outline
    .numbers(found.parts.list)
    .map((root) => refuteRoot(equations, name, root))
    .find(Boolean);
}

const EQUATION = String.raw`(?<equation>[⟨⟪]\d+[⟩⟫])`;

/** "x = 3 is a root of the equation", "the roots of x² = 4 are 2 and 3". */
export const roots = phrases(
  {
    hint: /is (?:indeed |also )?a (?:root|solution)|satisfies/,
    pattern: String.raw`${CLAUSE}(?<value>#) (?:is (?:indeed |also )?a (?:root|solution)(?: of| to)?|satisfies)(?: (?:the|this) (?:\w+ )?(?:equation|cubic|polynomial))?(?: ${EQUATION})?(?=$|[.,;]| \()`,
    refute: refuteValue,
  },
  {
    hint: /(?:root|solution)s? (?:of|to)/,
    pattern: `\\bthe (?:\\w+ )?(?:root|solution)s? (?:of|to) (?:the equation )?${EQUATION} (?:are|is):? (?<list>##|#)${END}`,
    refute: refuteList,
  },
);
