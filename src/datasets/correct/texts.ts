/** Replacement text for a problem, a step or a choice. */
import { cleanText } from "../shapes/cells.js";
import { choicesOf } from "../shapes/choices.js";
import { ratedSteps } from "../shapes/prm800k.js";
import { stepSpans } from "../shapes/steps.js";
import { spliced } from "../spans.js";
import { isFields, type Path, structured } from "../values.js";
import { CannotApply, type Draft } from "./draft.js";

export function setProblem(draft: Draft, text: string): void {
  const columns = (draft.reading.mapping.problem ?? []).filter(
    (column) => String(draft.get(column) ?? "").trim() !== "",
  );
  const parts = columns.map((column) => cleanText(String(draft.get(column))).trim());
  // A problem that is joined from several columns can change in one of them.
  for (const [index, column] of columns.entries()) {
    const [before, after] = [parts.slice(0, index).join("\n"), parts.slice(index + 1).join("\n")];
    if (!text.startsWith(before) || !text.slice(before.length).endsWith(after)) continue;
    draft.set(column, text.slice(before.length, text.length - after.length).trim());
    return;
  }
  throw new CannotApply("the problem is joined from several columns, and the new text changes more than one");
}

export function setStep(draft: Draft, index: number, text: string): void {
  const { cells, reading } = draft;
  const column = draft.columnOf("steps");
  const value = draft.get(column);
  if (cells.isSpread("steps")) draft.set(reading.mapping.steps?.[index] ?? missing("step"), text);
  else if (reading.rated)
    setText(draft, ratedSteps(cells)[index]?.path ?? ["question", "pre_generated_steps", index], text);
  else if (Array.isArray(structured(value))) setText(draft, [...column, index], text);
  else {
    const span = stepSpans(String(value), reading.splitting)[index] ?? missing("step");
    draft.set(column, spliced(String(value), [{ ...span, text }]));
  }
}

function setText(draft: Draft, path: Path, text: string): void {
  const old = draft.get(path) ?? missing("step");
  draft.set(isFields(old) ? [...path, "text"] : path, text);
}

/** What surrounds the old text in its cell, such as `B) ` or the other choices, stays. */
export function setChoice(draft: Draft, index: number, text: string): void {
  const choices = choicesOf(draft.cells) ?? missing("choice");
  const old = choices.texts[index] ?? missing("choice");
  const path = choices.pathOf(index);
  const cell = String(draft.get(path) ?? "");
  const later = choices.texts.slice(index + 1).filter((_, at) => choices.pathOf(index + 1 + at) === path);
  const limit = later.reduceRight((end, other) => cell.lastIndexOf(other, end - other.length), cell.length);
  const start = cell.lastIndexOf(old, limit - old.length);
  draft.set(path, start === -1 ? text : spliced(cell, [{ start, end: start + old.length, text }]).trim());
}

function missing(what: string): never {
  throw new CannotApply(`the record has no such ${what}`);
}
