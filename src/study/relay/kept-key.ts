/** Reads a key that its author kept, once, at reveal: a task file, an author's reply, or labelled lines alone. */
import { hasTaskLabels, readAuthoredKey, readAuthoredTask } from "../../actors/reader/task.js";
import type { Unreadable } from "../../actors/reader/words.js";
import { type ReadOptions, readRecords } from "../../datasets/index.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { KeyLine } from "../../protocol/key-file.js";
import { contentHash, fitsRound, itemOf, keyOf } from "../../protocol/records.js";
import type { Round } from "../../protocol/state.js";
import type { Item, Origin, TaskRecord } from "../../protocol/task.js";
import { type Given, textOf } from "./inputs.js";
import { unpreparedKey } from "./prepared-key.js";

/** The items' ids wait in the vault, since an id can give a label away. */
export const originsFileOf = (round: string): string => `${round}.origins.json`;

export interface KeptRound {
  round: Round;
  items: Item[];
  origins: Origin[];
}

export interface KeptKey {
  lines: KeyLine[];
  /** It is a task file with the round's own items, so nothing in it was open to interpretation. */
  isExact: boolean;
}

/** In the round's order, if the records are the round's items. */
function inRoundOrder(records: TaskRecord[], { round: { seal }, items }: KeptRound): TaskRecord[] | undefined {
  if (!records.every((record) => fitsRound(record, seal.kind))) return undefined;
  const byText = Map.groupBy(records.toReversed(), (record) => contentHash(itemOf(record, seal.kind)));
  const ordered = items.flatMap((item) => byText.get(contentHash(item))?.pop() ?? []);
  return ordered.length === items.length && records.length === items.length ? ordered : undefined;
}

function readLabelled(text: string, kept: KeptRound): TaskRecord[] | Unreadable {
  if (hasTaskLabels(text)) {
    const records = readAuthoredTask(text, true);
    return "why" in records
      ? records
      : (inRoundOrder(records, kept) ?? { why: "its items are not those that were sealed" });
  }
  const labels = new Map(kept.origins.map(({ id }, index) => [JSON.stringify(id), index + 1]));
  const numbered = text.replace(/"id"\s?:\s?("[^"\n]*")/g, (member, id) =>
    labels.has(id) ? `"item": ${labels.get(id)}` : member,
  );
  const keys = readAuthoredKey(numbered, kept.items);
  return "why" in keys ? keys : kept.items.map((item, index) => ({ id: "", ...item, ...keys[index] }));
}

async function readAsTaskFile(given: Given, kept: KeptRound, options: ReadOptions): Promise<TaskRecord[] | undefined> {
  try {
    const records = await readRecords(given, options);
    // Steps without labels would read as "every one is VALID", which a key has to say.
    return records.some(({ verdict, defects, answer }) => verdict ?? defects ?? answer)
      ? inRoundOrder(records, kept)
      : undefined;
  } catch (error) {
    if (error instanceof CorrigendaError) return undefined;
    throw error;
  }
}

/** Returns its refusal instead of throwing it, because a mismatch is reported first. */
export async function readKeptKey(
  given: Given,
  kept: KeptRound,
  options: ReadOptions,
): Promise<KeptKey | CorrigendaError> {
  const key = { name: given.name.replace(/\.prepared$/, ""), bytes: unpreparedKey(given.bytes) };
  const { id, seal } = kept.round;
  const exact = await readAsTaskFile(key, kept, options);
  let records: TaskRecord[] | Unreadable;
  try {
    records = exact ?? readLabelled(textOf(key, options), kept);
  } catch (error) {
    if (!(error instanceof CorrigendaError)) throw error;
    records = { why: "it is neither a task file nor text in the encoding given" };
  }
  if ("why" in records) {
    return new CorrigendaError(
      "KEY_UNREADABLE",
      `${given.name} cannot be read as the key of round ${id}: ${records.why}.`,
      `Leave the key as it is. Write what it says in labelled lines (ITEM 1, ${seal.kind === "answer" ? "ANSWER: B" : "VERDICT: FAULTY, STEP 2: FAULTY - why"}; one a line), and add --reading FILE.`,
    );
  }
  const lines = records.map((record, index) => ({
    label: index + 1,
    key: keyOf(record, seal.kind),
    origin: kept.origins[index] ?? { id: String(index + 1) },
  }));
  return { lines, isExact: exact !== undefined };
}
