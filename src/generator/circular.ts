/** Circularity can be planted in any family: a step is derived backwards from the later step that rests on it. */
import type { Fact, Step, Values } from "./argument.js";
import { entails } from "./evaluator.js";
import type { KeyedArgument } from "./key-check.js";
import { range } from "./numbers.js";
import type { Random } from "./random.js";

const isStep = (fact: Fact, number: number): boolean => fact.source === "step" && fact.number === number;

/** A step that names its method, or shows its working, would not read as a backward derivation. */
const isPlain = ({ by, assumption, claim }: Step): boolean =>
  !by && !assumption && !claim.upshot && claim.letters.length > 0;

/** What step `number` would cite, the later step first, if the order were the only thing wrong with that. */
function backwardPremises(steps: Step[], number: number, values: Values): [Fact, ...Fact[]] | undefined {
  const step = steps[number - 1];
  const laterNumber = steps.findIndex(({ from }) => from.some((fact) => isStep(fact, number))) + 1;
  const later = steps[laterNumber - 1];
  if (!step || !later || !isPlain(step)) return undefined;
  const others = later.from.filter((fact) => !isStep(fact, number));
  if (others.some((fact) => fact.source !== "hypothesis")) return undefined;
  const conclusion: Fact = { statement: later.claim.upshot ?? later.claim, source: "step", number: laterNumber };
  const premises = [conclusion, ...others].map((fact) => fact.statement);
  return entails(premises, step.claim, values) === "sound" ? [conclusion, ...others] : undefined;
}

/** Makes one sound step circular, if any can be. */
export function plantCircle({ steps, flaws }: KeyedArgument, random: Random, values: Values): void {
  for (const number of random.shuffle(range(1, steps.length))) {
    const from = flaws.has(number) ? undefined : backwardPremises(steps, number, values);
    if (!from) continue;
    const step = steps[number - 1] as Step;
    const note = `The step relies on the conclusion of step ${from[0].number}, which is itself derived from this step.`;
    steps[number - 1] = { claim: step.claim, from };
    flaws.set(number, { kind: "Circular", note, repair: { from: step.from } });
    return;
  }
}
