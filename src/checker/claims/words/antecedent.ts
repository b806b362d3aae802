import { operandsOf, operatorOf, type Term } from "../../math/term.js";
import { NUMBER, NUMBERS, type Outline } from "../../reading/outline.js";
import { type Found, outlined } from "./phrase.js";

const LAST_PAIR = new RegExp(`(?<![⟩⟫],? )(${NUMBER} and ${NUMBER})[^⟨⟪]*$`);
const LISTS = new RegExp(NUMBERS, "g");
/** After these, "both" may mean what the numbers have become. */
const MAKES_OTHERS =
  /⟪|\b(?:divid(?:e|ing)|quotients?|reduc|remain|result|halv|subtract|sum|product|difference|digit|square|factors?\b|exponent)/i;
const MOST_STEPS = 6;

function hasRival(outline: Outline, text: string, numbers: Term[]): boolean {
  if (MAKES_OTHERS.test(text.replace(/common factors?/gi, ""))) return true;
  // "It" could be any number that is not merely a divisor.
  const others =
    numbers.length === 1 ? [text.replace(new RegExp(`(?:by|of) ${NUMBER}`, "g"), "")] : (text.match(LISTS) ?? []);
  return others.some((list) => outline.numbers(list).some((term) => !numbers.includes(term)));
}

/** What "both" or "it" points to: the pair last named in the step, or else the problem's only numbers. */
export function antecedent({ reading, passage, outline, before }: Found, count: 1 | 2): Term[] {
  const pair = count === 2 ? LAST_PAIR.exec(before)?.[1] : undefined;
  if (pair) return MAKES_OTHERS.test(before.slice(before.lastIndexOf(pair))) ? [] : outline.numbers(pair);
  const [problem, ...earlier] = reading.passages.slice(0, Math.min(passage.step, MOST_STEPS)).map(outlined);
  if (!problem || passage.step > MOST_STEPS || problem.text.includes("⟪")) return [];
  const [list, other] = problem.text.match(LISTS) ?? [];
  const [only, second] = problem.numbers(problem.text);
  const isCall = count === 2 && only !== undefined && !second && /^(?:gcd|lcm)$/.test(operatorOf(only) ?? "");
  const numbers = isCall ? operandsOf(only) : problem.numbers(count === 1 ? problem.text : list);
  if (
    numbers.length !== count ||
    other ||
    (count === 1 && !/^(?:is|show that|determine whether|consider the number) ⟨/i.test(problem.text))
  )
    return [];
  return hasRival(outline, before, numbers) || earlier.some((step) => hasRival(step, step.text, numbers))
    ? []
    : numbers;
}
