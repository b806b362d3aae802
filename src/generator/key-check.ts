/** Compares a key with the evaluator, which sees the steps and never the key. */
import type { Argument, Step } from "./argument.js";
import type { Family, Flaw } from "./draft.js";
import { type Judgment, judge } from "./evaluator.js";

export interface KeyedArgument extends Argument {
  /** By step number. */
  flaws: Map<number, Flaw>;
}

function repaired(step: Step, { repair }: Flaw): Step {
  if (!("needs" in repair)) return { ...step, ...repair };
  return { ...step, from: [...step.from, { statement: repair.needs, source: "setting", number: 0 }] };
}

function readsTheSame(one: Step, other: Step | undefined): boolean {
  return (
    one.claim.text === other?.claim.text &&
    one.from.length === other.from.length &&
    one.from.every(
      ({ number, statement }, index) =>
        number === other.from[index]?.number && statement.text === other.from[index].statement.text,
    )
  );
}

/**
 * Whether the evaluator faults exactly the keyed steps, and passes each of them once repaired. `passed` is a version
 * of the same argument that was found sound throughout: the steps that the two share are not searched again.
 */
export function keyHolds({ steps, flaws }: KeyedArgument, family: Family, passed?: Argument): boolean {
  return steps.every((step, index) => {
    const number = index + 1;
    const judged = (version: Step): Judgment =>
      readsTheSame(version, passed?.steps[index]) ? "sound" : judge(version, number, family);
    const flaw = flaws.get(number);
    if (!flaw) return judged(step) === "sound";
    return judged(step) === "faulty" && judged(repaired(step, flaw)) === "sound";
  });
}
