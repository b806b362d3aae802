/**
 * How a file's keys point at choices and steps. The whole column decides, never one record: a convention is taken only
 * when the records speak clearly for it against every other that would read them differently.
 */
import { RecordFault } from "../errors.js";
import { integerOf } from "../values.js";
import type { Cells } from "./cells.js";
import { type Choices, choicesOf, headerIndex } from "./choices.js";
import { answersOf, stepsOf } from "./item.js";
import type { Recognised } from "./recognise.js";

export type Convention = "label" | "text" | 0 | 1;

/** A few wrong keys must not outvote the rest, since wrong keys are what the file is read for. */
const MAJORITY = 5;

/** The choice that an answer points at, from 0; -1 for none. */
export function pointedChoice(answer: string, choices: Choices, convention: Convention): number {
  const { texts } = choices;
  if (convention === "text") return texts.indexOf(answer);
  const index = convention === "label" ? labelIndex(answer, choices) : (integerOf(answer) ?? -1) - convention;
  return index >= 0 && index < texts.length ? index : -1;
}

/** `B`, `(b)`, its column's name, or `B) blue` when that is what choice B says. */
function labelIndex(answer: string, choices: Choices): number {
  const { texts, labels } = choices;
  if (labels?.includes(answer)) return labels.indexOf(answer);
  const [, written, rest] = /^\(?([A-Z])(?:[.):]\s*(.*))?$/is.exec(answer) ?? [];
  const letter = written?.toUpperCase();
  if (letter === undefined) return headerIndex(answer, choices);
  const index = labels ? labels.findIndex((label) => label.toUpperCase() === letter) : letter.charCodeAt(0) - 65;
  return !rest || rest === texts[index] ? index : -1;
}

/** Undefined when the records leave it open. `isAll`: there are no others. */
export function conventionOf(
  shape: Recognised,
  sample: Cells[],
  isAll: boolean,
  given?: 0 | 1 | "none",
): Convention | undefined {
  if (!shape.mapping.firstError) return choiceConvention(shape, sample, given);
  return typeof given === "number" ? given : (shape.indexBase ?? stepBase(shape, sample, isAll));
}

function choiceConvention(shape: Recognised, sample: Cells[], given?: 0 | 1 | "none"): Convention | undefined {
  const keys = readable(sample, (cells) => {
    const choices = choicesOf(cells);
    return choices ? answersOf(cells, true).map((answer) => ({ answer, choices })) : [];
  });
  const readings = (convention: Convention): number[] =>
    keys.map(({ answer, choices }) => pointedChoice(answer, choices, convention));
  const [label, text] = [readings("label"), readings("text")];
  const written = isBetter(text, label) ? "text" : "label";
  const numbers = keys.filter(({ answer }) => integerOf(answer) !== undefined).length;
  if (given === "none" || numbers === 0) return written;
  if (given !== undefined) return given;
  if (numbers <= keys.length / 2 || keys.every(({ choices }, at) => choices.labels && label[at] !== -1)) return written;
  // The native shape defines an answer as a letter or a choice's text.
  if (shape.name === "native" && !text.includes(-1)) return "text";
  const rivals = new Map<Convention, number[]>([
    [written, written === "text" ? text : label],
    [0, readings(0)],
    [1, readings(1)],
  ]);
  const wins = (own: number[]): boolean =>
    [...rivals.values()].every((other) => isBetter(own, other) || own.every((index, at) => index === other[at]));
  const winner = [...rivals].find(([, own]) => wins(own))?.[0];
  if (shape.indexBase === undefined) return winner;
  // A publisher's convention stands unless the records speak against it, and then the user is asked.
  const published = readings(shape.indexBase);
  return [...rivals.values()].some((other) => isBetter(other, published)) ? undefined : shape.indexBase;
}

function isBetter(own: number[], other: number[]): boolean {
  const onlyOwn = own.filter((index, at) => index !== -1 && other[at] === -1).length;
  const onlyOther = other.filter((index, at) => index !== -1 && own[at] === -1).length;
  return onlyOwn > 0 && onlyOwn >= MAJORITY * onlyOther;
}

function stepBase(shape: Recognised, sample: Cells[], isAll: boolean): 0 | 1 | undefined {
  const marks = readable(sample, (cells) => [
    { step: integerOf(cells.value("firstError")) ?? -1, steps: stepsOf(cells, shape.splitting)?.length },
  ]);
  if (marks.every(({ step }) => step < 0)) return isAll ? 1 : undefined;
  const hasZero = marks.some(({ step }) => step === 0);
  // Counting from 1, a 0 can stand for "no error", unless the file has another way to say that.
  const fromZero = hasZero && marks.some(({ step }) => step < 0);
  const fromOne = marks.some(({ step, steps }) => step === steps);
  return fromZero === fromOne ? undefined : fromZero ? 0 : 1;
}

/** A choice that a record has twice, which is a fault whichever choice its key points at. */
export function repeatedChoice(sample: Cells[]): { text: string; record: number } | undefined {
  for (const [index, cells] of sample.entries()) {
    const texts = readable([cells], (own) => choicesOf(own)?.texts ?? []);
    const text = texts.find((one, at) => one !== "" && texts.indexOf(one) !== at);
    if (text !== undefined) return { text, record: index + 1 };
  }
  return undefined;
}

/** A faulty record has no say. It is reported, with its place, when it is read. */
function readable<T>(sample: Cells[], read: (cells: Cells) => T[]): T[] {
  return sample.flatMap((cells) => {
    try {
      return read(cells);
    } catch (error) {
      if (error instanceof RecordFault) return [];
      throw error;
    }
  });
}
