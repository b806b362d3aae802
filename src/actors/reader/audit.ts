/** Reads one item's fields as an audit. */
import type { AnswerAudit, Audit, ReasoningAudit, StepStatus } from "../../protocol/audit.js";
import type { Item, Verdict } from "../../protocol/task.js";
import { answerIn, boxedIn, unlabelledAnswers } from "./answers.js";
import { type Field, fieldsLabelled, type Label, lineOf, paragraphOf } from "./labels.js";
import { bareVerdict } from "./line-fields.js";
import { readSteps } from "./steps.js";
import { agreed, confidenceIn, isPlaceholder, remark, statusIn, type Unreadable } from "./words.js";

const SUBJECT = /^(?:that )?(?:the|this) (?:solution|argument|proof|reasoning|item|chain) is /i;
const BOTH_OFFERED = /^\W{0,4}valid\W{1,4}(?:or\W{1,4})?faulty\W{0,4}$/i;
/** A step can be valid "assuming step 2", and an item cannot. */
const CONDITION = /^\W{0,4}(?:but |only )?(?:except|apart from|aside from|up to|until|assuming|provided|so far)\b/i;
const SECOND_THOUGHT = /^\W{0,4}(?:(?:no|but|hm+),? )?(?:wait|actually|on (?:second thoughts?|reflection))\b/i;
const OPPOSITE: Record<Verdict, RegExp> = {
  VALID: /\b(?:item|solution|argument|proof|it|step \d+) is (?:actually )?(?:faulty|invalid|incorrect|wrong|false)\b/i,
  FAULTY: /\b(?:item|solution|argument|proof) is (?:actually )?(?:valid|correct|sound)\b/i,
};
const MOST_DISTINCT_ANSWERS = 8;

