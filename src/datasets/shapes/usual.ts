/** Files in no published shape, whose columns go by the usual names. */

import { type Column, type Columns, type Mapping, nameOf, plainName, type Role } from "./mapping.js";
import { canBeVerdict, isVerdict } from "./verdicts.js";

/** Likeliest first. */
const USUAL_NAMES: Partial<Record<Role, string>> = {
  id: "id unique_id uuid question_id problem_id item_id qid uid",
  problem: "problem question question_text problem_text question_stem prompt input query",
  steps: "steps solution_steps reasoning_steps solution worked_solution",
  choices: "choices options answer_choices",
  answer:
    "answer correct_answer answer_key final_answer correct_option target gold gold_answer ground_truth answer_index answer_idx answers key",
  verdict: "verdict",
  defects: "defects",
  firstError:
    "first_error first_error_step first_error_index error_step error_index mistake_index mistake_step faulty_step",
  firstErrorOnly: "firstErrorOnly",
  formula: "formula",
  group: "group",
  mirror: "mirror",
  retired: "retired",
};

/** A question cannot be answered without these, so they go before it. */
const CONTEXT_NAMES = ["passage", "context"];
/** These hold the answer to a question, or else the label of a solution. */
const LABEL_NAMES = ["label", "correct", "is_correct"];
/** Their names say what a 1 or a `true` means. */
const FLAG_NAMES = ["correct", "is_correct", "valid", "is_valid", "has_error", "has_mistake"];

export function usualMapping(columns: Columns): Mapping {
  const mapping: Mapping = {};
  for (const [role, names] of Object.entries(USUAL_NAMES) as [Role, string][]) {
    const found = columns.findAny(names.split(" "));
    if (found) mapping[role] = [found];
  }
  const choices =
    mapping.choices ??
    series(columns, ["", "option", "choice", "answer", "op"], [..."abcdefghijklmnop"]) ??
    series(columns, ["option", "choice"]);
  const steps = mapping.steps ?? series(columns, ["step"]);
  return { ...mapping, ...(choices && { choices }), ...(steps && { steps }) };
}

/** The fields that `given` leaves open. Some names mean one thing or another by what their column holds. */
export function completeMapping(columns: Columns, given: Mapping): Mapping {
  const taken = new Set(Object.values(given).flatMap((found) => found.map((column) => nameOf([column]))));
  const isFree = (column: Column): boolean => !taken.has(nameOf([column]));
  const found: Mapping = Object.fromEntries(
    Object.entries(usualMapping(columns)).filter(([, each]) => each.every(isFree)),
  );
  const context = CONTEXT_NAMES.flatMap((name) => columns.findAll(name) ?? []).filter(isFree);
  if (found.problem) found.problem = [...context, ...found.problem];
  const isBareAnswer = (value: unknown): boolean =>
    typeof value !== "object" && /^[^\s=]{1,30}$/.test(String(value).trim());
  if (plainName(nameOf(found.steps)) === "solution" && !found.answer && columns.mostly(found.steps, isBareAnswer)) {
    found.answer = found.steps;
    delete found.steps;
  }
  const mapping = { ...found, ...given };
  const [label] = [columns.findAny(LABEL_NAMES)].filter((column) => column && isFree(column));
  const hasSteps = Boolean(mapping.steps?.length) && !mapping.choices;
  if (!hasSteps) return label ? { answer: [label], ...mapping } : mapping;
  if (label && columns.mostly([label], isVerdict)) return { verdict: [label], ...mapping };
  if (label && plainName(label[0]) === "label" && !mapping.verdict && !mapping.defects)
    return { firstError: [label], ...mapping };
  const flag = columns.findAny(FLAG_NAMES);
  return flag && isFree(flag) && columns.mostly([flag], canBeVerdict) ? { verdict: [flag], ...mapping } : mapping;
}

/** Columns such as `A, B, C` or `step_1, step_2`. */
function series(columns: Columns, prefixes: string[], letters?: string[]): Column[] | undefined {
  for (const prefix of prefixes) {
    const first = letters || columns.find(`${prefix}0`) ? 0 : 1;
    const found: Column[] = [];
    for (let index = first; index <= columns.names.length; index++) {
      const column = columns.find(prefix + (letters ? letters[index] : index));
      if (column === undefined) break;
      found.push(column);
    }
    if (found.length > 1) return found;
  }
  return undefined;
}
