/** Reads an answer as a model or a person writes it after `ANSWER:`. */
import { choiceIndex, readAnswer } from "../../protocol/answers.js";
import type { Answer } from "../../protocol/task.js";
import { type Field, lineOf } from "./labels.js";
import { isPlaceholder, type Unreadable } from "./words.js";

const NO_SINGLE_ANSWER =
  /^(?:there is )?(?:no (?:single|unique|one|right|correct)(?: right| correct)? (?:answer|choice|option)|ambiguous)\b/i;
const NO_ANSWER =
  /^(?:i (?:do not|don['’]t) know|unknown$|unsure|not sure|n\/a$|\?+$|\.{3}$|…$|(?:possibly|probably|maybe|perhaps|either)\b|i (?:can(?:['’]|no)t|won['’]t))/i;
const LETTERED = /^(?:(?:\[\[)?(?:option|choice) )?[([]?([A-Z])(?:\]\]|[)\].:,]|\s[-–—(]|\*\*|$)\s*(.*)$/is;
const ANOTHER_LETTER = /^(?:(?:or|and|,|\/)\s?)?\(?[A-Z]\)?(?:$|[,.] ?[A-Z]$)|^or\b/;
const WRAPPERS = /^(\*\*|__|\*|`|")(.+)\1$|^\$?\\boxed\{(.+)\}\$?$/s;
const LONGEST_ANSWER = 10_000;

function unwrapped(value: string): string {
  let text = value.trim();
  for (let layer = 0; layer < 4; layer++) {
    text = text
      .replace(/(?<=[^.])\.$/, "")
      .replace(WRAPPERS, "$2$3")
      .trim();
  }
  // Emphasis that opened before the label closes after the value.
  return /^[^*]+\*\*$/.test(text) ? unwrapped(text.slice(0, -2)) : text;
}

function chosen(text: string, choices: readonly string[]): Answer | Unreadable {
  const [, letter, rest = ""] = LETTERED.exec(text) ?? [];
  const byLetter = letter ? choiceIndex(letter, choices) : -1;
  if (letter && byLetter >= 0 && !choices.includes(text)) {
    const glossed = rest.replace(/\)$/, "");
    const byText = choices.indexOf(glossed);
    if (choices[byLetter] === glossed || (byText < 0 && !ANOTHER_LETTER.test(rest))) {
      return readAnswer(letter.toUpperCase(), choices);
    }
    return { why: "its answer points at two different choices" };
  }
  return choiceIndex(text, choices) >= 0 ? readAnswer(text, choices) : { why: "its answer is not one of the choices" };
}

/** Null says that the question has no single right answer. */
export function answerIn(value: string, choices: readonly string[] = []): Answer | null | Unreadable {
  if (value.length > LONGEST_ANSWER) return { why: "its answer is too long to be one" };
  const text = choices.includes(value) ? value : unwrapped(value);
  if (!choices.includes(text)) {
    if (NO_SINGLE_ANSWER.test(text)) return null;
    if (text === "" || isPlaceholder(text) || NO_ANSWER.test(text)) return { why: "it does not settle on an answer" };
  }
  return choices.length > 0 ? chosen(text, choices) : readAnswer(text);
}

/** What each `\boxed{…}` of a text holds. */
function boxedIn(prose: string): string[] {
  return prose
    .split("\\boxed{")
    .slice(1)
    .flatMap((part) => {
      let depth = 1;
      for (let at = 0; at < part.length; at++) {
        depth += part[at] === "{" ? 1 : part[at] === "}" ? -1 : 0;
        if (depth === 0) return [part.slice(0, at)];
      }
      return [];
    });
}

/** Where no line is labelled ANSWER: what is boxed, or follows `####` or "the answer is", or is the whole reply. */
export function unlabelledAnswers(inProse: readonly Field[], prose: string, choices: readonly string[] = []): string[] {
  const marked = boxedIn(prose).concat(
    /^#### ?([-$\d][\d,./]*)\s*$/.exec(prose.trimEnd().slice(-60).split("\n").at(-1) ?? "")?.[1] ?? [],
  );
  if (marked.length > 0) return marked;
  // "The answer is hard to find" gives none.
  const isValue = (text: string): boolean =>
    choices.length > 0 || /^\S+$|^\S*\d\S*(?: \S+){1,2}$|^\$.*\$\.?$/.test(text);
  if (inProse.length > 0) return inProse.map(lineOf).filter((text, at) => isValue(text) || !inProse[at]?.isProse);
  const whole = prose.trim();
  return whole.length < 100 && (choices.includes(whole) || /^\W{0,3}(?:[A-Z]|\d[\d,./]*)\W{0,3}$/.test(whole))
    ? [whole]
    : [];
}
