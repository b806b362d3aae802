/** Reads one line as a label and its value, whatever Markdown, bullets or punctuation surround them. */
import { LIMITS } from "../../protocol/limits.js";

const BAD = "(?:faulty|error|erroneous|invalid|incorrect|wrong|flawed|defect(?:ive)?|mistake|fault|bad)";

/** The first pattern that fits wins. A space also stands for `_`, `-` or nothing, as in JSON keys. */
const LABELS = {
  almostFalseAlarm: "(?:almost|near(?:ly)?) (?:a )?false (?:alarm|positive)s?",
  almostMissed: "(?:almost|near(?:ly)?) miss(?:ed)?",
  faultySteps: `(?:first |earliest )?${BAD} (?:at |in )?step(?:s|\\(s\\)| number)?|${BAD} location|(?:first|earliest) ${BAD}`,
  verdict: "verdict|judge?ment",
  confidence: "confidence(?: level| score)?|certainty",
  repair: "(?:smallest |minimal |suggested |proposed )?(?:repair|fix|correction)(?: (?:for|of|to))?(?: step)?",
  defect: "(?:defect|flaw|error|fault|mistake)s?(?: found)?",
  text: "text(?: of step)?|step text",
  step: "steps?",
  item: "item",
  dispute: "dispute",
  round: "round(?: id)?",
  problem: "problem",
  choice: "choice|option",
  answer: "(?:correct |right )?answers?|(?:correct|right) (?:choice|option)",
  finding: "finding|ruling",
  response: "response|stance",
  guess: "(?:design )?guess",
  status: "status",
  conclusion: "conclusion|assessment|decision|overall",
  reason: "(?:error )?(?:reason(?:ing)?|explanation|analysis)|notes?|rationale|justification|why|comment",
} as const;

export type Label = keyof typeof LABELS;

export interface Field {
  label: Label;
  /** The steps, item, dispute or choice that the label names. */
  numbers: number[];
  value: string;
  /** The unlabelled lines that follow it, blank ones included. */
  more: string[];
  /** It is worded as prose, or the packet has the same words, so it yields to a field that says otherwise. */
  weak?: boolean;
  isProse?: boolean;
  /** Its label begins with NEW, or is TEXT n: it rewrites a part of the item and does not merely discuss it. */
  isReplacement?: boolean;
}

const NAMES = Object.keys(LABELS) as Label[];
const ANY_LABEL = Object.values(LABELS)
  .map((pattern) => `(${pattern.replaceAll(" ", "[\\s_-]?")})`)
  .join("|");
const LABEL = new RegExp(
  `^(?:(?:my|the|final|overall|audit|new|revised|updated|corrected|replacement)[\\s_-]?){0,3}(?:${ANY_LABEL})(?![a-z])`,
  "i",
);
const DECORATION = /^[^\p{L}\p{N}]*(?:\d{1,3}[.)]\s[^\p{L}\p{N}]*)?(?:\\(?:textbf|text|boxed)\{)?/u;
const STEP_LIST =
  /^[\s*_]*[#([<]?(\d{1,7}(?:\s?(?:[-–—]|to|through|,(?: and)?|and|&)\s?\d{1,7}(?=[\s:,*)–—-]))*)[)\]>]{0,2}/;
const NUMBER = /^[\s*_:]*(?:no\.? ?|number )?[#([<]?d?(\d{1,7})(?!\d|[.,]\d)[)\]>]?(?:\s?(?:of|\/)\s?\d+)?/i;
const LETTER = /^\s+\(?([A-Z])\)?(?![A-Za-z])/;
/** It may begin with an aside, as in `Verdict (VALID/FAULTY):`, unless that is the value, as in `Step 2 (FAULTY):`. */
const SEPARATOR =
  /^(?:\s?\((?!(?:faulty|(?:in)?valid|inherited|(?:in)?correct|wrong)\))[^()]{0,40}\)(?=[*_]*:))?[\s*_`"'”\]}]*(?:[:=：|>]+|[-–—→]+>?(?!\d)|(is|are|was|occurs|lies)\b:?|(?<=\])(?=\s)|$)/i;
const CLOSING_EMPHASIS = /^(?:[*_`}]+(?=\s|$))?\s*/;
const FILLED_BLANK = /^<([A-Z]{1,12}|[\d.]{1,12}%?)>/;
/** A label is looked for only this far into a line, which keeps reading linear. */
const HEAD_LENGTH = 160;

