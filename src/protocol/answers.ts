import { exactValue } from "../checker/index.js";
import type { Answer } from "./task.js";

function textValue(text: string): string {
  const number = exactValue(text);
  return number === undefined ? `text:${text.trim().toLowerCase().replace(/\s+/g, " ")}` : `number:${number}`;
}

/** The index of the choice that an answer names, by its letter or its text; -1 when it names none. */
export function choiceIndex(text: string, choices: readonly string[]): number {
  const letter = /^\(?([A-Za-z])[).]?$/.exec(text.trim())?.[1];
  const lettered = letter ? letter.toUpperCase().charCodeAt(0) - 65 : choices.length;
  return lettered < choices.length ? lettered : choices.findIndex((choice) => textValue(choice) === textValue(text));
}

/** Reads an answer's value once. The ledger keeps it, so that a better reading never changes an old study. */
export function readAnswer(text: string, choices: readonly string[] = []): Answer {
  const chosen = choices[choiceIndex(text, choices)]?.trim();
  if (chosen === undefined) return { text, value: textValue(text) };
  return { text, value: `choice:${choices.findIndex((choice) => choice.trim() === chosen) + 1}` };
}
