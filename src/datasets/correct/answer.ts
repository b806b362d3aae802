/** A new answer, written the way that the file writes its answers. */
import { choiceIndex } from "../../protocol/answers.js";
import { type Choices, choicesOf, headerIndex, letterOf } from "../shapes/choices.js";
import { type Convention, pointedChoice } from "../shapes/convention.js";
import { answerIsInSolution, answersOf } from "../shapes/item.js";
import { plainName } from "../shapes/mapping.js";
import { finalAnswerOf } from "../shapes/steps.js";
import { spliced } from "../spans.js";
import { structured } from "../values.js";
import { CannotApply, type Draft } from "./draft.js";

/** Columns that repeat the key in another form, as MMLU-Pro's `answer_index` does. */
const ECHOES = ["answerindex", "answeridx", "answertext", "answerletter"];
const CONVENTIONS: Convention[] = ["label", 0, 1, "text"];

export function setAnswers(draft: Draft, answers: string[]): void {
  const { cells } = draft;
  const column = draft.columnOf("answer");
  const old = draft.get(column);
  const isList = Array.isArray(old) || (Array.isArray(structured(old)) && answersOf(cells, true)[0] !== old);
  if (answers.length > 1 && !isList && draft.reading.name !== "native") {
    throw new CannotApply("several answers are right, and the file's column holds one");
  }
  if (answerIsInSolution(cells)) {
    const span = finalAnswerOf(String(old));
    if (span === undefined) throw new CannotApply("the solution has no final answer to replace");
    draft.set(column, spliced(String(old), [{ ...span, text: answers.join() }]));
    return;
  }
  const choices = choicesOf(cells);
  const written = choices ? asChoices(draft, answers, choices) : answers;
  // Only a table has to spell a list out, and its container does.
  if (written.length > 1 && !isList) draft.replace(column, written);
  else draft.set(column, isList ? written : written[0]);
}

function asChoices(draft: Draft, answers: string[], choices: Choices): (string | number)[] {
  const indexes = answers.map((answer) => choiceIndex(answer, choices.texts));
  if (indexes.includes(-1)) throw new CannotApply("the right answer is not among the choices");
  const [old = ""] = answersOf(draft.cells, true);
  const oldIndex = pointedChoice(old, choices, draft.reading.convention);
  for (const [name, value] of Object.entries(draft.cells.fields)) {
    if (!ECHOES.includes(plainName(name)) || name === draft.columnOf("answer")[0]) continue;
    const style = CONVENTIONS.find(
      (each) => oldIndex !== -1 && pointedChoice(String(value), choices, each) === oldIndex,
    );
    // An echo that was already at odds with the key is taken to count from 0, as MMLU-Pro's does.
    const fallback = typeof value === "number" ? 0 : undefined;
    const convention = style ?? fallback;
    if (convention !== undefined) draft.set([name], pointer(indexes[0] ?? 0, choices, convention, String(value)));
  }
  const isByText = draft.reading.convention === "label" && oldIndex === -1 && choices.texts.includes(old);
  return indexes.map((index) => pointer(index, choices, isByText ? "text" : draft.reading.convention, old));
}

/** `(b)` is followed by `(c)`. */
function pointer(index: number, choices: Choices, convention: Convention, old: string): string | number {
  if (typeof convention === "number") return index + convention;
  const header = headerIndex(old, choices) >= 0 ? choices.headers?.[index] : undefined;
  if (convention === "label" && header !== undefined) return header;
  const letter = convention === "text" ? undefined : (choices.labels?.[index] ?? letterOf(index));
  if (letter === undefined) return choices.texts[index] ?? "";
  if (choices.labels || !/^\(?[a-z][.)]?$/i.test(old)) return letter;
  return old.replace(/[a-z]/i, (was) => (was === was.toLowerCase() ? letter.toLowerCase() : letter));
}
