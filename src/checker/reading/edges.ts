import type { Run } from "./runs.js";
import { isMeasure, MULTIPLIER } from "./units.js";
import { GRAMMAR_WORDS } from "./vocabulary.js";
import type { Token } from "./words.js";

/** A formula's outer sides may run on into the prose, as in "half of 10 + 2 = 7". Such a side is left unread. */

const REACH = 40;

function endingIn(pattern: string): RegExp {
  return new RegExp(String.raw`(?:${pattern})(?:\s|\$|\\[([$])*$`, "i");
}

const OPERATION_BEFORE = endingIn(
  String.raw`\b(?:plus|minus|times|twice|thrice|double|triple|half|negative|sqrt|root|log|ln|sin|cos|tan|choose|mod|modulo)|[+*/×÷^_]|(?:[\d%$)}]|half|third|quarter|root|square|cube|digits?|average|mean|reciprocal|inverse) of|\d[$)\\]* (?:\w+ )?(?:by|than|from|over)|(?:multiplied|divided) by`,
);
/** Without LaTeX's delimiters to say where the sum starts, any of these may be part of it. */
const PREPOSITION_BEFORE = endingIn(
  String.raw`\b(?:than|by|over|from|(?<!total |sum |cost |value |area |product |result |distance |rate |speed |probability |profit |price |height |factor )of)`,
);
const LABEL_BEFORE = /\b(?:week|day|month|year|page|step|case|grade|age|row|level|round|hour|chapter|number)s?\s+$/i;
const QUANTITY_BEFORE = /\d ?(?:[a-z]+ ){1,2}\$?$/i;
const VERB_BEFORE =
  /\b(?:is|are|so|and|gives|get|be|was|has|then|or|since|because|but|that|yields|implies|shows|leaves|makes|we have) \$?$/;
const OPERATION_AFTER =
  /^(?:\s|\$|\\[)\]])*(?:[+*/×÷^%]\s*[^\s*]|:\d|,\d|\.\(\d|\.\\(?:dot|bar|over)|(?:plus|minus|times (?:the|as|\W*\d)|divided|multiplied|over|squared|cubed|factorial|choose|and (?:a|one|\d+\/)|out of|of (?:the )?\$?\d|in \d))/i;

function startsWithOperator(text: string, first: Token, previous: Token | undefined): boolean {
  if (first.kind !== "operator" || first.text === "|") return false;
  if (first.text !== "-" && first.text !== "±") return true;
  if (!previous || previous.kind === "open" || previous.text === "$") return false;
  return first.math ? previous.text === "\n" : text[first.end] === " " || !first.spaced;
}

/** "Floors 2-5 = 40 rooms" */
function isRange(before: string, [from, dash, to, next]: Token[]): boolean {
  if (dash?.text !== "-" || next?.kind !== "relation" || !(Number(from?.text) < Number(to?.text))) return false;
  const noun = (dash.spaced ? /\b([A-Z][a-z]+s) $/ : /\b([A-Z][a-z]+|[a-z]+s) $/).exec(before)?.[1];
  return noun !== undefined && !GRAMMAR_WORDS.has(noun.toLowerCase());
}

function continuesProse(before: string, { tokens }: Run): boolean {
  if (isRange(before, tokens)) return true;
  // "21, 600" may be one number, unless the 21 closes an equality of its own.
  if (/\d, ?$/.test(before))
    return !before.endsWith(" ") || (/^\d{3}\b/.test(tokens[0]?.text ?? "") && !/= ?\$?[\d,.]+ $/.test(before));
  if (/\d:$/.test(before) || LABEL_BEFORE.test(before) || isMeasure(/\d ([a-z]+),? and $/.exec(before)?.[1] ?? ""))
    return true;
  if (/(?<!= ?\S*)\d and $/.test(before) && tokens[1]?.text === "/" && !tokens[1].spaced) return true;
  if (QUANTITY_BEFORE.test(before) && !VERB_BEFORE.test(before)) return true;
  return PREPOSITION_BEFORE.test(before) && !tokens.some(({ kind }) => kind === "name");
}

export function cutAtStart(text: string, run: Run): boolean {
  const [first, previous] = [run.tokens[0] as Token, run.previous];
  if (startsWithOperator(text, first, previous) || (previous?.text === ":" && previous.math)) return true;
  if (previous?.end === first.start && (previous.kind === "word" || previous.kind === "close")) return true;
  const before = text.slice(Math.max(0, first.start - REACH), first.start).replaceAll("**", "");
  if (first.kind !== "number") return /[+*/×÷]\s*(?:\$|\\\()\s*$/.test(before);
  return OPERATION_BEFORE.test(before) || (!first.math && continuesProse(before, run));
}

export function cutAtEnd(text: string, { tokens, next }: Run): boolean {
  const last = tokens.at(-1) as Token;
  if (next?.text === ":" && next.math) return true;
  if (next?.kind === "open" && (next.math || !next.spaced)) return true;
  const after = text.slice(last.end, last.end + REACH);
  if (!last.math && /^(?:\\\(|\$[a-zA-Z\\])/.test(after)) return true;
  if (MULTIPLIER.test(/^(?:\s|\$|\\\))*([a-z]+)/i.exec(after)?.[1] ?? "")) return true;
  // "= 5 red apples that he had + 3": the sum goes on after the words.
  if (!last.math && /^(?: [a-z'’]+)+ ?(?:[+*/×]|- |x )\s*\$?\d/i.test(after)) return true;
  return OPERATION_AFTER.test(after);
}
