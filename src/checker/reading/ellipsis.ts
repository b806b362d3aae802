import { attempt, giveUp } from "../math/budget.js";
import { evaluate } from "../math/evaluate.js";
import { difference, integerTerm, isClosed, operandsOf, operatorOf, sameTerm, type Term } from "../math/term.js";
import { differ, integerOf, ZERO } from "../math/value.js";

/** Stands for the dots among the operands of a sum or a product, until they are filled in. */
export const DOTS = "…";
/** A name that no text can use. */
const INDEX = "term number";
const MOST_GEOMETRIC_TERMS = 200;

/** The term of which `first` and `second` are cases 0 and 1, when its numbers go up or down in even steps. */
function generalise(first: Term, second: Term, steps: bigint[]): Term {
  if (sameTerm(first, second)) return first;
  if (typeof first === "string" && typeof second === "string") {
    const step = integerOf(evaluate(difference(second, first)));
    steps.push(step);
    return ["+", first, ["*", integerTerm(step), INDEX]];
  }
  const [a, b] = [operandsOf(first), operandsOf(second)];
  if (operatorOf(first) !== operatorOf(second) || a.length !== b.length) giveUp();
  return [first[0] as string, ...a.map((operand, at) => generalise(operand, b[at] as Term, steps))];
}

function valueAt(general: Term, index: bigint): ReturnType<typeof evaluate> {
  return evaluate(general, new Map([[INDEX, evaluate(integerTerm(index))]]));
}

function fits(general: Term, terms: Term[], from: bigint): boolean {
  return terms.every((term, at) => !differ(valueAt(general, from + BigInt(at)), evaluate(term)));
}

/** The general term and the number of the last one. */
function evenSteps(head: Term[], tail: Term[]): [Term, bigint] | undefined {
  const [first, second] = head as [Term, Term];
  const [steps, spans]: [bigint[], bigint[]] = [[], []];
  const general = generalise(first, second, steps);
  generalise(first, tail.at(-1) as Term, spans);
  const [[step], [span]] = [steps, spans];
  // `2 + 4 + … + 64` could double as well.
  if (!step || !span || span % step !== 0n || (head.length + tail.length < 4 && step * step > 1n)) return undefined;
  return fits(general, head, 0n) ? [general, span / step] : undefined;
}

function evenRatios(head: Term[], tail: Term[]): [Term, bigint] | undefined {
  const [first, second] = head as [Term, Term];
  const general: Term = ["*", first, ["^", ["/", second, first], INDEX]];
  if (head.length < 3 || !differ(evaluate(first), ZERO) || !fits(general, head, 0n)) return undefined;
  for (let last = 3n; last < MOST_GEOMETRIC_TERMS; last++)
    if (fits(general, tail.slice(-1), last)) return [general, last];
  return undefined;
}

/** `1 + 2 + … + 9` as a sum over an index, where the numbers that are shown leave no doubt. */
export function fillDots(operator: string, operands: Term[]): Term {
  const at = operands.indexOf(DOTS);
  const [head, tail] = [operands.slice(0, at), operands.slice(at + 1)];
  if (head.length < 2 || tail.length === 0 || !isClosed(["+", ...head, ...tail])) giveUp();
  const [general, last] = attempt(() => evenSteps(head, tail)) ?? evenRatios(head, tail) ?? giveUp();
  if (last + 1n < head.length + tail.length || !fits(general, tail, last + 1n - BigInt(tail.length))) giveUp();
  return [operator === "+" ? "sum" : "product", INDEX, "0", String(last), general];
}
