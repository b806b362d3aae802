/** A line may hold several fields, or a field after some prose. */
import type { Line } from "./echoes.js";
import { type Field, fieldOf } from "./labels.js";
import { statusIn } from "./words.js";

/** Where a pasted reply has lost its line breaks. */
const SHOUTED_LABEL =
  /(?: ?[,;|])? (?=STEP \d{1,4}: (?:VALID|FAULTY|INHERITED)|(?:REPAIR \d{1,4}|CONFIDENCE|ALMOST (?:MISSED|FALSE ALARM)):|ITEM \d{1,7}:? VERDICT:)/;
const AFTER_PROSE =
  /[.!] (?=[*_]{0,2}(?:(?:final )?(?:verdict|answer|finding|response)[*_]{0,2}:|<think))|(?:[.!] |\b(?:so|therefore|thus|hence),? )(?=the (?:final |correct )?(?:answer|verdict) is\b)|(?<=[a-z:]) ?(?=\[?\{ ?"\w{1,40}" ?:)/i;
const NEXT_FIELD =
  /(?<=[|;,.(\s])(?=[*_']{0,2}(?:confidence|verdict|step \d{1,4}|faulty steps?|first error step|reason|repair)[*_']{0,2}:)/i;
const XML_ELEMENT = /^\s{0,20}<([a-z_]{1,30})>(.*)<\/\1>\s{0,20}$/i;
const WORDY_HEADING =
  /^\W{0,8}(?:(?:my )?(?:audit|analysis|verdict|review) (?:of|for|on)|now,?(?: for)?|next,?|finally,?|for|on|moving on to) (?:item|dispute) #?d?(\d{1,7})\W{0,6}$/i;
const TITLED_HEADING = /^\W{0,8}(?:ITEM|Item|DISPUTE|Dispute) d?(\d{1,7}) [A-Z]/;
const SHORT_VALUED: Field["label"][] = ["item", "dispute", "verdict", "confidence", "finding", "response", "answer"];
const MOST_FIELDS_A_LINE = 4000;

/** Only for a packet whose items imitate no reply: there, a label in mid-line could be a quotation. */
export function breakRunOns(line: Line): Line[] {
  if (line.inPacket || !/[:<]| is /.test(line.text) || /^\s{0,40}[[{"|]/.test(line.text)) return [line];
  const label = fieldOf(line.text)?.label;
  const at = label === undefined || label === "reason" ? AFTER_PROSE.exec(line.text) : null;
  const parts = at
    ? [line.text.slice(0, at.index + at[0].length), line.text.slice(at.index + at[0].length)]
    : [line.text];
  return parts.flatMap((part) => part.split(SHOUTED_LABEL)).map((text) => ({ text }));
}

function wordyHeading(text: string): Field | undefined {
  const number = (WORDY_HEADING.exec(text) ?? TITLED_HEADING.exec(text))?.[1];
  return number ? { label: "item", numbers: [Number(number)], value: "", more: [] } : undefined;
}

/** `ITEM 3: FAULTY (90%)` and `VERDICT: VALID, CONFIDENCE: 80%` each hold several fields. */
export function fieldsOnLine(text: string): Field[] {
  const first = fieldOf(text.replace(XML_ELEMENT, "$1: $2")) ?? wordyHeading(text);
  if (!first || !SHORT_VALUED.includes(first.label)) return first ? [first] : [];
  const isHeading = first.label === "item" || first.label === "dispute";
  const [own = "", ...others] = (isHeading ? ` ${first.value}` : first.value).split(NEXT_FIELD, MOST_FIELDS_A_LINE);
  const value = others.length > 0 ? own.replace(/[\s|;,(/–—-]{1,8}$/, "").trim() : first.value;
  const inHeading = isHeading && (fieldOf(value) ?? (statusIn(value) && fieldOf(`Verdict: ${value}`)));
  return [{ ...first, value }, ...(inHeading ? [inHeading] : []), ...others.flatMap((part) => fieldOf(part) ?? [])];
}
