/** The texts of a record: its problem, steps and answers. */
import { isFields, structured } from "../values.js";
import { type Cells, cleanText } from "./cells.js";
import { nameOf } from "./mapping.js";
import { finalAnswerOf, type Splitting, stepSpans } from "./steps.js";

const SPREADSHEET_ERROR = /^#(DIV\/0!|N\/A|NAME\?|NUM!|REF!|VALUE!)$/;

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
  if (Array.isArray(value)) {
    const steps = value.map((step) => cells.asText("steps", isFields(step) && "text" in step ? step.text : step));
    return steps.length > 0 ? steps : undefined;
  }
  const text = cells.asText("steps", value);
  if (/^\s*\[\s*['"‘’“”]/.test(text)) {
    throw cells.fault(
      "steps",
      "is not a list that can be read",
      'Write it as ["first step", "second step"], with straight quotes.',
    );
  }
  const spans = stepSpans(text, splitting);
  return spans.length > 0 ? spans.map(({ start, end }) => text.slice(start, end)) : undefined;
}

export function answerIsInSolution({ mapping }: Cells): boolean {
  return mapping.steps !== undefined && nameOf(mapping.steps) === nameOf(mapping.answer);
}

/** Without choices, `[0, 1]` in a cell is an interval; only a list of quoted texts is a list of answers. */
export function answersOf(cells: Cells, hasChoices: boolean): string[] {
  const value = cells.value("answer");
  if (value === undefined) return [];
  if (typeof value === "string" && SPREADSHEET_ERROR.test(value))
    throw cells.fault("answer", "holds a spreadsheet's error", "Type the answer again, as text.");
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
