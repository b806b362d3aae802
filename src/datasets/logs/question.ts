/** When two records ask the same question, and how an answer to one is an answer to the other. */
import { sameKey } from "../../protocol/adjudicated-key.js";
import { chosenIndex } from "../../protocol/answer-value.js";
import { choiceIndex, readAnswer } from "../../protocol/answers.js";
import type { AnswerKey, TaskRecord } from "../../protocol/task.js";
import { choiceLetter } from "../../protocol/wording.js";
import type { RecordedAnswer, Source, SourceRecord } from "../types.js";

export interface SourcedRecord extends SourceRecord {
  from: Source;
}

export const squeezed = (text: string): string => text.normalize("NFC").replace(/\s+/g, " ").trim();

/** Equal for one question, whatever its spacing and the order of its choices. */
export function questionOf({ problem, choices = [] }: TaskRecord): string {
  return [squeezed(problem), ...choices.map(squeezed).sort()].join("\n");
}

/** The key with each choice named by its text, so that it can be compared across orders. */
function portableKey({ answer = [], choices = [] }: TaskRecord): AnswerKey {
  const answers = [answer].flat().map((text) => {
    const read = readAnswer(text, choices);
    const chosen = choices[chosenIndex(read)];
    return chosen === undefined ? read : { text, value: `choice:${squeezed(chosen)}` };
  });
  return { answers };
}

export const hasSameKey = (left: TaskRecord, right: TaskRecord): boolean =>
  sameKey(portableKey(left), portableKey(right));

/** A letter means a place in the order that its own log showed. */
export function translated(recorded: RecordedAnswer, from: TaskRecord, to: TaskRecord): RecordedAnswer {
  if (!("answer" in recorded.reading) || !from.choices) return recorded;
  const index = choiceIndex(recorded.reading.answer, from.choices);
  const chosen = from.choices[index];
  if (chosen === undefined || chosen === to.choices?.[index]) return recorded;
  const place = to.choices?.findIndex((choice) => squeezed(choice) === squeezed(chosen)) ?? -1;
  return { ...recorded, reading: { answer: place >= 0 && place < 26 ? choiceLetter(place) : chosen } };
}

/** A record's id as its log wrote it, without the number that reading adds when an id comes again. */
export const loggedId = ({ id }: TaskRecord): string => id.replace(/#\d+$/, "");

/** Of several copies of a question: the one with this id, or else one that has no answer from this log yet. */
export function copyFor<Copy extends SourceRecord>(
  copies: Copy[],
  logged: SourcedRecord,
  taken: Map<Copy, Set<Source>>,
): Copy | undefined {
  const copy =
    copies.find(({ record }) => loggedId(record) === loggedId(logged.record)) ??
    copies.find((other) => !taken.get(other)?.has(logged.from));
  if (copy) taken.getOrInsert(copy, new Set()).add(logged.from);
  return copy;
}
