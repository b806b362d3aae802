/** Splits a task's records into what auditors see and what is sealed. */
import { readAnswer } from "./answers.js";
import { canonical, sha256 } from "./canonical.js";
import type { Item, Key, Origin, RoundKind, TaskRecord } from "./task.js";

export interface KeyedItem {
  item: Item;
  key: Key;
  origin: Origin;
}

/** Worked solutions with final answers can make a round of either kind. */
export function fitsRound(record: TaskRecord, kind: RoundKind): boolean {
  return kind === "reasoning" ? Boolean(record.steps?.length) : record.answer !== undefined;
}

/** Choices are trimmed, because a stray space on only the keyed one would give it away. */
export function itemOf({ problem, steps, choices }: Item, kind: RoundKind): Item {
  return {
    problem,
    ...(kind === "reasoning" && { steps }),
    ...(choices && { choices: choices.map((choice) => choice.trim()) }),
  };
}

/** Worked solutions without labels carry the key "every one is VALID". */
export function keyOf(record: TaskRecord, kind: RoundKind): Key {
  if (kind === "answer")
    return { answers: [record.answer ?? []].flat().map((text) => readAnswer(text, record.choices)) };
  const defects = (record.defects ?? []).toSorted((a, b) => a.step - b.step);
  const verdict = record.verdict ?? (defects.length > 0 ? "FAULTY" : "VALID");
  return { verdict, defects, firstErrorOnly: record.firstErrorOnly };
}

export function splitRecord(
  record: TaskRecord,
  kind: RoundKind,
  place: Pick<Origin, "source" | "row"> = {},
): KeyedItem {
  const { id, group, mirror, formula } = record;
  return { item: itemOf(record, kind), key: keyOf(record, kind), origin: { id, group, mirror, formula, ...place } };
}

/** Names an item by its text alone, across files and releases. */
export function contentHash(item: Item): string {
  return sha256(canonical(item));
}
