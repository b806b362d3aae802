/** The texts of a record: its problem, steps and answers. */
import { isFields, structured } from "../values.js";
import { type Cells, cleanText } from "./cells.js";
import { nameOf } from "./mapping.js";
import { finalAnswerOf, type Splitting, stepSpans } from "./steps.js";

export function problemOf(cells: Cells): string {
  const problem = cells.isSpread("problem")
    ? cells
        .values("problem")
        .map((value) => cells.asText("problem", value).trim())
        .filter(Boolean)
        .join("\n")
    : cells.text("problem");
  if (!problem) throw cells.fault("problem", "is empty or missing", "Fill it in, or remove the record.");
  return problem;
}

export function stepsOf(cells: Cells, splitting?: Splitting): string[] | undefined {
  const value = cells.isSpread("steps") ? cells.values("steps") : structured(cells.value("steps"));
  if (value === undefined) return undefined;
  const steps = Array.isArray(value)
    ? value.map((step) => cells.asText("steps", isFields(step) && "text" in step ? step.text : step))
    : split(cells.asText("steps", value), splitting);
  return steps.length > 0 ? steps : undefined;
}

function split(text: string, splitting?: Splitting): string[] {
  if (/^\s*\[\s*['"]/.test(text)) return [];
  return stepSpans(text, splitting).map(({ start, end }) => text.slice(start, end));
}

export function answerIsInSolution({ mapping }: Cells): boolean {
  return mapping.steps !== undefined && nameOf(mapping.steps) === nameOf(mapping.answer);
}

/** Without choices, `[0, 1]` in a cell is an interval; only a list of quoted texts is a list of answers. */
export function answersOf(cells: Cells, hasChoices: boolean): string[] {
  const value = cells.value("answer");
  if (value === undefined) return [];
  if (answerIsInSolution(cells) && typeof value === "string") {
    const span = finalAnswerOf(value);
    return span && span.end > span.start ? [cleanText(value.slice(span.start, span.end))] : [];
  }
  const list =
    typeof value === "string" && (hasChoices ? /^\s*\[\s*['"\d]/ : /^\s*\[\s*['"]/).test(value)
      ? structured(value)
      : value;
  return (Array.isArray(list) ? list : [value]).map((answer) => cells.asText("answer", answer).trim()).filter(Boolean);
}
