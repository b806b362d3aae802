/** Columns whose names fit a field and whose contents put that in doubt. Reading them anyway would give a wrong key. */
import { choiceIndex } from "../../protocol/answers.js";
import { integerOf, isBlank, valueAt } from "../values.js";
import { type Columns, columnsIn, type Mapping, plainName } from "./mapping.js";

const LIKE_A_LABEL = /label|error|mistake|fault|wrong|flaw|verdict|correct(ness)?$|valid(ity)?$/;
/** Fewer first errors than this can all be 0 or 1 by chance. */
const FEWEST_FLAGS = 6;
const MOST_OPERANDS = 3;

/** Steps without labels are keyed VALID, so labels must not be overlooked. */
export function unreadLabel(columns: Columns, mapping: Mapping): string | undefined {
  const used = columnsIn(mapping);
  return columns.names.find((name) => LIKE_A_LABEL.test(plainName(name)) && !used.includes(name));
}

/** A `label` of only 0 and 1 is likelier right or wrong than a first error. ProcessBench's own files name a generator. */
export function isFlagTakenForStep(columns: Columns, { firstError: [column] = [] }: Mapping): boolean {
  if (!column || plainName(column[0]) !== "label" || columns.find("generator")) return false;
  const numbers = new Set(columns.sample.map((fields) => integerOf(valueAt(fields, column))));
  return columns.sample.length >= FEWEST_FLAGS && numbers.size === 2 && numbers.has(0) && numbers.has(1);
}

/** In `question,a,b,answer` the letters may be a sum's operands. They are choices if answers name them in any way. */
export function areOperands({ sample }: Columns, { choices = [], answer: [answerColumn] = [] }: Mapping): boolean {
  const areLetters = choices.length > 0 && choices.every(([name]) => plainName(name).length === 1);
  if (!areLetters || choices.length > MOST_OPERANDS || !answerColumn) return false;
  const keyed = sample.filter((fields) => !isBlank(valueAt(fields, answerColumn)));
  const naming = keyed.filter((fields) => {
    const answer = String(valueAt(fields, answerColumn)).trim();
    const index = integerOf(answer) ?? -1;
    const texts = choices.map((column) => String(valueAt(fields, column)).trim());
    return choiceIndex(answer, texts) >= 0 || (index >= 0 && index <= texts.length);
  });
  return keyed.length > 1 && naming.length < keyed.length / 2;
}
