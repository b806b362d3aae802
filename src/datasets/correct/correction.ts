import { isDeepStrictEqual } from "node:util";
import { sameKey } from "../../protocol/adjudicated-key.js";
import { choiceIndex } from "../../protocol/answers.js";
import type { ReasoningKey, TaskRecord } from "../../protocol/task.js";
import { setAnswers } from "./answer.js";
import { CannotApply, type Draft } from "./draft.js";
import { asLabelled, setLabels } from "./labels.js";
import { setChoice, setProblem, setStep } from "./texts.js";

/** What the decided rulings change in one record. Steps and choices count from 1. */
export interface Correction {
  /** The record's number in its file. */
  row: number;
  retired?: boolean;
  key?: ReasoningKey;
  /** With choices, letters or the choices' texts. */
  answers?: string[];
  problem?: string;
  steps?: Record<number, string>;
  choices?: Record<number, string>;
}

export interface Refusal {
  /** The part of the correction, such as "answer" or "step 3". */
  what: string;
  why: string;
}

/** Applies each part that the file can take, and returns the others. */
export function applyCorrection(draft: Draft, correction: Omit<Correction, "row">): Refusal[] {
  const refusals: Refusal[] = [];
  const attempt = (what: string, ...args: Parameters<Draft["attempt"]>): boolean => {
    const why = draft.attempt(...args);
    if (why !== undefined) refusals.push({ what, why });
    return why === undefined;
  };
  const { problem, steps = {}, choices = {}, answers } = correction;
  if (problem !== undefined) {
    attempt(
      "problem",
      () => setProblem(draft, problem.trim()),
      (after) => sameWords(after.problem, problem),
    );
  }
  for (const [number, text] of Object.entries(choices)) {
    const index = Number(number) - 1;
    attempt(
      `choice ${number}`,
      () => replaceChoice(draft, index, text.trim()),
      (after, before) => isReplaced(after.choices, before.choices, index, text),
    );
  }
  if (answers)
    attempt(
      "answer",
      () => setAnswers(draft, answers),
      (after) => isDeepStrictEqual(meant(after, after.answer), meant(after, answers)),
    );

  let key = correction.key;
  for (const [number, text] of Object.entries(steps)) {
    const index = Number(number) - 1;
    const repaired = withRepairedStep(key ?? keyOf(draft.read()), index + 1);
    const edit = (): void => {
      if (
        repaired.verdict === "VALID" &&
        draft.read().firstErrorOnly &&
        draft.read().verdict === "FAULTY" &&
        key?.verdict !== "VALID"
      ) {
        throw new CannotApply("it is the record's first error, and the steps after it were never labelled");
      }
      setStep(draft, index, text.trim());
    };
    if (attempt(`step ${number}`, edit, (after, before) => isReplaced(after.steps, before.steps, index, text)))
      key = repaired;
  }
  const wanted = key && asLabelled(draft, key);
  if (wanted && !hasKey(draft.read(), wanted)) {
    attempt(
      "key",
      () => setLabels(draft, wanted),
      (after, before) => hasKey(after, wanted) && isDeepStrictEqual(after.steps, before.steps),
    );
  }
  return refusals;
}

/** An answer that is written as a choice's text follows that choice. */
function replaceChoice(draft: Draft, index: number, text: string): void {
  const before = draft.read();
  const keyed = meant(before, before.answer);
  setChoice(draft, index, text);
  const after = draft.read();
  if (keyed.includes(index) && !isDeepStrictEqual(meant(after, after.answer), keyed)) {
    setAnswers(
      draft,
      keyed.map((each) => after.choices?.[each as number] ?? ""),
    );
  }
}

function meant({ choices }: TaskRecord, answers: TaskRecord["answer"] = []): (string | number)[] {
  return [answers].flat().map((answer) => (choices ? choiceIndex(answer, choices) : answer.trim()));
}

function keyOf({ verdict = "VALID", defects = [] }: TaskRecord): ReasoningKey {
  return { verdict, defects };
}

/** A step whose text is replaced is no longer the faulty one. */
function withRepairedStep(key: ReasoningKey, step: number): ReasoningKey {
  const defects = key.defects.filter((defect) => defect.step !== step);
  return defects.length === key.defects.length ? key : { verdict: defects.length > 0 ? "FAULTY" : "VALID", defects };
}

function hasKey(record: TaskRecord, key: ReasoningKey): boolean {
  const { firstErrorOnly } = record;
  return sameKey({ ...keyOf(record), firstErrorOnly }, { ...key, firstErrorOnly });
}

function isReplaced(after: string[] = [], before: string[] = [], index: number, text: string): boolean {
  return (
    after.length === before.length &&
    after.every((each, at) => sameWords(each, at === index ? text : (before[at] ?? "")))
  );
}

function sameWords(a: string, b: string): boolean {
  return a.trim().split(/\s+/).join(" ") === b.trim().split(/\s+/).join(" ");
}
