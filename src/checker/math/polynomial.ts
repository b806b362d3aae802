import { attempt, giveUp, spend } from "./budget.js";
import { evaluate } from "./evaluate.js";
import { isClosed, isNumeral, isVariable, operandsOf, operatorOf, type Term, uses } from "./term.js";
import { add, differ, integerOf, isExact, isInteger, multiply, ONE, type Value, ZERO } from "./value.js";

/**
 * Monomial to coefficient, none of them zero. A monomial is its factors, sorted and joined by line breaks.
 * A factor is the JSON of a variable, or of a part that cannot be multiplied out, such as `sin x`.
 */
export type Polynomial = Map<string, Value>;

export interface Quotient {
  top: Polynomial;
  bottom: Polynomial;
}

const MAX_EXPONENT = 12n;
const MAX_MONOMIALS = 200;
const UNIT: Polynomial = new Map([["", ONE]]);

export function factorsOf(monomial: string): string[] {
  return monomial ? monomial.split("\n") : [];
}

function addMonomial(sum: Polynomial, monomial: string, coefficient: Value): void {
  spend(4);
  const known = sum.get(monomial);
  const total = known ? add(known, coefficient) : coefficient;
  if (differ(total, ZERO)) sum.set(monomial, total);
  else sum.delete(monomial);
  if (sum.size > MAX_MONOMIALS) giveUp();
}

function plus(a: Polynomial, b: Polynomial): Polynomial {
  const sum = new Map(a);
  for (const [monomial, coefficient] of b) addMonomial(sum, monomial, coefficient);
  return sum;
}

function times(a: Polynomial, b: Polynomial): Polynomial {
  if (a === UNIT || b === UNIT) return a === UNIT ? b : a;
  const product: Polynomial = new Map();
  for (const [m, x] of a) {
    for (const [n, y] of b) {
      spend((m.length + n.length) >> 3);
      addMonomial(product, m && n ? factorsOf(`${m}\n${n}`).sort().join("\n") : m || n, multiply(x, y));
    }
  }
  return product;
}

function addQuotients(a: Quotient, b: Quotient): Quotient {
  return { top: plus(times(a.top, b.bottom), times(b.top, a.bottom)), bottom: times(a.bottom, b.bottom) };
}

function multiplyQuotients(a: Quotient, b: Quotient): Quotient {
  return { top: times(a.top, b.top), bottom: times(a.bottom, b.bottom) };
}

function single(monomial: string, coefficient: Value): Quotient {
  return { top: new Map(differ(coefficient, ZERO) ? [[monomial, coefficient]] : []), bottom: UNIT };
}

function raise(base: Quotient, exponent: bigint): Quotient {
  if (exponent < 0n) return base.top.size ? raise({ top: base.bottom, bottom: base.top }, -exponent) : giveUp();
  return exponent === 0n ? single("", ONE) : multiplyQuotients(base, raise(base, exponent - 1n));
}

function exactConstant(term: Term): Value | undefined {
  const value = isClosed(term) ? attempt(() => evaluate(term)) : undefined;
  return value && isExact(value) ? value : undefined;
}

/** Multiplies a term out. Common factors are not cancelled. */
export function expand(term: Term): Quotient {
  const constant = isVariable(term) ? undefined : exactConstant(term);
  if (constant) return single("", constant);
  const operands = operandsOf(term);
  const [first, second] = operands as [Term, Term];
  switch (operatorOf(term)) {
    case "+":
      return operands.map(expand).reduce(addQuotients);
    case "*":
      return operands.map(expand).reduce(multiplyQuotients);
    case "-":
      return multiplyQuotients(single("", ONE.neg()), expand(first));
    case "percent":
      return expand(["/", first, "100"]);
    case "/": {
      const inverse = exactConstant(["/", "1", second]);
      return multiplyQuotients(expand(first), inverse ? single("", inverse) : raise(expand(second), -1n));
    }
    case "^": {
      const exponent = exactConstant(second);
      if (exponent && isInteger(exponent) && exponent.n <= MAX_EXPONENT)
        return raise(expand(first), integerOf(exponent));
    }
  }
  return single(JSON.stringify(term), ONE);
}

/** The highest degree in a term's numerator, once it is multiplied out. */
export function degreeOf(term: Term): number {
  return Math.max(0, ...[...expand(term).top.keys()].map((monomial) => factorsOf(monomial).length));
}

export function isPolynomial({ bottom }: Quotient): boolean {
  return bottom === UNIT;
}

/** Whether a sum still has brackets to multiply out or like terms to collect. */
export function isUnsimplified(term: Term): boolean {
  const summands = (part: Term): Term[] =>
    /^[+-]$/.test(operatorOf(part) ?? "") ? operandsOf(part).flatMap(summands) : part === "0" ? [] : [part];
  const written = summands(term);
  const hasFactorsLeft = (part: Term): boolean =>
    operatorOf(part) === "*" &&
    (operandsOf(part).filter(isNumeral).length > 1 || operandsOf(part).some((factor) => uses(factor, "*")));
  return written.some((part) => uses(part, "+", "/") || hasFactorsLeft(part)) || written.length > expand(term).top.size;
}

/** Whether a term multiplies out to its variables alone. */
export function isAlgebraic(term: Term): boolean {
  const top = attempt(() => expand(term).top);
  return top !== undefined && [...top.keys()].every((monomial) => !monomial.includes("["));
}

export function isLinear(term: Term): boolean {
  return [...expand(term).top.keys()].every((monomial) => !/[\n[]/.test(monomial));
}
