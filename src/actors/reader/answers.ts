/** Reads an answer as a model or a person writes it after `ANSWER:`. */
import { choiceIndex, readAnswer } from "../../protocol/answers.js";
import type { Answer } from "../../protocol/task.js";
import { type Field, lineOf } from "./labels.js";
import { isHedged, isPlaceholder, type Unreadable } from "./words.js";

const NO_SINGLE_ANSWER =
  /^(?:there is )?(?:no[ _](?:single|unique|one|right|correct)(?: right| correct)?[ _](?:answer|choice|option)|ambiguous)\b/i;
const NO_ANSWER =
  /^(?:i (?:do not|don['’]t) know|unknown$|(?:i(?:['’]m| am) )?(?:unsure|not sure)|n\/a$|[-$\d.,/ ]*\?+$|\.{3}$|…$|(?:possibly|probably|maybe|perhaps|either)\b|i (?:can(?:['’]|no)t|won['’]t))/i;
const LETTERED =
  /^(?:(?:\[\[)?(?:option|choice) )?[([]?([A-Z])(?:\]\]|[)\].:,]|\s[-–—(]|\*\*| is (?:correct|right)\b|$)\s*(.*)$/is;
const ANOTHER_LETTER = /^(?:(?:or|and|,|\/)\s?)?\(?[A-Z]\)?(?:$|[,.] ?[A-Z]$)|^or\b/;
const SECOND_LETTER = /\b(?:wait|actually|maybe|perhaps|possibly|or),? \(?[A-Z]\)?\.?$/;
const NONE_FITS = /^none of (?:the (?:above|choices|options)|these|them)\b/i;
const AMOUNT =
  /^(?:approximately )?(-?[$€£]?\d[\d,]*(?:[./]\d+)?(?:%|(?: [a-z]{2,20}){0,2}?))(?=$| ?[^\w ]| because| since)/;
/** Words about an amount. `2 (x + 1)`, `3 (mod 5)` and `1 - sin x` go on with the value. */
const GLOSSES = [
  /^(?: ?[✅✔✓]\ufe0f?)?$/u,
  /^\.? \((?!mod|base|sin|cos|tan|log|ln|exp|sqrt|pi\b)([A-Za-z]{2,}:? .*|[^=]*=.*)\)$/s,
  /^(?: ?— ?|\. (?=[A-Z])| [-–] (?=this|that|it |we |I ))([A-Za-z]+ .*)$/s,
  /^,? (?:because|since) (.*)$/s,
];
const WRAPPERS = /^(\*\*|__|\*|`|")(.+)\1$|^\$?\\boxed\{(.+)\}\$?$/s;
const LONGEST_ANSWER = 10_000;
const UNSETTLED = { why: "it does not settle on an answer" };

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

function chosen(text: string, choices: readonly string[]): Answer | null | Unreadable {
  const [, letter, rest = ""] = LETTERED.exec(text) ?? [];
  const byLetter = letter ? choiceIndex(letter, choices) : -1;
  if (letter && byLetter >= 0 && !choices.includes(text)) {
    const glossed = rest.replace(/\)$/, "");
    const byText = choices.indexOf(glossed);
    if (choices[byLetter] !== glossed && (isHedged(rest) || SECOND_LETTER.test(rest))) return UNSETTLED;
    if (choices[byLetter] === glossed || (byText < 0 && !ANOTHER_LETTER.test(rest))) {
      return readAnswer(letter.toUpperCase(), choices);
    }
    return { why: "its answer points at two different choices" };
  }
  if (choiceIndex(text, choices) >= 0) return readAnswer(text, choices);
  return NONE_FITS.test(text) ? null : { why: "its answer is not one of the choices" };
}

function unglossed(text: string): Answer | Unreadable {
  const [whole, value = text] = AMOUNT.exec(text) ?? [];
  const match = whole && GLOSSES.map((form) => form.exec(text.slice(whole.length))).find(Boolean);
  if (!match) return readAnswer(text);
  const [, gloss = ""] = match;
  if (isHedged(gloss) || /\b(?:wait|actually)\b/i.test(gloss)) return UNSETTLED;
  // The words may scale the number, as in "3 (in thousands)".
  return readAnswer(/\b(?:hundred|thousand|[mb]illion)/i.test(gloss) ? text : value);
}

/** Null says that the question has no single right answer. */
export function answerIn(value: string, choices: readonly string[] = []): Answer | null | Unreadable {
  if (value.length > LONGEST_ANSWER) return { why: "its answer is too long to be one" };
  const text = choices.includes(value) ? value : unwrapped(value);
  if (!choices.includes(text)) {
    if (NO_SINGLE_ANSWER.test(text)) return null;
    if (text === "" || isPlaceholder(text) || NO_ANSWER.test(text)) return UNSETTLED;
  }
  return choices.length > 0 ? chosen(text, choices) : unglossed(text);
}

/** What each `\boxed{…}` of a text holds. */
export function boxedIn(prose: string): string[] {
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
  const isChoice = choices.includes(whole) || choices.includes(/^\(?[A-Z][.)] (.+)$/.exec(whole)?.[1] ?? whole);
  return whole.length < 100 && (isChoice || /^\W{0,3}(?:[A-Z]|\d[\d,./]*)\W{0,3}$/.test(whole)) ? [whole] : [];
}
