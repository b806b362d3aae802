import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./command.js";

/** Ten items: "jacket" is keyed VALID with a slip in step 2, and "fence" has a slip before its keyed step 3. */
export const WORKED_PROBLEMS = readFileSync(join(ROOT, "examples", "worked-problems.jsonl"), "utf8");

/** Sums keyed VALID, of which every `wrongEvery`th is false. */
export function sums(count: number, wrongEvery = 10) {
  return Array.from({ length: count }, (_, index) => {
    const [left, right] = [index + 11, 3 * index + 7];
    const total = left + right + ((index + 1) % wrongEvery === 0 ? 1 : 0);
    return {
      id: `s${index + 1}`,
      problem: `Add ${left} and ${right}.`,
      steps: [`We have ${left} + ${right} = ${total}.`],
      verdict: "VALID",
    };
  });
}
