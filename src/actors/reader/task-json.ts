/** An author may answer with native records, as JSON or JSON Lines. They are read as the fields of the labelled form. */
import { fieldsOfValue, isRecord, parseJson } from "./json.js";
import type { Field, Label } from "./labels.js";

function textFields(label: Label, texts: unknown): Field[] {
  const list: unknown[] = Array.isArray(texts) ? texts : [];
  return list.map((text, at) => ({ label, numbers: [at + 1], value: typeof text === "string" ? text : "", more: [] }));
}

function fieldsOfRecord({ problem, steps, choices, verdict, defects, answer }: Record<string, unknown>): Field[] {
  return [
    ...textFields("problem", [problem]),
    ...textFields("choice", choices),
    ...textFields("text", steps),
    ...fieldsOfValue({ verdict, defects, answer: steps ? null : answer }),
  ];
}

/** By their numbers, from 1. Undefined unless the reply is such records, with at most prose and fences around them. */
export function itemsInJson(lines: string[]): Map<number, Field[]> | undefined {
  const first = lines.findIndex((line) => /^\s*[[{]/.test(line));
  const last = lines.findLastIndex((line) => /[\]}]\s*$/.test(line));
  const json = first < 0 ? [] : lines.slice(first, last + 1).filter((line) => line.trim() !== "");
  if (!json.some((line) => line.includes('"problem"'))) return undefined;
  const value = parseJson(json.join("\n")) ?? parseJson(`[${json.join(",")}]`);
  const records = [isRecord(value) && "items" in value ? value.items : value].flat();
  if (!records.every(isRecord)) return undefined;
  return new Map(records.map((record, at) => [at + 1, fieldsOfRecord(record)]));
}
