/** The few words that carry a reply's meaning. Anything hedged is left unread. */
import type { StepStatus } from "../../protocol/audit.js";

export type Status = StepStatus["status"];

export interface Unreadable {
  /** Completes "It cannot be read: …". */
  why: string;
}

const SYNONYMS: Record<Status, string> = {
  VALID:
    "valid|correct|sound|ok(?:ay)?|fine|not faulty|error[- ]free|no (?:errors?|faults?|defects?|mistakes?)(?: found)?",
  FAULTY: "faulty|invalid|incorrect|wrong|flawed|unsound|erroneous|defective|error|not (?:valid|correct|sound)",
  INHERITED: "inherit(?:ed|s)?|propagated",
};
const STATUSES = Object.keys(SYNONYMS) as Status[];
const STATUS = new RegExp(`^(?:${STATUSES.map((status) => `(${SYNONYMS[status]})`).join("|")})(?![a-z]|-[a-z])`, "i");
const OPENING = /^(?:\\(?:boxed|textbf|text|mathrm)\{|[^\p{L}\p{N}<?~]){0,24}/u;
const CLOSING = /^[\s*_`"'”’\])}$]{0,12}/;
const ALTERNATIVE = new RegExp(
  `^(?:\\?|\\(\\?|,? ?or\\b|[/|\\\\]\\W{0,4}(?:${Object.values(SYNONYMS).join("|")})\\b)`,
  "i",
);
const DOUBT =
  /^\W{0,4}(?:(?:but|though|although|however)\W{1,3})?(?:possibly|probably|maybe|perhaps|likely|tentative(?:ly)?|unless|if|only if|or|i think|i guess|(?:i(?:'m| am) )?(?:not (?:sure|certain)|unsure|uncertain)|(?:it )?(?:could|might|may) (?:also )?be)\b/i;
const LONGEST_DOUBT = 20;
const GROUNDS = /^(?:because|since|as|given|due to|from|at|in step|with|by)\b/i;
/** A value is judged by its beginning, which keeps reading linear. */
const HEAD_LENGTH = 200;

/** A blank of the reply form, as in `<VALID or FAULTY>`. */
export const isPlaceholder = (value: string): boolean => /^(?:[A-Z]+ - )?<[a-zA-Z0-9][^<>]*>(?:$|%| - )/.test(value);

/** A value without the emphasis, quotes and emoji in front of it. */
export const unadorned = (value: string): string => value.replace(OPENING, "");

/** After a dash or a full stop, a sentence that begins with "if" or "probably" is a note. */
export function isHedged(rest: string): boolean {
  const isNote = /^[-–—:.]/.test(rest) && rest.length > LONGEST_DOUBT && !/^.{0,12}(?:sure|certain)\b/.test(rest);
  return ALTERNATIVE.test(rest) || (!isNote && DOUBT.test(rest));
}

export interface Stated {
  status: Status;
  /** What follows the word. */
  note: string;
  isHedged: boolean;
}

/** The status that a value begins with. "Correct the sum" begins with none. */
export function statusIn(value: string): Stated | undefined {
  const text = unadorned(value);
  const match = STATUS.exec(text.slice(0, HEAD_LENGTH));
  const status = match && STATUSES.find((_, index) => match[index + 1] !== undefined);
  if (!status) return undefined;
  const [word] = match;
  const rest = text.slice(word.length).replace(CLOSING, "");
  const hedged = isHedged(rest.slice(0, HEAD_LENGTH));
  const runsOn = /^ [a-z]/i.test(text.slice(word.length, word.length + 2)) && !GROUNDS.test(rest);
  const isSurelyStatus = word === word.toUpperCase() || /^(?:faulty|invalid|incorrect|wrong|inherited)$/i.test(word);
  if (runsOn && !isSurelyStatus && !hedged) return undefined;
  return {
    status,
    note: runsOn && word !== word.toUpperCase() ? text : rest.replace(/^[\s:;,.|–—]*(?:-+\s+)?/, ""),
    isHedged: hedged,
  };
}

/** From 0 to 1. Null for words, ranges, and a bare 2 to 10, which may be out of 10 or out of 100. */
export function confidenceIn(value: string): number | null {
  const text = value
    .slice(0, HEAD_LENGTH)
    .replace(/^(?:very )?(?:high|medium|moderate|low)\b|\babout\b|[\s*_`"'~≈$\\([]/gi, "");
  const [, digits, rest = ""] = /^(\d{1,3}(?:[.,]\d{1,6})?|\.\d{1,6})(?!\d)(.*)$/.exec(text) ?? [];
  if (digits === undefined || /^%?(?:[-–—]|to|or)\d/.test(rest)) return null;
  const number = Number(digits.replace(",", "."));
  const stated = /^(?:%|％|percent)/i.test(rest) ? 100 : Number(/^(?:\/|outof)(\d+)/i.exec(rest)?.[1] ?? 0);
  const scale = stated || (number <= 1 ? 1 : number > 10 ? 100 : 0);
  return scale > 0 && number <= scale ? Number((number / scale).toFixed(8)) : null;
}

/** Undefined for "none", "n/a" and the like. */
export function remark(text: string | undefined): string | undefined {
  const trimmed = text?.trim();
  const isEmpty =
    !trimmed || (trimmed.length < 30 && /^\W*(?:none(?: needed)?|n\/?a|no|nothing|nil|null)?\W*$/i.test(trimmed));
  return isEmpty || isPlaceholder(trimmed) ? undefined : trimmed;
}

const REFUSAL =
  /\bI(?:['’]m| am)? (?:won['’]t|will not|can(?:['’]|no)t|refuse|decline|must decline|(?:unable|not able) to)\b/i;

export const isRefusal = (prose: string): boolean => REFUSAL.test(prose.trimStart().slice(0, HEAD_LENGTH));

/** The one thing that all the values say; undefined when there are none, or they differ. */
export function agreed<Value>(values: readonly Value[]): Value | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}
