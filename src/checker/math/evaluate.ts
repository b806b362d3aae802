import Fraction from "fraction.js";
import { giveUp, spend } from "./budget.js";
import { payForBits, powerModulo, remainder } from "./integers.js";
import { BINARY, CONSTANTS, FOLDED, UNARY } from "./operators.js";
import {
  digitsValue,
  isNumeral,
  isVariable,
  operandsOf,
  operatorOf,
  type Point,
  type Statement,
  type Term,
} from "./term.js";
import { add, differ, integerOf, isExact, multiply, ONE, signOf, subtract, termOf, type Value, ZERO } from "./value.js";

export type Values = ReadonlyMap<string, Value>;

const NO_VALUES: Values = new Map();

/** Small whole numbers recur, and making a fraction is dear. */
const SMALL: Fraction[] = new Array(100_000);

export function numeralValue(numeral: string): Fraction {
  const whole = digitsValue(numeral);
  if (whole < SMALL.length) {
    SMALL[whole] ??= new Fraction(BigInt(whole));
    return SMALL[whole];
  }
  if (numeral.length > 18) payForBits(numeral.length * 3.33);
  const point = numeral.indexOf(".");
  if (point < 0) return new Fraction(BigInt(numeral));
  return new Fraction(BigInt(numeral.replace(".", "")), 10n ** BigInt(numeral.length - point - 1));
}

function series([kind, index, from, to, body]: Term[], values: Values): Value {
  if (!index || !from || !to || !body || !isVariable(index)) giveUp();
  const [first, last] = [integerOf(evaluate(from, values)), integerOf(evaluate(to, values))];
  if (last < first || last - first > 10_000n) giveUp();
  const inner = new Map(values);
  spend(inner.size);
  let total: Value = kind === "sum" ? ZERO : ONE;
  for (let at = first; at <= last; at++) {
    total = (kind === "sum" ? add : multiply)(total, evaluate(body, inner.set(index, new Fraction(at))));
  }
  return total;
}

/** Reduces as it goes, so that the remainder of a huge power is within reach. */
function residue(term: Term, modulus: bigint, values: Values): bigint {
  spend(1);
  const [operator, operands] = [operatorOf(term), operandsOf(term)];
  if (operator === "^" && operands.length === 2) {
    const exponent = integerOf(evaluate(operands[1] as Term, values));
    return exponent > 0n ? powerModulo(residue(operands[0] as Term, modulus, values), exponent, modulus) : wholly();
  }
  if ((operator !== "+" && operator !== "*") || operands.length === 0) return wholly();
  return operands
    .map((operand) => residue(operand, modulus, values))
    .reduce((a, b) => (operator === "+" ? a + b : a * b) % modulus);

  function wholly(): bigint {
    return remainder(integerOf(evaluate(term, values)), modulus);
  }
}

/** The value of a term. Gives up where it is undefined or out of reach. */
export function evaluate(term: Term, values: Values = NO_VALUES): Value {
  spend(1);
  if (typeof term === "string") return isNumeral(term) ? numeralValue(term) : (values.get(term) ?? giveUp());
  const operator = term[0];
  const fold = FOLDED.get(operator);
  if (fold && term.length > 1) {
    let result = evaluate(term[1] as Term, values);
    for (let at = 2; at < term.length; at++) result = fold(result, evaluate(term[at] as Term, values));
    return result;
  }
  const [, a, b] = term;
  if (a === undefined) return CONSTANTS.get(operator) ?? giveUp();
  if (b === undefined) return (UNARY.get(operator) ?? giveUp())(evaluate(a, values));
  if (term.length === 5 && (operator === "sum" || operator === "product")) return series(term, values);
  if (term.length !== 3) giveUp();
  if (operator === "mod") return new Fraction(residue(a, integerOf(evaluate(b, values)), values));
  return (BINARY.get(operator) ?? giveUp())(evaluate(a, values), evaluate(b, values));
}

export function valuesAt(point: Point): Values {
  return new Map(Object.entries(point).map(([name, term]) => [name, evaluate(term)]));
}

/** Whether a statement is true. Gives up where bounds cannot tell, so they never show two numbers equal. */
export function decide([relation, left, right]: Statement, values?: Values): boolean {
  const [a, b] = [evaluate(left, values), evaluate(right, values)];
  if (relation === "=" || relation === "!=") {
    if (differ(a, b)) return relation === "!=";
    return isExact(a) && isExact(b) ? relation === "=" : giveUp();
  }
  const sign = signOf(subtract(a, b));
  return sign === 0 ? relation.endsWith("=") : relation.startsWith(sign < 0 ? "<" : ">");
}

export function pointOf(values: Values): Point {
  return Object.fromEntries([...values].map(([name, value]) => [name, termOf(value)]));
}
