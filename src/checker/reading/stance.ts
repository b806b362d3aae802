import type { Span } from "./formulas.js";
import type { Passage, Reading } from "./item.js";

/** How far the checker looks around a claim. A bound keeps its time linear in a step's length. */
const REACH = 300;

/** The sentence that holds a claim, up to the claim. */
export function leadIn({ text }: Passage, { start }: Span): string {
  const before = text.slice(Math.max(0, start - REACH), start);
  return before.split(/[.?!](?:\s*\\[)\]]|\$+)?\s+(?=[A-Z*(\d-])/).at(-1) as string;
}

/** What follows a claim, running on into the next step. */
export function sequel(reading: Reading, passage: Passage, { end }: Span): string {
  const after = passage.text.slice(end, end + REACH);
  const next = after.length < REACH ? reading.passages[passage.step + 1]?.text.slice(0, REACH - after.length) : "";
  return `${after}\n${next ?? ""}`;
}

const NOT_ASSERTED =
  /\b(?:not (?:true|the case|correct|say|have)|false|untrue|incorrect(?:ly)?|wrong(?:ly)?|mistake(?:nly)?|erroneous(?:ly)?|whether|suppos(?:e|ing)|pretend|imagine|claim(?:s|ed)?|(?:can|could|do|does|did)(?:not|n't| not) (?:have|say|write|conclude|mean)|would (?:give|mean|imply|require|need|force|have|get|lead|make|yield)|impossible|contradiction|absurd)\b/i;
const OPEN_CONDITION = /\b(?:if|unless|need|needs|want|require|requires|is it true that)\b(?:(?!\bthen\b)[^,:;])*$/i;
const DENIAL =
  /\b(?:false|untrue|impossible|absurd|contradict\w*|incorrect|wrong|invalid|inconsistent|extraneous|mistake|error|fails?|reject\w*|discard\w*|nonsense|never (?:true|holds)|no (?:real |integer |such |valid )?solutions?|(?:not|n't|cannot) (?:be |a |the )?(?:true|possible|valid|correct|right|hold|work|satisf\w+|solution|equal|match|the case|happen|consistent|make sense)|not\s*[.)])|\bNo[,.!]|[✗✘❌]/i;

/** Whether the writer supposes, asks or negates a claim, and so does not assert it. */
export function isSupposed(passage: Passage, claim: Span): boolean {
  const before = leadIn(passage, claim);
  if (NOT_ASSERTED.test(before) || OPEN_CONDITION.test(before)) return true;
  return /^[^.,;\n]{0,30}\?/.test(passage.text.slice(claim.end, claim.end + 32));
}

/** Whether the writer goes on to reject something, which may be this claim. */
export function isDenied(reading: Reading, passage: Passage, claim: Span): boolean {
  return DENIAL.test(sequel(reading, passage, claim));
}

/** Whether the same sentence, or the next, takes a statement in words back. */
export function isRetracted({ text }: Passage, { end }: Span): boolean {
  return /^[^.]{0,60}(?:\. [^.]{0,20})?\b(?:false|untrue|absurd|wrong|incorrect|not true|it is not\W*$|it is(?: not|n't)[.,])/i.test(
    text.slice(end, end + 120),
  );
}
