/** Some models answer in JSON although they are asked for labelled lines. It is read as the same fields. */
import type { Line } from "./echoes.js";
import { type Field, type Label, labelNamed } from "./labels.js";

const OPENING = /^\s{0,40}[[{]/;
const FIRST_KEY = /^[[\s]*\{\s*(?:"[\w -]{1,40}"\s?:|$)/;
/** As Python or JavaScript writes it, or a word processor. `{x: x > 0}` is a set, so only our own words count. */
const LOOSE_FIRST_KEY = /^[[\s]*\{\s*['“]?(?:verdict|items?|id|round|answer|confidence|finding|response)['”]?\s?:/i;
const LOOSE_TOKEN = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|“([^“”]*)”|\b([A-Za-z_]\w*)(?=\s?:)|\b(None)\b|(\/\/.*)/g;
/** A JSON escape, unless it begins a LaTeX command such as \frac, \times or \neq. */
const ESCAPE = /\\(?:["\\/]|u[0-9a-fA-F]{4}|n(?!(?:eq?|ot|otin|mid|abla|u|eg)\b)|[rt](?![a-z]))|(\\)/g;
const DEEPEST = 6;
const LONGEST_LOOSE = 20_000;

export interface JsonBlock {
  /** Undefined when it cannot be parsed. */
  fields?: Field[];
  /** The index of its last line. */
  end: number;
  isClosed: boolean;
}

const field = (label: Label, value: unknown, numbers: number[] = []): Field => ({
  label,
  numbers,
  value: String(value),
  more: [],
});
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const numberIn = (value: unknown): number => Number(/-?\d+(?:\.\d+)?/.exec(String(value))?.[0] ?? 0);

function stepFields(record: Record<string, unknown>, step: number, isDefect: boolean): Field[] {
  const named = (...labels: Label[]): unknown =>
    Object.entries(record).find(([key, value]) => value && labels.some((label) => label === labelNamed(key)))?.[1];
  const status = named("status", "verdict") ?? (isDefect ? "FAULTY" : "");
  const note = named("reason", "defect") ?? record.description;
  const repair = named("repair");
  return [
    field("step", note ? `${status} - ${note}` : status, [step]),
    ...(repair ? [field("repair", repair, [step])] : []),
  ];
}

function memberFields(key: string, value: unknown, depth: number): Field[] {
  const label = labelNamed(key);
  const isDefect = /^(?:defect|error|flaw|fault|mistake)s?$/i.test(key) || label === "faultySteps";
  const isNumbered = /\d/.test(key);
  if (value === null || value === undefined || value === "") return [];
  if (!isRecord(value)) {
    return label && label !== "item" && label !== "dispute"
      ? [field(label, value, isNumbered ? [numberIn(key)] : [])]
      : [];
  }
  if (isNumbered && label === "step") return stepFields(value, numberIn(key), false);
  if (isNumbered && (label === "item" || label === "dispute" || /^d?\d+$/.test(key))) {
    return [field(label ?? "item", "", [numberIn(key)]), ...fieldsOfValue(value, depth + 1)];
  }
  if (label === "answer" && Array.isArray(value)) return value.map((answer) => field(label, answer));
  if (!isDefect && label !== "step") return fieldsOfValue(value, depth + 1);
  return Object.entries("step" in value ? [value] : value).flatMap(([place, member]) => {
    const step = Array.isArray(value) ? Number(place) + 1 : numberIn(place);
    if (!isRecord(member))
      return [isDefect || typeof member === "number" ? field("faultySteps", member) : field("step", member, [step])];
    const stated = member.step ?? member.step_number ?? member.number;
    if (stated === undefined && isDefect) return [];
    return stepFields(member, stated === undefined ? step : numberIn(stated), isDefect);
  });
}

export function fieldsOfValue(value: unknown, depth = 0): Field[] {
  if (!isRecord(value) || depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((member) => fieldsOfValue(member, depth + 1));
  const subject = value.item ?? value.dispute ?? value.label ?? value.id;
  const heading = /^(?:item ?|d)?\d+$/i.test(String(subject)) ? [field("item", "", [numberIn(subject)])] : [];
  return heading.concat(Object.entries(value).flatMap(([key, member]) => memberFields(key, member, depth)));
}

function strictJson(json: string): string {
  return json.replace(LOOSE_TOKEN, (token, singleQuoted, curlyQuoted, name, none, comment) => {
    const text: string | undefined = singleQuoted ?? curlyQuoted ?? name;
    if (text !== undefined) return `"${text.replaceAll("\\'", "'").replace(/(?<!\\)"/g, '\\"')}"`;
    return none ? "null" : comment ? "" : token;
  });
}

/** Undefined where it is not JSON. */
export function parseJson(json: string): unknown {
  const escaped = json
    .replace(ESCAPE, (sequence, stray) => (stray ? "\\\\" : sequence))
    .replace(/,(?=\n? {0,40}[\]}])(?<=["\d\]}el],)/g, "");
  try {
    return JSON.parse(escaped);
  } catch {
    return undefined;
  }
}

function parse(json: string): Field[] | undefined {
  const strict = json.length > LONGEST_LOOSE ? json : strictJson(json);
  // JSON keeps only the last of two equal keys, which would hide a contradiction.
  const value = parseJson(strict.replace(/(?<!\\)"(verdict|answer|finding)":/gi, (_, key, at) => `"${key} ${at}":`));
  return value === undefined ? undefined : fieldsOfValue(value);
}

/** The JSON that begins on line `start`, if any does. */
export function jsonAt(lines: Line[], start: number): JsonBlock | undefined {
  const first = lines[start]?.text ?? "";
  const from = (OPENING.exec(first)?.[0].length ?? 0) - 1;
  if (from < 0) return undefined;
  const opening = `${first.slice(from, from + 100)}${lines[start + 1]?.text.slice(0, 100) ?? ""}`;
  if (!FIRST_KEY.test(opening) && !LOOSE_FIRST_KEY.test(opening)) return undefined;
  const parts: string[] = [];
  let depth = 0;
  let isInString = false;
  for (let end = start; end < lines.length; end++) {
    const text = end === start ? first.slice(from) : (lines[end]?.text ?? "");
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === "\\") at++;
      else if (character === '"') isInString = !isInString;
      else if (isInString) continue;
      else if (character === "{" || character === "[") depth++;
      else if ((character === "}" || character === "]") && --depth === 0) {
        return { fields: parse(parts.join("") + text.slice(0, at + 1)), end, isClosed: true };
      }
    }
    parts.push(text, isInString ? "\\n" : "\n");
  }
  return { end: lines.length, isClosed: false };
}