/** `1-3, 5` gives 1, 2, 3, 5. */
export function numbersIn(list: string): number[] {
  const numbers: number[] = [];
  for (const [, from, to = from] of list.matchAll(/(\d+)(?:\s?(?:[-–—]|to|through)\s?(\d+))?/g)) {
    const [first, last] = [Number(from), Number(to)];
    // A range that is too long keeps its ends, by which it is refused.
    if (last < first || last - first + numbers.length > LIMITS.stepsPerItem) numbers.push(first, last);
    else for (let number = first; number <= last; number++) numbers.push(number);
  }
  return numbers;
}

function matchLabel(text: string): [label: Label, length: number] | undefined {
  const match = LABEL.exec(text);
  const label = match && NAMES.find((_, index) => match[index + 1] !== undefined);
  return label ? [label, match[0].length] : undefined;
}

/** The label that a JSON key or a table's heading stands for. */
export function labelNamed(name: string): Label | undefined {
  const words = name
    .slice(0, HEAD_LENGTH)
    .replace(/[^A-Za-z]+/g, " ")
    .trim();
  const [label, length] = matchLabel(words) ?? [];
  return length === words.length ? label : undefined;
}

function numbersAfter(label: Label, text: string): [numbers: number[], length: number] {
  if (label === "choice") {
    const [whole, letter] = LETTER.exec(text) ?? [];
    return whole && letter ? [[letter.charCodeAt(0) - 64], whole.length] : [[], 0];
  }
  const isHeading = label === "item" || label === "dispute";
  if (!isHeading && label !== "step" && label !== "repair" && label !== "text" && label !== "defect") return [[], 0];
  const [whole, list] = (isHeading ? NUMBER : STEP_LIST).exec(text) ?? [];
  return whole && list ? [numbersIn(list), whole.length] : [[], 0];
}

/** What may follow a label that has no colon: `Step 2 (FAULTY)`, `Item 3.`, `VERDICT FAULTY`. */
function standsWithoutSeparator(label: Label, numbers: number[], rest: string): boolean {
  if (numbers.length > 0)
    return /^(?:[.)](?!\d)|[\s*_]*(?:[([]|[A-Z]{2}|[^\p{L}\p{N}\p{P}\s]|(?:audit|verdict)\b))/u.test(rest);
  return (label === "verdict" && /^[\s*_]+[A-Z]{2}/.test(rest)) || (label === "confidence" && /^[\s*_]+\d/.test(rest));
}

export function fieldOf(line: string): Field | undefined {
  const head = line.slice(0, HEAD_LENGTH);
  let at = DECORATION.exec(head)?.[0].length ?? 0;
  const [label, labelLength = 0] = matchLabel(head.slice(at)) ?? [];
  if (!label) return undefined;
  at += labelLength;
  const [numbers, numbersLength] = numbersAfter(label, head.slice(at));
  at += numbersLength;
  const [separator, verb] = SEPARATOR.exec(head.slice(at)) ?? [];
  if (separator === undefined && !standsWithoutSeparator(label, numbers, head.slice(at))) return undefined;
  const isNumbered = label === "item" || label === "dispute" || label === "text" || label === "choice";
  if (isNumbered && numbers.length === 0) return undefined;
  if (verb && !["verdict", "step", "answer", "faultySteps", "confidence"].includes(label)) return undefined;
  const value = line
    .slice(at + (separator?.length ?? 0))
    .replace(CLOSING_EMPHASIS, "")
    .replace(FILLED_BLANK, "$1")
    .trimEnd();
  const isReplacement = label === "text" || /new|corrected|replacement/i.test(head.slice(0, at));
  return { label, numbers, value, more: [], weak: verb !== undefined, isProse: verb !== undefined, isReplacement };
}

/** A field's value with the rest of its paragraph. */
export function paragraphOf({ value, more }: Pick<Field, "value" | "more">): string {
  const lines = value ? [value] : [];
  for (const line of more) {
    if (line.trim() !== "") lines.push(line);
    else if (lines.length > 0) break;
  }
  return lines.join("\n").trim();
}

/** A one-line value, which may stand on the line below its label. */
export function lineOf({ value, more }: Field): string {
  const hasWords = (line: string): boolean => !/^(?:\$\$|\\\[)?$/.test(line.trim());
  return (hasWords(value) ? value : (more.find(hasWords) ?? "")).trim();
}

/** The fields with this label. Weak ones count only where there is no other. */
export function fieldsLabelled(fields: readonly Field[], ...labels: Label[]): Field[] {
  const all = fields.filter(({ label }) => labels.includes(label));
  return all.some(({ weak }) => !weak) ? all.filter(({ weak }) => !weak) : all;
}
