import { evaluate } from "../../math/evaluate.js";
import { isClosed, operandsOf, operatorOf, type Term } from "../../math/term.js";
import { differ } from "../../math/value.js";
import type { Refutation } from "../claim.js";
import { CLAUSE, type Found, integer, phrases } from "./phrase.js";

function refuteDivision([dividend, divisor, quotient, rest]: (Term | undefined)[]): Refutation | undefined {
  if (!dividend || !divisor || !quotient || !rest || !isClosed(["+", dividend, divisor, quotient])) return undefined;
  const [a, b] = [integer(dividend), integer(divisor)];
  const whole: Term = ["+", ["*", divisor, quotient], rest];
  if (a < 0n || b <= 0n || integer(quotient) < 0n || integer(rest) < 0n || !differ(evaluate(dividend), evaluate(whole)))
    return undefined;
  return { proof: { claim: ["=", dividend, whole] }, why: `${a} divided by ${b} is ${a / b} with remainder ${a % b}.` };
}

function symbolic({ outline, parts }: Found): Refutation | undefined {
  const sides = outline.formulas(parts.division)[0]?.sides ?? [];
  const [division, quotient] = sides.slice(-2).map(({ term }) => term);
  if (!division || operatorOf(division) !== "/") return undefined;
  return refuteDivision([...operandsOf(division), quotient, ...outline.numbers(parts.rest)]);
}

const REMAINDER = String.raw`,? \(?(?:with |and )?(?:an? |the )?(?:remainder|rem\.?)(?: of| is|:)? (?<rest>#)(?![/%]| ?[a-z]+ (?:and|or) #)`;

/** "17 ÷ 5 = 3 with a remainder of 2" */
export const divisions = phrases(
  { hint: /\brem/i, pattern: `(?<division>#)${REMAINDER}`, refute: symbolic },
  {
    hint: /remainder/,
    pattern: `(?<numbers>(?:${CLAUSE}# divided|dividing #) by #,? (?:is|equals|gives|we get)(?: us)?(?: a quotient of)? #)${REMAINDER}`,
    refute: ({ outline, parts }) => refuteDivision(outline.numbers(`${parts.numbers}${parts.rest}`)),
  },
);
