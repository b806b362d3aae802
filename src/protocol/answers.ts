/** Reads an answer, as a data set or a model wrote it, into its value. */
import { sameValue } from "./answer-value.js";
import { withoutMarkup } from "./answers/markup.js";
import { valueOfText } from "./answers/value.js";
import type { Answer } from "./task.js";

const LONGEST_CHOICE_READ = 2000;
const LETTER_ALONE = /^(?:(?:option|choice|letter) )?[([]?([a-z])[)\]]?$/i;
const LETTER_THEN_TEXT =
  /^(?:(?:[Oo]ption|[Cc]hoice) )?(?:[([]?([A-Za-z])[)\]][.:]? ?|([A-Z])(?:[.:]| [-–—]) |([A-Z]) (?=\())(.+)$/;
const TEXT_THEN_LETTER = /^(.+) \((?:[Oo]ption |[Cc]hoice )?([A-Z])\)$/;
const ANOTHER_LETTER = /^(?:[,/&] ?|(?:, )?(?:or|and) )\(?[A-Za-z]\b|\b(?:or|and) \(?[A-Z]\)|^\(?[A-Z]\)/;

function letterIndex(letter: string, choices: readonly string[]): number {
  const index = letter.toUpperCase().charCodeAt(0) - 65;
  return index < choices.length ? index : -1;
}

/** A looser match counts only when no closer one exists, and when it fits choices of one text alone. */
function indexByText(text: string, choices: readonly string[]): number {
  const [plain, value] = [withoutMarkup(text), valueOfText(text)];
  const tests: ((choice: string) => boolean)[] = [
    (choice) => withoutMarkup(choice) === plain,
    (choice) => valueOfText(choice) === value,
    (choice) => sameValue(valueOfText(choice), value),
  ];
  for (const test of tests) {
    const [first, ...others] = choices.filter((choice) => choice.length <= LONGEST_CHOICE_READ && test(choice));
    if (first !== undefined) return others.every((other) => other === first) ? choices.indexOf(first) : -1;
  }
  return -1;
}

/** A letter with words beside it names its choice, unless those words name another. */
function indexByLetterAndText(plain: string, choices: readonly string[]): number {
  const [before, after] = [LETTER_THEN_TEXT.exec(plain), TEXT_THEN_LETTER.exec(plain)];
  const letter = before?.slice(1, 4).find(Boolean) ?? after?.[2];
  const words = before?.[4] ?? after?.[1] ?? "";
  const index = letter ? letterIndex(letter, choices) : -1;
  if (index < 0) return -1;
  const named = indexByText(before?.[3] ? words.replace(/^\((.*)\)$/, "$1") : words, choices);
  if (named >= 0) return choices[named] === choices[index] ? index : -1;
  return before && !ANOTHER_LETTER.test(words) ? index : -1;
}

/** The index of the choice that an answer names, by its letter or its text; -1 when it names none. */
export function choiceIndex(written: string, choices: readonly string[]): number {
  const text = written.trim();
  // A capital alone is a letter even where it is also a choice's text, since that is how keys are written.
  if (/^[A-Z]$/.test(text) && letterIndex(text, choices) >= 0) return letterIndex(text, choices);
  const exact = choices.findIndex((choice) => choice.trim() === text);
  if (exact >= 0 || choices.length === 0 || text.length > LONGEST_CHOICE_READ) return exact;
  const plain = withoutMarkup(text);
  const letter = LETTER_ALONE.exec(plain)?.[1];
  const isOwnText = /^[a-z]$/.test(plain) && choices.some((choice) => withoutMarkup(choice) === plain);
  if (letter && !isOwnText && letterIndex(letter, choices) >= 0) return letterIndex(letter, choices);
  const byText = indexByText(text, choices);
  return byText >= 0 ? byText : indexByLetterAndText(plain, choices);
}

/** Reads an answer's value once. The ledger keeps it, so that a better reading never changes an old study. */
export function readAnswer(text: string, choices: readonly string[] = []): Answer {
  const chosen = choices[choiceIndex(text, choices)]?.trim();
  if (chosen === undefined) return { text, value: valueOfText(text) };
  return { text, value: `choice:${choices.findIndex((choice) => choice.trim() === chosen) + 1}` };
}
