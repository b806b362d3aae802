import type { Run } from "./runs.js";
import { isMeasure, MULTIPLIER } from "./units.js";
import type { Token } from "./words.js";

/** A formula's outer sides may run on into the prose, as in "half of 10 + 2 = 7". Such a side is left unread. */

const REACH = 40;
const OPENERS = String.raw`(?:\s|\$|\\[([$])*$`;
const OPERAND_BEFORE = new RegExp(
  String.raw`(?:\b(?:plus|minus|times|twice|thrice|double|triple|half|negative|than|by|over|from|sqrt|root|log|ln|sin|cos|tan|choose|mod|modulo|(?<!total |sum |cost |value |area |product |result |distance |rate |speed |probability |profit |price )of)|[+*/×÷^_]|\d:|\d,)${OPENERS}`,
  "i",
);
/** In "we start from 3x + 5 = 20" the word leads to the whole equation. */
const INTRODUCES = new RegExp(
  String.raw`(?<![\d%$)}] |(?:half|third|quarter|more|less|root|square) )\b(?:from|by|of)${OPENERS}`,
  "i",
);
const LABEL_BEFORE = /\b(?:week|day|month|year|page|step|case|grade|age|row|level|round|hour|chapter|number)s?\s+$/i;
const OPERAND_AFTER =
  /^(?:\s|\$|\\[)\]])*(?:[+*/×÷^%]\s*[^\s*]|:\d|,\d|(?:plus|minus|times|divided|multiplied|over|squared|cubed|factorial|choose|and (?:a|one|\d+\/)|out of|of (?:the )?\$?\d|in \d)\b)/i;

export function cutAtStart(text: string, { tokens, previous }: Run): boolean {
  const first = tokens[0] as Token;
  if (first.kind === "operator" && first.text !== "|") {
    const isSign =
      first.text === "-" && (first.math ? previous?.text !== "\n" : text[first.end] !== " " && first.spaced);
    if (!isSign && !(first.text === "-" && (!previous || previous.kind === "open" || previous.text === "$")))
      return true;
  }
  if (previous?.end === first.start && (previous.kind === "word" || previous.kind === "close")) return true;
  if (previous?.text === ":" && previous.math) return true;
  const before = text.slice(Math.max(0, first.start - REACH), first.start);
  if (/\d,\s+$/.test(before)) return !first.math && /^\d{3}\b/.test(first.text);
  if (first.kind !== "number") return /[+*/×÷]\s*(?:\$|\\\()\s*$/.test(before.replaceAll("**", ""));
  if (tokens.some(({ kind }) => kind === "name") && INTRODUCES.test(before)) return false;
  if (LABEL_BEFORE.test(before) || isMeasure(/\d ([a-z]+),? and $/.exec(before)?.[1] ?? "")) return true;
  // In "3 bags of 4 + 2 = 14" and "2 hours 30 minutes + ..." the operand began before the words.
  if (
    !first.math &&
    /\d ?(?:[a-z]+ ){1,2}\$?$/i.test(before) &&
    !/\b(?:is|are|so|and|gives|get|be|was|has|then|or) \$?$/.test(before)
  )
    return true;
  return OPERAND_BEFORE.test(before.replaceAll("**", ""));
}

export function cutAtEnd(text: string, { tokens, next }: Run): boolean {
  const last = tokens.at(-1) as Token;
  if (next?.text === ":" && next.math) return true;
  if (next?.kind === "open" && (next.math || !next.spaced)) return true;
  const after = text.slice(last.end, last.end + REACH);
  const word = /^(?:\s|\$|\\\))*([a-z]+)/i.exec(after)?.[1];
  if (word && MULTIPLIER.test(word)) return true;
  // "= 5 red apples that he had + 3": the sum goes on after the words.
  if (!last.math && /^(?: [a-z'’]+)+ ?(?:[+*/×]|- |x )\s*\$?\d/i.test(after)) return true;
  return OPERAND_AFTER.test(after);
}
