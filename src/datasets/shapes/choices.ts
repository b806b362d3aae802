import { choiceLetter } from "../../protocol/wording.js";
import { isFields, type Path, structured } from "../values.js";
import type { Cells } from "./cells.js";
import { plainName } from "./mapping.js";

export interface Choices {
  texts: string[];
  /** What the file calls each choice, when it names them. */
  labels?: string[];
  /** The names of their columns, where each has its own. */
  headers?: string[];
  /** Whether each had space around it. */
  padded: boolean[];
  /** Where each choice's text is within the record. */
  pathOf(index: number): Path;
}

const LETTER_PREFIX = /^\(?([A-Za-z])\s?[.):]\s*/;

/** Past Z, an answer has to be the choice's text. */
export function letterOf(index: number): string | undefined {
  return index < 26 ? choiceLetter(index) : undefined;
}

/** The choice whose column an answer names, as `Option 2` does; -1 for none. A bare number may be an index instead. */
export function headerIndex(answer: string, { headers = [] }: Pick<Choices, "headers">): number {
  if (headers.length === 0 || !/\p{L}{2}/u.test(answer)) return -1;
  return headers.findIndex((header) => plainName(header) === plainName(answer));
}

export function choicesOf(cells: Cells): Choices | undefined {
  const found = cells.isSpread("choices") ? inColumns(cells) : inOneColumn(cells);
  if (found === undefined || found.values.length === 0) return undefined;
  const written = found.values.map((value) => cells.asText("choices", value));
  const texts = withoutLetters(written.map((text) => text.trim()));
  const padded = written.map((text) => text !== text.trim());
  return {
    texts,
    padded,
    labels: found.labels?.map((label) => cells.asText("choices", label).trim()),
    headers: found.headers,
    pathOf: found.pathOf,
  };
}

interface Found extends Pick<Choices, "pathOf" | "headers"> {
  values: unknown[];
  labels?: unknown[];
}

function inColumns(cells: Cells): Found {
  const columns = cells.mapping.choices ?? [];
  const headers = columns.map((column) => column.join("."));
  return { values: cells.values("choices"), headers, pathOf: (index) => columns[index] ?? [] };
}

function inOneColumn(cells: Cells): Found | undefined {
  const column = cells.mapping.choices?.[0] ?? [];
  const value = structured(cells.value("choices"));
  if (value === undefined) return undefined;
  if (Array.isArray(value) && value.every(isFields) && value.every((choice) => "text" in choice)) {
    const labels = value.every((choice) => "label" in choice) ? value.map((choice) => choice.label) : undefined;
    return { values: value.map((choice) => choice.text), labels, pathOf: (index) => [...column, index, "text"] };
  }
  if (Array.isArray(value)) {
    const labels = structured(cells.value("choiceLabels"));
    return { values: value, labels: Array.isArray(labels) ? labels : undefined, pathOf: (index) => [...column, index] };
  }
  if (isFields(value) && Array.isArray(value.text) && Array.isArray(value.label)) {
    return { values: value.text, labels: value.label, pathOf: (index) => [...column, "text", index] };
  }
  if (isFields(value)) {
    const labels = Object.keys(value).filter((label) => value[label] !== null);
    return { values: labels.map((label) => value[label]), labels, pathOf: (index) => [...column, labels[index] ?? ""] };
  }
  const text = cells.asText("choices", value).trim();
  const values = text.split(text.includes("\n") ? /\n+/ : /\s*\|\s*/);
  if (values.length > 1 && !/^[[{]/.test(text) && values.every(Boolean)) return { values, pathOf: () => column };
  const nextStep =
    'Write the choices as a list such as ["red", "blue"], one to a line, or in columns A, B, C and so on.';
  throw cells.fault("choices", "is not a list that can be read", nextStep);
}

/** Takes `A)`, `B)` and so on off the front, when every choice has its own. */
function withoutLetters(texts: string[]): string[] {
  const lettered = texts.every((text, index) => LETTER_PREFIX.exec(text)?.[1]?.toUpperCase() === letterOf(index));
  return lettered && texts.length > 1 ? texts.map((text) => text.replace(LETTER_PREFIX, "")) : texts;
}
