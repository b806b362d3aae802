/** What each score counts. */
import { agreesWith, faultedSteps, type Outcome } from "../../protocol/audit.js";
import type { Key } from "../../protocol/task.js";
import type { BoundedMeasure } from "../model.js";

export interface Measure {
  /** Whether an item with this key is in the denominator. */
  covers(key: Key): boolean;
  counts(key: Key, outcome: Outcome): boolean;
}

export function stepsFaultedIn(outcome: Outcome): number[] {
  return outcome.status === "judged" && "steps" in outcome.audit ? faultedSteps(outcome.audit) : [];
}

const firstDefect = (key: Key): number | undefined => ("defects" in key ? key.defects[0]?.step : undefined);
const agrees = (key: Key, outcome: Outcome): boolean => agreesWith(key, outcome) === true;

export const MEASURES: Record<BoundedMeasure, Measure> = {
  verdict: { covers: () => true, counts: agrees },
  detection: { covers: (key) => "verdict" in key && key.verdict === "FAULTY", counts: agrees },
  falseAlarms: {
    covers: (key) => "verdict" in key && key.verdict === "VALID",
    counts: (key, outcome) => !agrees(key, outcome),
  },
  firstStep: {
    covers: (key) => firstDefect(key) !== undefined,
    counts: (key, outcome) => stepsFaultedIn(outcome)[0] === firstDefect(key),
  },
};

/** Over the steps that the key labels, and over all of an item's repeats. */
export function stepCounts(key: Key, outcomes: Outcome[]): { shared: number; faulted: number; keyed: number } {
  const counts = { shared: 0, faulted: 0, keyed: 0 };
  if (!("verdict" in key) || (key.verdict === "FAULTY" && key.defects.length === 0)) return counts;
  const keyed = key.defects.map(({ step }) => step).filter((step, index, all) => step !== all[index - 1]);
  const lastLabelled = (key.firstErrorOnly && keyed.at(-1)) || Number.POSITIVE_INFINITY;
  for (const outcome of outcomes) {
    if (outcome.status === "no-verdict") continue;
    counts.keyed += keyed.length;
    for (const step of stepsFaultedIn(outcome)) {
      if (step <= lastLabelled) counts.faulted += 1;
      if (keyed.includes(step)) counts.shared += 1;
    }
  }
  return counts;
}
