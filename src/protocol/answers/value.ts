/** The value of an answer that names no choice: a quantity, a tuple, interval or set of such, or else text. */
import { exactValue } from "../../checker/index.js";
import { type Value, writeValue } from "../answer-value.js";
import { depthsOf, withoutMarkup } from "./markup.js";
import { quantityOf } from "./quantity.js";

/** A longer answer is prose, and is compared as it stands. */
const LONGEST_READ = 400;

const SYMBOLS = new Map(
  Object.entries({
    pi: "π",
    infty: "∞",
    cup: "∪",
    le: "≤",
    leq: "≤",
    ge: "≥",
    geq: "≥",
    pm: "±",
    theta: "θ",
    cdot: "*",
    times: "*",
  }),
);

/** Data sets key a yes-or-no question with a flag, and models answer it in words. */
const TRUTHS = new Map(Object.entries({ yes: "true", no: "false" }));

/** Case counts in a formula and in a symbol of two letters (`Co`, `CO`), and not in words or a lone letter. */
function foldCase(text: string): string {
  if (/^(\p{L}|no)$/iu.test(text)) return text.toLowerCase();
  return /^\p{L}{2}$/u.test(text) || /[\\^=+]|^[^\p{L}]*(\p{L}{1,2}[^\p{L}]+)*\p{L}?$/u.test(text)
    ? text
    : text.toLowerCase();
}

function plainText(text: string): string {
  const spelled = text
    .replace(/\\([a-z]+)/g, (command, name) => SYMBOLS.get(name) ?? command)
    .replace(/[·×]/g, "*")
    .replace(/[²³]/g, (power) => (power === "²" ? "^2" : "^3"))
    .replace(/([_^])\{(\w)\}/g, "$1$2")
    .replace(/ (?![\p{L}\d])|(?<![\p{L}\d]) |(?<=\d) (?=\p{L}(?!\p{L}))/gu, "");
  const folded = foldCase(spelled);
  return TRUTHS.get(folded) ?? folded;
}

function splitAtCommas(text: string): string[] {
  const depths = depthsOf(text);
  if (depths.some((depth) => depth < 0)) return [text];
  return text
    .replace(/,/g, (comma, at) => (depths[at] === 0 ? "\n" : comma))
    .split("\n")
    .map((part) => part.trim());
}

/** Only a set's members are sorted: a bare list may be an ordering. */
function listOf(text: string): string | undefined {
  const [, open = "", inside = text, close = ""] = /^([([]|\\?\{)(.*?)([)\]]|\\?\})$/.exec(text) ?? [];
  const members = splitAtCommas(inside);
  if (members.length < 2) return undefined;
  const values = members.map((member) => writeValue(namedValue(member)).replaceAll("\t", " "));
  return open.endsWith("{") ? `{${values.sort().join(",")}}` : `${open}${values.join(",")}${close}`;
}

/** As in "She makes a profit of $1,300". The verb is needed, since "the square root of 2" is not 2. */
const SENTENCE =
  /^(?:[\p{L}'’]+ )+(?:is|are|was|were|be|ha[sd]|have|made|paid|spent|(?:make|need|cost|pay|earn|take|spend|get)s?)(?: a (?:total|profit) of)? (-?[$€£]?\d.*)$/u;
const UNDOES_SENTENCE = /\b(?:not?|never|cannot|neither|none|if|unless|or|and|but|may|might|could)\b|n['’]t\b/i;

function numberStatedBy(text: string): string | undefined {
  const stated = !UNDOES_SENTENCE.test(text) && SENTENCE.exec(text)?.[1];
  return stated ? quantityOf(stated)?.core.replace("number:", "") : undefined;
}

/** As in `6 × 7 = 42`. A false sum states no one number. */
function numberWorkedOutBy(text: string): string | undefined {
  const [sum = "", result = "", ...more] = text.split("=");
  const value = result && more.length === 0 ? exactValue(result) : undefined;
  return value !== undefined && exactValue(sum) === value ? value : undefined;
}

function bareValue(text: string): Value {
  // In brackets a comma parts members, so `(1,234)` is a pair.
  const quantity = /^[([].*,.*[)\]]$/.test(text) ? undefined : quantityOf(text);
  if (quantity) return quantity;
  const also = numberStatedBy(text) ?? numberWorkedOutBy(text);
  if (also) return { core: `text:${plainText(text)}`, also };
  const list = text.includes(",") && listOf(text);
  if (!list) return { core: `text:${plainText(/^\(?([a-z])\)$/i.exec(text)?.[1] ?? text)}` };
  return { core: `list:${list}`, also: /^-?\d+,\d+$/.test(text) ? exactValue(text.replace(",", ".")) : undefined };
}

function namedValue(text: string): Value {
  const [, name, rest = text] = /^([a-zA-Z]) ?(?:=|\\in\b|∈) ?([^=]+)$/.exec(text) ?? [];
  return { ...bareValue(rest), name };
}

export function valueOfText(text: string): string {
  if (/^(?:0|-?[1-9]\d*)$/.test(text)) return `number:${text}`;
  if (text.length > LONGEST_READ) return `text:${text.trim().replace(/\s+/g, " ")}`;
  return writeValue(namedValue(withoutMarkup(text)));
}
