import { definitionsOf } from "../../context/bindings.js";
import { earlierThan, equationsIn, isValue } from "../../context/equations.js";
import { linesOf } from "../../context/lines.js";
import { evaluate } from "../../math/evaluate.js";
import { vanishes } from "../../math/solve.js";
import { uses } from "../../math/term.js";
import type { Refutation } from "../claim.js";
import { doesNotSolve } from "../counterexample.js";
import { hasDecimals } from "../rounding.js";
import { CLAUSE, type Found, phrases } from "./phrase.js";

function refute({ reading, outline, parts }: Found): Refutation | undefined {
  const [[formula], [named]] = [outline.formulas(parts.value), outline.formulas(parts.equation)];
  const equationOf = (wanted: unknown): ReturnType<typeof equationsIn> =>
    linesOf(reading)
      .slice(0, MOST_LINES)
      .filter((line) => line.formula === wanted)
      .flatMap(equationsIn);
  const [value] = equationOf(formula);
  if (!value || !isValue(value) || hasDecimals(value.right)) return undefined;
  const values = new Map([[value.left as string, evaluate(value.right)]]);
  const meant = (named ? equationOf(named) : earlierThan(reading, value)).filter((other) => !isValue(other));
  // Which equation is meant is open, so the value must fail them all, and nothing else may have roots.
  const isPlain = meant.every(({ zero }) => vanishes(zero, values) === false && !uses(zero, "sin", "cos"));
  const [nearest] = meant;
  const isSole = named || (definitionsOf(reading).size === 0 && nearest?.right === "0");
  return nearest && isPlain && isSole ? doesNotSolve(nearest, values) : undefined;
}

const MOST_LINES = 500;

/** "x = 3 is a root of the equation" */
export const roots = phrases({
  hint: /is (?:indeed |also )?a (?:root|solution)|satisfies/,
  pattern: String.raw`${CLAUSE}(?<value>#) (?:is (?:indeed |also )?a (?:root|solution)(?: of| to)?|satisfies)(?: (?:the|this) (?:\w+ )?(?:equation|cubic|polynomial))?(?: (?<equation>[⟨⟪]\d+[⟩⟫]))?(?=$|[.,;]| \()`,
  refute,
});
