/**
 * Reads an author's labelled lines as items and keys. Item text is taken verbatim. No `why` here depends on what the
 * key says, so it can be shown before reveal.
 */
import { LIMITS } from "../../protocol/limits.js";
import type { Item, TaskRecord } from "../../protocol/task.js";
import { answerIn } from "./answers.js";
import { readReasoningAudit } from "./audit.js";
import { givesKeyAway } from "./giveaways.js";
import { type Field, fieldOf, fieldsLabelled, lineOf } from "./labels.js";
import { linesOf } from "./packet-words.js";
import { sectionsOf } from "./sections.js";
import { itemsInJson } from "./task-json.js";
import { withoutThinking } from "./thinking.js";
import { isPlaceholder, statusIn, type Unreadable } from "./words.js";

export type KeyRecord = Pick<TaskRecord, "verdict" | "defects" | "answer">;

const TEXT_LABELS = ["problem", "text", "choice"];
const DIVIDER =
  /^\s{0,8}(?:```\w{0,20}|[-=*_]{3,80}|\W{0,6}(?:(?:answer |sealed |hidden |my )?key(?: for item \d{1,4}| \([^)]{0,40})?|(?:worked )?solution|steps)\W{0,6})\s{0,8}$/i;

/** Inside an item's text, only a label of the form ends it: "Note: x > 0" and "Answer: 6" are the author's words. */
function endsText({ label, numbers, value, weak }: Field, hasSteps: boolean): boolean {
  if (weak) return false;
  if (label === "step") return numbers.length > 0 && statusIn(value) !== undefined;
  if (label === "answer" || label === "choice") return !hasSteps;
  return ["item", "problem", "text", "verdict", "repair", "defect", "faultySteps"].includes(label);
}

/** Some authors label a step's text STEP, and never write TEXT. Their key's STEP lines begin with a status. */
function fieldsOf(lines: string[]): (Field | undefined)[] {
  const fields = lines.map(fieldOf);
  if (fields.some((field) => field?.label === "text")) return fields;
  const isText = ({ label, numbers, value, weak }: Field): boolean =>
    label === "step" && numbers.length === 1 && !weak && !statusIn(value);
  return fields.map((field) => (field && isText(field) ? { ...field, label: "text" } : field));
}

function splitItems(lines: string[]): Map<number, Field[]> {
  const items = new Map<number, Field[]>();
  let [number, fields, hasSteps]: [number, Field[], boolean] = [1, [], false];
  for (const [at, field] of fieldsOf(lines).entries()) {
    const [line = "", last] = [lines[at], fields.at(-1)];
    if (!field || (last && TEXT_LABELS.includes(last.label) && !endsText(field, hasSteps))) {
      last?.more.push(DIVIDER.test(line) ? "" : line);
    } else if (field.label === "item") {
      number = field.numbers[0] ?? 0;
      [fields, hasSteps] = [items.get(number) ?? [], false];
    } else if (field.label !== "round" && !isPlaceholder(field.value)) {
      fields.push(field);
      items.set(number, fields);
      hasSteps ||= field.label === "text";
    }
  }
  return items;
}

/** The last text of an item ends at a blank line, so that a remark on the key cannot slip into it. */
function textOf(field: Field, next: Field | undefined): string | Unreadable {
  const text = [field.value, ...field.more].join("\n").trim();
  if (next && TEXT_LABELS.includes(next.label)) return text;
  const [first = "", ...rest] = text.split(/\n[ \t]*\n/);
  if (rest.every((paragraph) => /^\s*(?:\$\$|\\\[|$)/.test(paragraph))) return text;
  return next ? { why: "its last text has a blank line in it, so it is unclear where the auditor's part ends" } : first;
}

function readItem(fields: Field[]): Item | Unreadable {
  const parts: Record<string, string[]> = { problem: [], text: [], choice: [] };
  const labels = fields.map(({ label }) => label);
  const [firstStep, verdictAt] = [labels.indexOf("text"), labels.indexOf("verdict")];
  if (firstStep < verdictAt && verdictAt < labels.lastIndexOf("text"))
    return { why: "a step's text follows its VERDICT, so it is unclear where the auditor's part ends" };
  for (const [at, field] of fields.entries()) {
    const texts = parts[field.label];
    if (!texts) continue;
    const text = textOf(field, fields[at + 1]);
    if (typeof text !== "string") return text;
    if ((field.numbers[0] ?? 1) !== texts.length + 1)
      return { why: "its PROBLEM, TEXT and CHOICE lines must come once each, in order" };
    if (text === "") return { why: "one of its texts is empty" };
    if (givesKeyAway(text, firstStep >= 0)) return { why: "its text holds a remark that belongs in the key" };
    texts.push(text);
  }
  const { problem: [problem] = [], text: steps = [], choice: choices = [] } = parts;
  if (!problem) return { why: "it has no PROBLEM line" };
  if (
    steps.length > LIMITS.stepsPerItem ||
    Buffer.byteLength([problem, ...steps, ...choices].join("")) > LIMITS.itemBytes
  ) {
    return { why: `it is past the limit of ${LIMITS.stepsPerItem} steps and 1 MiB for an item` };
  }
  return { problem, ...(steps.length > 0 && { steps }), ...(choices.length > 0 && { choices }) };
}

function readKey(fields: readonly Field[], { steps, choices }: Item): KeyRecord | Unreadable {
  if (!steps) {
    const answers = fieldsLabelled(fields, "answer")
      .slice(0, 100)
      .map((field) => answerIn(lineOf(field), choices));
    const answer = answers.flatMap((one) => (one && "text" in one ? [one.text] : []));
    if (answer.length > 0 && answer.length === answers.length) return { answer };
    return { why: "it needs a TEXT n line for each step, or else one clear ANSWER line" };
  }
  const audit = readReasoningAudit(fields, steps.length);
  const faults = "why" in audit ? [] : audit.steps.filter(({ status }) => status === "FAULTY");
  if ("why" in audit || (audit.verdict === "FAULTY" && faults.length === 0)) {
    return {
      why: "it needs one VERDICT line that agrees with its STEP lines, which name each faulty step if there is any",
    };
  }
  return { verdict: audit.verdict, defects: faults.map(({ step, note, repair }) => ({ step, note, repair })) };
}

/** A YAML task file has `problem:` too, in small letters. */
export const hasTaskLabels = (text: string): boolean =>
  /^[\ufeff \t*_#>-]{0,8}(?:PROBLEM|Problem(?=[*_]{2}|:[*_]{2})|(?:TEXT|[Tt]ext) ?1)[*_]{0,2}:/m.test(text);

/** With `keyed` false the author keeps the key, and only the items are read. Each record's id is its number. */
export function readAuthoredTask(reply: string, keyed: boolean): TaskRecord[] | Unreadable {
  const lines = withoutThinking(
    linesOf(reply.toWellFormed()).map((text) => ({ text })),
    "",
  );
  if (!lines) return { why: "it is cut off in its thinking" };
  const texts = lines.map(({ text }) => text);
  if (!hasTaskLabels(reply) && /^[ -]{0,8}steps:\r?\n {0,8}- /m.test(reply))
    return { why: "it is YAML, and not the labelled lines that were asked for" };
  const items = (!hasTaskLabels(reply) && itemsInJson(texts)) || splitItems(texts);
  const records: TaskRecord[] = [];
  for (const [number, fields] of items) {
    if (number !== records.length + 1) return { why: "its items must be numbered 1, 2, 3 and so on, in order" };
    const item = readItem(fields);
    const key = "why" in item || !keyed ? {} : readKey(fields, item);
    const record = { id: String(number), ...item, ...key };
    if ("why" in record) return { why: `in item ${number}, ${record.why}` };
    records.push(record);
  }
  if (records.length === 0) return { why: "it has no ITEM with a PROBLEM line" };
  const isMixed = records.some(({ steps }) => Boolean(steps) !== Boolean(records[0]?.steps));
  return isMixed ? { why: "some of its items have TEXT lines and some have none" } : records;
}

/** An author-kept key in labelled lines: one for each item, in order. */
export function readAuthoredKey(text: string, items: readonly Item[]): KeyRecord[] | Unreadable {
  const { numbered, loose } = sectionsOf(text, "");
  const stray = [...numbered.keys()].find((number) => !items[number - 1]);
  if (stray !== undefined) return { why: `it speaks of an item ${stray}, which the round does not have` };
  const keys: KeyRecord[] = [];
  for (const [at, item] of items.entries()) {
    const fields = (items.length === 1 ? loose : []).concat(numbered.get(at + 1) ?? []);
    const key = fields.length > 0 ? readKey(fields, item) : { why: "there is no labelled line" };
    if ("why" in key) return { why: `for item ${at + 1}, ${key.why}` };
    keys.push(key);
  }
  return keys;
}
