import type { Formula, Span } from "./formulas.js";
import type { Passage, Reading } from "./item.js";

/** How far the checker looks around a claim. A bound keeps its time linear in a step's length. */
const REACH = 300;
const SENTENCE_END = /[.?!](?:\s*\\[)\]]|\$+)?\s+(?=[A-Z*(\d-])/;

/** The sentence that holds a claim, up to the claim. */
export function leadIn({ text }: Passage, { start }: Span): string {
  return text
    .slice(Math.max(0, start - REACH), start)
    .split(SENTENCE_END)
    .at(-1) as string;
}

/** What follows a claim, running on into the next step. */
function sequel(reading: Reading, passage: Passage, { end }: Span): string {
  const after = passage.text.slice(end, end + REACH);
  const next = reading.passages[passage.step + 1]?.text.slice(0, REACH - after.length) ?? "";
  return `${after}\n${next}`;
}

const NOT_ASSERTED =
  /\b(?:(?:not|\w+n['’]t) (?:true|the case|correct|say|have)|(?<!true\/|true or )false(?:ly)?|untrue|never is|no(?:body| one)|(?:incorrect|wrong)(?:ly)?(?! (?:answers|questions|responses))|mistake(?:nly)?|erroneous(?:ly)?|error|whether|suppos(?:e|ing)|pretend|imagine|claim(?:s|ed)?|(?:might|may) (?:think|expect|guess|write)|tempting|wrote|(?:can|could|do|does|did)(?:not|n't| not) (?:have|say|write|conclude|mean|follow|imply)|would (?:give|mean|imply|require|need|force|have|get|lead|make|yield|follow)|impossible|contradiction|absurd)\b/i;
const OPEN_CONDITION =
  /\b(?:if|unless|(?:we|you|one|would|that) (?:needs?|wants?|requires?)(?! to (?:calculate|compute|add|subtract|multiply|divide|pay|buy|find))|assume|assuming|is it true that)\b(?:(?!\b(?:then|we (?:get|have|find))\b)[^,:;])*$/i;
const DENIAL =
  /\b(?:false|untrue|impossible|absurd|contradict\w*|incorrect|wrong|invalid|inconsistent|extraneous|mistake|error|fails?|reject\w*|discard\w*|nonsense|never (?:true|holds)|no (?:real |integer |valid )?solutions?|no such|can(?:not|['’]t) be(?=[.,;])|(?:not|cannot) (?:be |a |the )?(?:true|possible|valid|correct|right|hold|work|satisf\w+|solution|equal|match|the case|happen|consistent|make sense)|not\s*[.)])|n['’]t (?:be )?(?:true|possible|right|correct|hold|work|satisfy|equal|match)|\bNo(?:pe)?[,.!]|[✗✘❌]/i;
/** After these an equality is a test, which the writer may reject some sentences later. */
const TRIES = /\b(?:substitut|plug|check|verif|test|tr(?:y|ying)\b)/i;
/** After these it may be one, but then the next sentence says so. */
const MAY_TRY = /\b(?:if\b|for\b[^,:.]{0,12}=|case|becomes|simplif|reduces|gives|leads)|\\implies|\\Rightarrow/i;
const REJECTS_AT_ONCE =
  /^[^a-z]*(?:\\[a-z]+[^a-z]*)*(?:(?:which|this|that|but this|but that) is |an? )?(?:clearly |obviously |a )?(?:false|not true|untrue|impossible|absurd|contradict|wrong|incorrect)/i;
/** In "4 + 9 = 13, which is not equal to 25" the sum is meant, and only its result is found wanting. */
const COMPARES_RESULT = /^\W*(?:which is |this is )?not equal to\b/i;
const POINTS_BACK =
  /^\W*(?:this|that|which|but|however|no|nope|contradiction|false|wait|so this|clearly|impossible|a contradiction|it)\b/i;

/** Whether the writer supposes, asks or negates a claim. */
export function isSupposed(passage: Passage, claim: Span): boolean {
  const before = leadIn(passage, claim);
  if (NOT_ASSERTED.test(before) || OPEN_CONDITION.test(before)) return true;
  return /^[^.,;\n]{0,30}\?/.test(passage.text.slice(claim.end, claim.end + 32));
}

/** Whether the writer goes on to reject something that may be this claim. */
function isDenied(reading: Reading, passage: Passage, claim: Span & Partial<Formula>): boolean {
  const after = sequel(reading, passage, claim);
  if (!DENIAL.test(after) || COMPARES_RESULT.test(after)) return false;
  // A chain that works out a named value is a calculation, even when its result is then rejected.
  const { sides = [], relations = [] } = claim;
  const isNamed = typeof sides[0]?.term === "string" && sides[0].tokens[0]?.kind === "name";
  if (isNamed && sides.length > 2 && relations.every((relation) => relation === "="))
    return REJECTS_AT_ONCE.test(after);
  const before = passage.text.slice(Math.max(0, claim.start - REACH), claim.start);
  if (TRIES.test(before)) return true;
  const [rest = "", next = ""] = after.split(SENTENCE_END);
  return DENIAL.test(rest) || ((POINTS_BACK.test(next) || MAY_TRY.test(before)) && DENIAL.test(next));
}

export function isAsserted(reading: Reading, passage: Passage, claim: Span): boolean {
  return !isSupposed(passage, claim) && !isDenied(reading, passage, claim);
}

/** Whether the same sentence, or the next, takes a statement in words back. */
export function isRetracted({ text }: Passage, { end }: Span): boolean {
  const retraction =
    /^[^.]{0,60}(?:\. [^.]{0,20})?\b(?:false|untrue|absurd|wrong|incorrect|not true|it is(?: not|n't)[.,])/i;
  const after = text.slice(end, end + 120);
  return retraction.test(after) || REJECTS_AT_ONCE.test(after);
}
