/** Reads one dispute's fields as an adjudicator's ruling or an author's response. */
import type { Replacement } from "../../protocol/ruling.js";
import type { Item } from "../../protocol/task.js";
import { answerIn } from "./answers.js";
import { type Field, fieldsLabelled, lineOf, paragraphOf } from "./labels.js";
import { readSteps } from "./steps.js";
import { agreed, isHedged, remark, statusIn, type Unreadable, unadorned } from "./words.js";

export interface Question {
  item: Item;
  step: number | null;
}

export interface ReadFinding {
  finding: "faulty" | "valid" | "answer" | "ambiguous" | "unresolved";
  answers?: string[];
  steps?: number[];
}

export interface ReadRuling extends ReadFinding {
  reason: string;
  replacements: Replacement[];
}

export interface ReadResponse extends Partial<ReadFinding> {
  stance: "accept" | "contest";
  reason?: string;
}

/** The word that a value begins with, if it is one of `words` and is not hedged. */
function wordIn(field: Field, words: RegExp): string | undefined {
  const text = unadorned(lineOf(field)).slice(0, 200);
  const [whole, word] = words.exec(text) ?? [];
  const rest = text.slice(whole?.length).replace(/^[\s*_`]{0,8}/, "");
  return isHedged(rest) || /^[/|]/.test(rest) ? undefined : word?.toLowerCase();
}

/** "Correct, the step is faulty" says two things, and a list of the findings offered says none. */
function findingIn(field: Field, step: number | null): string | undefined {
  const subject = `(?:(?:the|this) ${step === null ? "(?:item|solution|argument)" : `step|step ${step}`}) is `;
  const line = unadorned(lineOf(field)).replace(new RegExp(`^${subject}`, "i"), "");
  const stated = statusIn(line);
  if (!stated) return wordIn(field, /^(ambiguous|unresolved|answer)s?\b/i);
  const restated = new RegExp(`\\b${subject}(.*)`, "i").exec(stated.note.slice(0, 200))?.[1];
  const isUnsettled = [restated ?? "", /^\w+(?=,| or\b|$)/.exec(stated.note)?.[0] ?? ""].some((words) => {
    const other = statusIn(words)?.status;
    return other !== undefined && (other === "FAULTY") !== (stated.status === "FAULTY");
  });
  return isUnsettled || stated.isHedged || stated.status === "INHERITED" ? undefined : stated.status.toLowerCase();
}

/** A reason may run over several paragraphs, and go through the steps one by one. */
function reasonIn(fields: readonly Field[]): string | undefined {
  const first = fields.findIndex(({ label }) => label === "reason");
  const lines = (first < 0 ? [] : fields.slice(first)).flatMap(({ label, numbers, value, more }) => {
    if (label === "step") return [`Step ${numbers.join(", ")}: ${value}`, more.join("\n")];
    return label === "reason" || label === "conclusion" ? [value, more.join("\n")] : [];
  });
  return remark(lines.filter(Boolean).join("\n"));
}

/** What a reply about one dispute says before its finding, where it labels no reason. */
function workingIn(prose: string): string | undefined {
  const [working = ""] = prose.split(/^[^\w\n]{0,8}(?:finding|ruling|verdict|answer)\W{0,3}:/im, 1);
  return remark(working.replace(/^[^\w\n]{0,8}(?:round|dispute)\b.{0,40}$|^```.*$/gim, ""));
}

function readAnswers(fields: readonly Field[], { choices }: Item): ReadFinding | Unreadable {
  const inFinding = fieldsLabelled(fields, "finding").flatMap(
    ({ value }) => /^\W{0,4}answers?[\s:*–—]+(.+)/i.exec(value)?.[1] ?? [],
  );
  const labelled = fieldsLabelled(fields, "answer").map(lineOf);
  const values = (labelled.length > 0 ? labelled : inFinding).slice(0, 100).flatMap((value) => {
    return choices && /^[A-Z](?:(?:, ?| and |, and )[A-Z]){1,25}$/.test(value) ? value.split(/,? and |, ?/) : [value];
  });
  const answers: string[] = [];
  for (const value of new Set(values)) {
    const answer = answerIn(value, choices);
    if (answer === null) return { finding: "ambiguous" };
    if ("why" in answer) return answer;
    answers.push(answer.text);
  }
  return answers.length > 0 ? { finding: "answer", answers } : { why: "it has no ANSWER line" };
}

