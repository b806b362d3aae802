/** A line may hold several fields, or one without its label. */
import { type Field, fieldOf } from "./labels.js";
import { statusIn } from "./words.js";

const NEXT_FIELD =
  /(?<=[|;,.(\s])(?=[*_']{0,2}(?:confidence|verdict|step \d{1,4}|faulty steps?|first error step|reason|repair)[*_']{0,2}:)/i;
const XML_ELEMENT = /^\s{0,20}<([a-z_]{1,30})>(.*)<\/\1>\s{0,20}$/i;
const WORDY_HEADING =
  /^\W{0,8}(?:(?:my )?(?:audit|analysis|verdict|review) (?:of|for|on)|now,?(?: for)?|next,?|finally,?|for|on|moving on to) (?:item|dispute) #?d?(\d{1,7})\W{0,6}$/i;
const TITLED_HEADING = /^\W{0,8}(?:ITEM|Item|DISPUTE|Dispute) d?(\d{1,7}) [A-Z]/;
const CLOSING_TAG = /^\s{0,20}<\/\w{1,30}>\s{0,20}$/;
const UNSETTLED_STEP = /^\W{0,8}step ?(?:-(\d{1,4})|(\d{1,4})(?:\.| or | ?\/ ?)\d{1,4})\W{1,6}faulty\b/i;
const BARE_VERDICT =
  /^(?:\\(?:boxed|textbf|text)\{|[^\p{L}\p{N}?~<]){0,12}(?:((?:in)?valid|faulty)|(?:result|evaluation|outcome|label)[*_]{0,2}:\W{0,6}((?:in)?valid|faulty|(?:in)?correct|wrong))[\s*_`.}$]{0,12}$/iu;
const LISTED_STATUS = /^\W{0,4}S?(\d{1,4})[*_]{0,2}[.):][*_\s]{1,6}((?:VALID|FAULTY|INHERITED)\b.*)$/;
const SHORT_VALUED: Field["label"][] = ["item", "dispute", "verdict", "confidence", "finding", "response", "answer"];
const MOST_FIELDS_A_LINE = 4000;

function wordyHeading(text: string): Field | undefined {
  const number = (WORDY_HEADING.exec(text) ?? TITLED_HEADING.exec(text))?.[1];
  return number ? { label: "item", numbers: [Number(number)], value: "", more: [] } : undefined;
}

/** `Step 2 or 3: FAULTY` must not pass as if no step were named. */
function unsettledStep(text: string): Field | undefined {
  const [, negative, step = negative] = UNSETTLED_STEP.exec(text) ?? [];
  return step ? { label: "faultySteps", numbers: [], value: `${step}?`, more: [] } : undefined;
}

function elementField(text: string): Field | undefined {
  const [, name, content = ""] = XML_ELEMENT.exec(text) ?? [];
  if (!name) return undefined;
  const inner = /^(?:answer|audit|final|output|response|result)$/i.test(name) && fieldOf(content);
  return inner && !inner.weak && SHORT_VALUED.includes(inner.label) ? inner : fieldOf(`${name}: ${content}`);
}

/** `**FAULTY**` or `Result: incorrect`. It may be about a step, so it counts only where nothing else is spoken of. */
export function bareVerdict(text: string): Field | undefined {
  const [, word, value = word] = BARE_VERDICT.exec(text) ?? [];
  return value ? { label: "conclusion", numbers: [], value, more: [] } : undefined;
}

/** `2. FAULTY - why`. It may be about an item, so it counts only below the verdict on a reply's one item. */
export function listedStatus(text: string): Field | undefined {
  const [, step, value] = LISTED_STATUS.exec(text) ?? [];
  return value ? { label: "step", numbers: [Number(step)], value, more: [] } : undefined;
}

function fieldInHeading(value: string): Field | undefined {
  if (/^\(?[A-Z]\)?$/.test(value)) return { label: "answer", numbers: [], value, more: [], weak: true };
  const label = statusIn(value) ? "Verdict" : /^\W{0,4}(?:ACCEPT|CONTEST)\b/.test(value) && "Response";
  return fieldOf(value) ?? (label ? fieldOf(`${label}: ${value}`) : undefined);
}

/** `ITEM 3: FAULTY (90%)` and `VERDICT: VALID, CONFIDENCE: 80%` each hold several fields. */
export function fieldsOnLine(text: string): Field[] {
  if (CLOSING_TAG.test(text)) return [];
  const first = elementField(text) ?? fieldOf(text) ?? wordyHeading(text) ?? unsettledStep(text);
  if (!first || !SHORT_VALUED.includes(first.label)) return first ? [first] : [];
  const isHeading = first.label === "item" || first.label === "dispute";
  const [own = "", ...others] = (isHeading ? ` ${first.value}` : first.value).split(NEXT_FIELD, MOST_FIELDS_A_LINE);
  const value = others.length > 0 ? own.replace(/[\s|;,(/–—-]{1,8}$/, "").trim() : first.value;
  const inHeading = isHeading && fieldInHeading(value);
  return [{ ...first, value }, ...(inHeading ? [inHeading] : []), ...others.flatMap((part) => fieldOf(part) ?? [])];
}