function verdictIn(field: Field): Verdict | undefined {
  const stated = statusIn(lineOf(field).replace(SUBJECT, ""));
  if (!stated || stated.isHedged || stated.status === "INHERITED" || isPlaceholder(stated.note)) return undefined;
  if (stated.status === "VALID" && CONDITION.test(stated.note)) return undefined;
  const next = statusIn(stated.note);
  if (next && next.status !== stated.status && next.note === "") return undefined;
  // "VALID - no, wait, FAULTY" says both.
  const opposite =
    stated.status === "VALID"
      ? /(?<!not |no |nothing )\b(?:FAULTY|INVALID)\b|step \d+ is (?:faulty|invalid|incorrect|wrong)/
      : /^(?!.*\bsteps?\b).*(?<!not )\bVALID\b/;
  return opposite.test(
    stated.note
      .slice(0, 200)
      .replace(/["“][^"”]*["”]/g, "")
      .replace(/\bSteps?\b/gi, "step"),
  )
    ? undefined
    : stated.status;
}

/** `Conclusion: valid` stands in for a verdict only when it is the one such line and says nothing else. */
function verdictFields(fields: readonly Field[]): Field[] {
  const labelled = fieldsLabelled(fields, "verdict");
  // A reply may repeat the form before it fills it in.
  const filledIn = labelled.filter((field) => !BOTH_OFFERED.test(lineOf(field)));
  if (labelled.length > 0) return filledIn.length > 0 ? filledIn : labelled;
  const firstStep = fields.findIndex(({ label }) => label === "step");
  const others = fields
    .filter(
      ({ label }, at) =>
        label === "conclusion" ||
        (label === "answer" && /^\W*(?:valid|faulty)/i.test(fields[at]?.value ?? "")) ||
        (label === "status" && (firstStep < 0 || at < firstStep)),
    )
    .filter((field) => statusIn(lineOf(field))?.note === "");
  return others.length === 1 ? others : [];
}

function isTakenBack(verdict: Verdict, fields: readonly Field[]): boolean {
  return fields
    .slice(fields.findLastIndex(({ label }) => label === "verdict"))
    .some(({ more }) => more.some((line) => SECOND_THOUGHT.test(line) && OPPOSITE[verdict].test(line)));
}

export function readVerdict(fields: readonly Field[]): Verdict | Unreadable | undefined {
  const verdicts = verdictFields(fields).map(verdictIn);
  if (verdicts.length === 0) return undefined;
  if (verdicts.includes(undefined)) return { why: "its verdict is not plainly VALID or FAULTY" };
  const verdict = agreed(verdicts);
  return verdict && !isTakenBack(verdict, fields) ? verdict : { why: "it gives both verdicts" };
}

function remarkOn(fields: readonly Field[], label: Label): string | undefined {
  const field = fieldsLabelled(fields, label).at(-1);
  return field && remark(paragraphOf(field));
}

function selfReport(fields: readonly Field[]): Pick<Audit, "confidence" | "almostMissed" | "almostFalseAlarm"> {
  const stated = fieldsLabelled(fields, "confidence").map((field) => confidenceIn(lineOf(field)));
  const inVerdict = /[(,–—-]\s?(?:confidence )?(\d{1,3}(?:\.\d+)? ?%)(?: confiden\w+)?\)?\.?$/i.exec(
    fieldsLabelled(fields, "verdict")[0]?.value.slice(0, 60) ?? "",
  )?.[1];
  return {
    confidence:
      stated.length > 0 ? (agreed(stated.filter((value) => value !== null)) ?? null) : confidenceIn(inVerdict ?? ""),
    almostMissed: remarkOn(fields, "almostMissed"),
    almostFalseAlarm: remarkOn(fields, "almostFalseAlarm"),
  };
}

function contradiction(verdict: Verdict, steps: StepStatus[], stepCount: number): Unreadable | undefined {
  const unsound = steps.find(({ status }) => status !== "VALID");
  if (verdict === "VALID") return unsound && { why: `it says VALID, and calls step ${unsound.step} ${unsound.status}` };
  const clearsAll = steps.length === stepCount && !steps.some(({ status }) => status === "FAULTY");
  return clearsAll ? { why: "it says FAULTY, and faults none of the steps" } : undefined;
}

export function readReasoningAudit(fields: readonly Field[], stepCount: number): ReasoningAudit | Unreadable {
  const verdict = readVerdict(fields) ?? { why: "it has no VERDICT line" };
  if (typeof verdict !== "string") return verdict;
  const steps = readSteps(fields, stepCount, verdict === "FAULTY");
  if ("why" in steps) return steps;
  const note = remarkOn(fields, "reason") ?? remarkOn(fields, "defect");
  const isOwnNote = !steps.some((step) => step.note && note?.includes(step.note));
  return (
    contradiction(verdict, steps, stepCount) ?? {
      verdict,
      steps,
      note: isOwnNote ? note : undefined,
      ...selfReport(fields),
    }
  );
}

function readAnswerAudit(fields: readonly Field[], { choices }: Item, prose: string): AnswerAudit | Unreadable {
  const labelled = fieldsLabelled(fields, "answer");
  const values = [
    ...new Set(labelled.some(({ weak }) => !weak) ? labelled.map(lineOf) : unlabelledAnswers(labelled, prose, choices)),
  ];
  const answers = values.slice(0, MOST_DISTINCT_ANSWERS).map((value) => answerIn(value, choices));
  const [answer] = answers;
  if (answer === undefined) return { why: "it has no ANSWER line" };
  if (answer && "why" in answer) return answer;
  const differs = answers.some((other) => (other && "why" in other) || other?.value !== answer?.value);
  if (differs || values.length > answers.length) return { why: "it gives several different answers" };
  return { answer, note: remarkOn(fields, "reason"), ...selfReport(fields) };
}

/** `prose` is the whole reply, where it is about this item alone: a boxed answer or verdict needs no label. */
export function readAudit(fields: readonly Field[], item: Item, prose = ""): Audit | Unreadable {
  if (!item.steps) return readAnswerAudit(fields, item, prose);
  const boxed = fields.length === 0 ? boxedIn(prose).flatMap((text) => bareVerdict(text) ?? []) : [];
  return readReasoningAudit([...fields, ...boxed], item.steps.length);
}
