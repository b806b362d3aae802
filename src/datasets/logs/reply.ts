/** Finds the answer in a reply that was written for another tool's prompt. */
import { sameValue } from "../../protocol/answer-value.js";
import { valueOfText } from "../../protocol/answers/value.js";
import { choiceIndex } from "../../protocol/answers.js";
import { choiceLetter } from "../../protocol/wording.js";
import { finalAnswerOf } from "../shapes/steps.js";
import type { RecordedAnswer } from "../types.js";

export interface Reply {
  text: string;
  /** What the tool's own scorer took from it. */
  extracted?: string;
  stop?: "cut-off" | "refused";
  scoredCorrect: boolean | null;
}

interface Asked {
  choices?: string[];
  targets: string[];
}

/** The answer is near the end, and patterns need not run over a whole essay. */
const TAIL_READ = 4000;
const LONGEST_ANSWER = 300;
const ANNOUNCEMENT =
  /\b(?:answer|(?:correct|best|right) (?:option|choice))(?:\*\*)?(?: is\b:?| ?:)(?:\*\*(?=\s))?(?=\s*(\S.*))/gi;
/** An `<answer>` tag, an `"answer"` field of JSON, or a `####` line with more text after it. */
const FORMAT =
  /<answer>\s*([^<]+?)\s*<\/answer>|"(?:final_)?answer"\s*:\s*(?:"([^"\\]+)"|(-?[\d.]+))|^#### *([-$]*[\d.,/]+) *$/gim;
const NUMBER = /(?<![\w.,/])-?[$€£]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?:\/\d+)?%?(?![\d/])/g;
/** `18 dollars a day in 2024`, and not `18 or 20` or `9 eggs at $2 = $18`. */
const NUMBER_THEN_WORDS = /^\S*\d (?!.*(?:=|\b(?:or|and|to|so|times|plus|minus)\b))\p{L}{2}/u;
const IS_FORMULA = /\\[a-z]|\d[a-z^](?![a-z])/;

/** Where `\boxed{}`, `####` or a format of the prompt's own holds the answer. */
function markedIn(text: string): { answer: string; end: number } | undefined {
  const span = finalAnswerOf(text);
  if (span) return { answer: text.slice(span.start, span.end), end: span.end };
  const found = [...text.matchAll(FORMAT)].at(-1);
  return found && { answer: found.slice(1).find(Boolean) ?? "", end: found.index + found[0].length };
}

/** The marked answer, and "the answer is": whole, and then up to the end of its sentence or clause. */
function announced(text: string): string[] {
  const marked = markedIn(text);
  const said = [...text.matchAll(ANNOUNCEMENT)].at(-1);
  const phrase = said?.[1]?.replace(/^([^*]+)\*\*\.?$/, "$1");
  const cuts = phrase
    ? [
        phrase,
        phrase.split(/\. /)[0] ?? "",
        phrase.split(/ (?:because|since|as|which) |, (?!or |and )(?=[a-z])/)[0] ?? "",
      ]
    : [];
  if (!marked) return cuts;
  return said && said.index > marked.end ? [...cuts, marked.answer] : [marked.answer, ...cuts];
}

function statedChoice(text: string, { extracted, stop }: Reply, choices: string[]): number | undefined {
  for (const said of new Set([...announced(text), extracted])) {
    const index = said ? choiceIndex(said, choices) : -1;
    if (index >= 0) return index;
  }
  const lines = text.split("\n").filter((line) => line.trim());
  const ends = stop && lines.length > 1 ? [] : [...new Set([lines[0], lines.at(-1)])];
  // A reply that goes through the choices one by one starts and ends with a letter too.
  const [index, another] = new Set(
    ends.map((line) => (line ? choiceIndex(line, choices) : -1)).filter((found) => found >= 0),
  );
  return another === undefined ? index : undefined;
}

function choiceIn(text: string, reply: Reply, choices: string[]): string | undefined {
  const index = statedChoice(text, reply, choices);
  if (index === undefined) return undefined;
  return index < 26 ? choiceLetter(index) : choices[index];
}

const isNumber = (text: string): boolean => valueOfText(text).startsWith("number:");

function numberIn(text: string, { stop, extracted, scoredCorrect }: Reply): string | undefined {
  const said = announced(text);
  const stated = said.find(isNumber) ?? (isNumber(text) ? text : undefined);
  if (stated) return stated;
  if (said[0] && IS_FORMULA.test(said[0])) return said[0];
  const numbers = said[1]?.match(NUMBER) ?? [];
  // A reply that opens with "Answer:" may go on to work it out.
  const isLastLine = !text.slice(text.lastIndexOf(said[0] ?? "")).includes("\n");
  if (isLastLine && (numbers.length === 1 || NUMBER_THEN_WORDS.test(said[1] ?? ""))) return numbers[0];
  // The last number is only a guess, so it does not overrule a scorer that found the target.
  if (scoredCorrect && extracted && isNumber(extracted)) return extracted;
  return stop ? undefined : text.match(NUMBER)?.at(-1);
}

/** Words can be right in ways that no comparison of values sees, so there the log's scorer is believed. */
function wordsIn(text: string, { extracted, stop, scoredCorrect }: Reply, targets: string[]): string | undefined {
  const said = announced(text);
  const candidates = [...said, text, extracted ?? ""].filter(
    (candidate) => candidate && candidate.length <= LONGEST_ANSWER,
  );
  const matches = (candidate: string): boolean =>
    targets.some((target) => sameValue(valueOfText(target), valueOfText(candidate)));
  const match = (said[0] ? said : candidates).find(matches);
  if (match ?? scoredCorrect) return match ?? targets[0];
  return stop ? said[0] : (candidates[0] ?? text.split("\n").at(-1)?.slice(-LONGEST_ANSWER));
}

export function readReply(reply: Reply, { choices, targets }: Asked): RecordedAnswer["reading"] {
  const thought = reply.text.lastIndexOf("</think>");
  const text = reply.text
    .slice(thought < 0 ? 0 : thought + "</think>".length)
    .slice(-TAIL_READ)
    .trim();
  const answer = choices
    ? choiceIn(text, reply, choices)
    : targets.every(isNumber)
      ? numberIn(text, reply)
      : wordsIn(text, reply, targets);
  return answer?.trim() ? { answer: answer.trim().toWellFormed() } : { cause: reply.stop ?? "unreadable" };
}
