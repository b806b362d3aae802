/** A new verdict and defects, written the way that the file writes its labels. */
import type { ReasoningKey, Verdict } from "../../protocol/task.js";
import { isFlagList } from "../shapes/labels.js";
import { ratedSteps } from "../shapes/prm800k.js";
import { verdictWordsOf } from "../shapes/verdicts.js";
import { isBlank, isFields, structured } from "../values.js";
import { CannotApply, type Draft } from "./draft.js";

/** A file whose only label is a verdict takes the verdict, and leaves the steps to the errata. */
export function asLabelled({ reading: { name, mapping } }: Draft, key: ReasoningKey): ReasoningKey {
  const isVerdictOnly = name !== "native" && mapping.verdict && !mapping.defects && !mapping.firstError;
  return isVerdictOnly ? { verdict: key.verdict, defects: [] } : key;
}

export function setLabels(draft: Draft, key: ReasoningKey): void {
  if (draft.reading.rated) setRatings(draft, key);
  else if (draft.reading.mapping.firstError) setFirstError(draft, key);
  else setDefects(draft, key);
}

function setDefects(draft: Draft, key: ReasoningKey): void {
  const { mapping, name } = draft.reading;
  if (name !== "native" && !mapping.verdict && !mapping.defects) {
    throw new CannotApply(
      "the file has no column for faulty steps. Rule again with --replace-step to repair it, or as ambiguous to retire it",
    );
  }
  if (mapping.verdict || !mapping.defects) setVerdict(draft, key.verdict);
  if (!mapping.defects && (name !== "native" || key.defects.length === 0)) return;
  const column = mapping.defects?.[0] ?? ["defects"];
  const old = structured(draft.get(column));
  const steps = key.defects.map(({ step }) => step);
  if (isFlagList(old))
    draft.set(
      column,
      old.map((_, index) => !steps.includes(index + 1)),
    );
  else if (isBlank(old) || isFields(old) || (Array.isArray(old) && old.every(isFields))) {
    // The round trip drops a note or repair that is undefined.
    if (!isBlank(old) || steps.length > 0) draft.set(column, JSON.parse(JSON.stringify(key.defects)));
  } else draft.set(column, Array.isArray(old) ? steps : steps.join(", "));
}

function setFirstError(draft: Draft, { verdict, defects: [first] }: ReasoningKey): void {
  const { mapping, convention, noError = null } = draft.reading;
  if (first?.step === draft.read().defects?.[0]?.step && verdict === draft.read().verdict) return;
  if (verdict === "FAULTY" && !first && !mapping.verdict)
    throw new CannotApply("the file needs a first faulty step, and the ruling names none");
  const index = first && first.step - (convention === 0 ? 1 : 0);
  draft.replace(draft.columnOf("firstError"), index ?? noError);
  if (mapping.verdict) setVerdict(draft, verdict);
  if (mapping.note)
    draft.set(draft.columnOf("note"), first ? (first.note ?? "") : typeof noError === "string" ? noError : "");
}

/** In the file's own words: `wrong` becomes `correct`, and `FALSE` becomes `TRUE`. */
function setVerdict(draft: Draft, verdict: Verdict): void {
  const column = draft.reading.mapping.verdict?.[0] ?? ["verdict"];
  const old = draft.cells.text("verdict") ?? "VALID";
  const word = verdictWordsOf(old, column.join("."))?.[verdict] ?? verdict;
  const cased =
    old === old.toUpperCase()
      ? word.toUpperCase()
      : /^[A-Z]/.test(old)
        ? word.replace(/^./, (first) => first.toUpperCase())
        : word;
  draft.set(column, cased);
}

function setRatings(draft: Draft, { defects: [first] }: ReasoningKey): void {
  const steps = ratedSteps(draft.cells);
  for (const [index, { path, faulty }] of steps.slice(0, first?.step).entries()) {
    if (faulty === (index + 1 === first?.step)) continue;
    if (path === undefined || !isFields(draft.get(path)))
      throw new CannotApply("that step was never rated, so it has no rating to change");
    draft.set([...path, "rating"], faulty ? 1 : -1);
  }
  draft.set(["label", "finish_reason"], first ? "found_error" : "solution");
}
