import type { Equation } from "../context/equations.js";
import { attempt } from "../math/budget.js";
import type { Values } from "../math/evaluate.js";
import { pointOf } from "../math/evaluate.js";
import { solutions, vanishes } from "../math/solve.js";
import { difference, substitute } from "../math/term.js";
import { isInteger } from "../math/value.js";
import type { Notation } from "../reading/cursor.js";
import { parse } from "../reading/parse.js";
import type { Refutation } from "./claim.js";

const UNKNOWN = "mended number";
const MOST_TOKENS = 60;

/** Changes one whole number on an equation's right side so that it holds at all of `points`, if that can be done. */
export function mendOneNumber(
  { line, left, to }: Equation,
  points: Values[],
  notation: Notation,
): Refutation["repair"] {
  const [tokens, [first]] = [line.formula.sides[to]?.tokens ?? [], points];
  if (!first || tokens.length > MOST_TOKENS) return undefined;
  for (const [at, token] of [...tokens.entries()].reverse()) {
    const right =
      token.kind === "number" ? parse(tokens.with(at, { ...token, kind: "name", text: UNKNOWN }), notation) : undefined;
    if (right === undefined) continue;
    const zero = difference(left, right);
    const value = attempt(() => solutions([substitute(zero, new Map(Object.entries(pointOf(first))))]))?.[0]?.get(
      UNKNOWN,
    );
    if (!value || !isInteger(value) || !points.every((values) => vanishes(zero, new Map(values).set(UNKNOWN, value))))
      continue;
    const sign = tokens[at - 1];
    if (value.s > 0n) return { start: token.start, end: token.end, text: String(value.n) };
    if (sign?.text !== "+" && sign?.text !== "-") continue;
    const between = line.passage.text.slice(sign.end, token.start);
    return { start: sign.start, end: token.end, text: `${sign.text === "+" ? "-" : "+"}${between}${value.n}` };
  }
  return undefined;
}