function readFinding(fields: readonly Field[], { item, step }: Question): ReadFinding | Unreadable {
  const labelled = fieldsLabelled(fields, "finding");
  const stated = labelled.length > 0 || !item.steps ? labelled : fieldsLabelled(fields, "verdict");
  const finding = agreed(stated.map((field) => findingIn(field, step)));
  if (finding === "ambiguous" || finding === "unresolved") return { finding };
  if (stated.length > 0 && !finding) return { why: "it does not settle on one of the findings offered" };
  if (!item.steps) return readAnswers(fields, item);
  if (finding !== "faulty" && finding !== "valid")
    return { why: "it has no FINDING of FAULTY, VALID, AMBIGUOUS or UNRESOLVED" };
  const statuses = readSteps(fields, item.steps.length);
  if ("why" in statuses) return statuses;
  const concerned = statuses.filter((status) => step === null || status.step === step);
  const steps = concerned.filter(({ status }) => status === "FAULTY").map((status) => status.step);
  const disagrees =
    finding === "valid"
      ? steps.length > 0
      : step !== null &&
        steps.length === 0 &&
        (concerned.length > 0 || statuses.some(({ status }) => status === "FAULTY"));
  if (disagrees) return { why: "its finding and its step statuses disagree" };
  return { finding, steps: step === null ? steps : [] };
}

function readReplacements(fields: readonly Field[], item: Item): Replacement[] | Unreadable {
  const replacements: Replacement[] = [];
  for (const field of fields) {
    const { label, numbers, weak } = field;
    const text = label === "problem" || label === "text" || label === "choice" ? remark(paragraphOf(field)) : undefined;
    if (!text || weak || !field.isReplacement) continue;
    const [part, old] = label === "text" ? (["step", item.steps] as const) : (["choice", item.choices] as const);
    const [number = 0] = numbers;
    if (label === "problem") replacements.push({ part: label, text });
    else if (old?.[number - 1] === undefined) return { why: `it rewrites a ${part} that the item does not have` };
    else replacements.push({ part, number, text });
  }
  return replacements;
}

export function readRuling(fields: readonly Field[], question: Question, prose = ""): ReadRuling | Unreadable {
  const finding = readFinding(fields, question);
  if ("why" in finding) return finding;
  const [stated] = fieldsLabelled(fields, "finding");
  const reason =
    reasonIn(fields) ??
    remark(statusIn(stated?.value ?? "")?.note) ??
    workingIn(prose) ??
    (stated?.value ? remark(stated.more.join("\n")) : undefined);
  if (!reason) return { why: "it gives no REASON, and a ruling goes on record with one" };
  const replacements = readReplacements(fields, question.item);
  return "why" in replacements ? replacements : { ...finding, reason, replacements };
}

const STANCE = /^(?:I )?(accept|concede|contest|reject)(?:ed|d|s)?\b/i;
/** "Accept in part" concedes something unknown, and "accept the key" the opposite of "accept". */
const QUALIFIED = /^(?:\W{0,4}(?:in part|partly|partially)| (?:only|(?:the|my) (?:sealed )?key))\b/i;

function stanceIn(field: Field): ReadResponse["stance"] | undefined {
  const word = wordIn(field, STANCE);
  if (!word || QUALIFIED.test(afterStance(field))) return undefined;
  return word === "accept" || word === "concede" ? "accept" : "contest";
}

const afterStance = (field: Field): string => unadorned(lineOf(field)).replace(STANCE, "");

/** `prose` is the whole reply, where it is about this dispute alone: a lone word needs no label. */
export function readResponse(fields: readonly Field[], question: Question, prose = ""): ReadResponse | Unreadable {
  const labelled = fieldsLabelled(fields, "response");
  const lone: Field = { label: "response", numbers: [], value: prose.trim(), more: [] };
  const unlabelled = [lone, ...fieldsLabelled(fields, "conclusion")].filter(
    (field) => /^\W*$/.test(afterStance(field)) && field.value,
  );
  const stated = labelled.length > 0 ? labelled : unlabelled;
  const stance = agreed(stated.map(stanceIn));
  if (!stance) return { why: "it has no RESPONSE that is plainly ACCEPT or CONTEST" };
  const beside = stated[0] && /^\W{0,3}\s?[-–—:.]\W{0,3}\s(.+)/.exec(afterStance(stated[0]))?.[1];
  const reason = reasonIn(fields.filter((field) => !stated.includes(field))) ?? remark(beside);
  const namesFinding = fields.some(
    ({ label, weak }) => !weak && (label === "finding" || (label === "answer" && !question.item.steps)),
  );
  if (stance === "contest" || !namesFinding) return { stance, reason };
  const finding = readFinding(fields, question);
  return "why" in finding ? finding : { stance, reason, ...finding };
}
