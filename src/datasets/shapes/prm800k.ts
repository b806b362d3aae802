/**
 * PRM800K rates candidate completions of each step: 1, 0, or -1 for an error. The solution is the path of chosen
 * completions, which stops at the first error; the steps generated after that one were never rated.
 */
import { type Fields, integerOf, isFields, type Path, structured, valueAt } from "../values.js";
import type { Cells } from "./cells.js";
import type { Labels } from "./labels.js";

export interface RatedStep {
  text: string;
  /** The completion within the record. Absent for a step after the first error. */
  path?: Path;
  faulty: boolean;
}

export function ratedSteps(cells: Cells): RatedStep[] {
  const column = cells.mapping.steps?.[0] ?? [];
  const labelled = structured(cells.value("steps"));
  if (!Array.isArray(labelled) || !labelled.every(isFields)) throw cells.fault("steps", "is not a list of rated steps");
  const steps: RatedStep[] = [];
  for (const [index, step] of labelled.entries()) {
    const path = takenPath(step);
    const completion = valueAt(step, path);
    const rating = integerOf(valueAt(completion, ["rating"]));
    // Whoever gave up on a solution left its last step without a rating.
    if (!completion || (rating === undefined && path[0] === "completions")) break;
    const faulty = rating === -1;
    const text = cells.asText("steps", isFields(completion) ? completion.text : completion);
    steps.push({ text, faulty, path: [...column, index, ...path] });
    if (faulty) return [...steps, ...unrated(cells, steps)];
  }
  return steps;
}

function takenPath(step: Fields): Path {
  const chosen = integerOf(step.chosen_completion);
  return chosen === undefined && step.human_completion ? ["human_completion"] : ["completions", chosen ?? 0];
}

function unrated(cells: Cells, rated: RatedStep[]): RatedStep[] {
  const generated = valueAt(cells.fields, ["question", "pre_generated_steps"]);
  if (!Array.isArray(generated) || generated[rated.length - 1] !== rated.at(-1)?.text) return [];
  return generated.slice(rated.length).map((text) => ({ text: cells.asText("steps", text), faulty: false }));
}

export function ratedLabels(steps: RatedStep[]): Labels {
  const step = steps.findIndex(({ faulty }) => faulty) + 1;
  return { verdict: step > 0 ? "FAULTY" : "VALID", defects: step > 0 ? [{ step }] : [], firstErrorOnly: true };
}
