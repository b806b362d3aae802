import type { Fact, Step, Values } from "./argument.js";
import type { Flaw } from "./draft.js";
import { entails } from "./evaluator.js";

const isStep = (fact: Fact, number: number): boolean => fact.source === "step" && fact.number === number;

/** A step derived backwards from the later step that rests on it, where that derivation would otherwise be sound. */
export function circularVersion(steps: Step[], number: number, values: Values): [Step, Flaw] | undefined {
  const step = steps[number - 1];
  const later = steps.findIndex(({ from }) => from.some((fact) => isStep(fact, number))) + 1;
  const user = steps[later - 1];
  if (!step || !user || step.by || step.assumption || step.claim.upshot || step.claim.letters.length === 0)
    return undefined;
  const others = user.from.filter((fact) => !isStep(fact, number));
  if (others.some((fact) => fact.source !== "hypothesis")) return undefined;
  const from: Fact[] = [{ statement: user.claim.upshot ?? user.claim, source: "step", number: later }, ...others];
  const premises = from.map((fact) => fact.statement);
  if (entails(premises, step.claim, values) !== "sound") return undefined;
  const note = `The step relies on the conclusion of step ${later}, which is itself derived from this step.`;
  return [
    { claim: step.claim, from },
    { kind: "Circular", note, repair: { from: step.from } },
  ];
}
