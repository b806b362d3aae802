/** A ruling or a response while it is being written. */
import type { Finding, Replacement } from "../../../protocol/ruling.js";
import { choiceLetter } from "../../../protocol/wording.js";
import type { StatedFinding } from "../../../study/adjudication/findings.js";
import type { Hearing } from "../../../study/workbench/hearing.js";
import type { Outgoing } from "./outbox.js";

interface Draft {
  stance?: "accept" | "contest";
  kind?: Finding["kind"];
  answers: string[];
  otherAnswer: string;
  steps: string;
  reason: string;
  replacements: Replacement[];
}

export const BLANK: Draft = { answers: [], otherAnswer: "", steps: "", reason: "", replacements: [] };

export interface Editing {
  hearing: Hearing;
  draft: Draft;
  /** `then` names the field that the keyboard goes on to. */
  edit(changes: Partial<Draft>, then?: "reason" | "steps" | "otherAnswer" | "replacement"): void;
}

/** Every choice, or else each distinct answer that was argued for, in the arguments' order. */
export function answersOnOffer({ item, arguments: sides }: Hearing): { answer: string; text: string }[] {
  if (item.choices) return item.choices.map((text, index) => ({ answer: choiceLetter(index), text }));
  const argued = sides.flatMap(({ finding }) => (finding.kind === "answer" ? finding.answers : []));
  return argued
    .filter(({ value }, index) => argued.findIndex((other) => other.value === value) === index)
    .map(({ text }) => ({ answer: text, text }));
}

/** The finding, or what is still missing from it. */
function findingIn({ item, step }: Hearing, draft: Draft): (StatedFinding & { summary: string }) | string {
  const { kind } = draft;
  if (kind === "answer") {
    const answers = [...draft.answers, draft.otherAnswer.trim()].filter(Boolean);
    return answers.length > 0
      ? { finding: kind, answers, summary: `answer ${answers.join(" or ")}` }
      : "Give the answer.";
  }
  if (kind !== "faulty" || step !== null) return kind ? { finding: kind, summary: kind } : "Choose a finding.";
  const steps = draft.steps
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  const last = item.steps?.length ?? 0;
  const areSteps =
    steps.length > 0 && steps.every((number) => Number.isInteger(number) && number >= 1 && number <= last);
  return areSteps
    ? { finding: kind, steps, summary: `faulty at step ${steps.join(", ")}` }
    : `Name the faulty steps, from 1 to ${last}.`;
}

function originalOf({ item }: Hearing, replacement: Replacement): string {
  if (replacement.part === "problem") return item.problem;
  return (item.steps ?? item.choices)?.[replacement.number - 1] ?? "";
}

/** Where the challengers all claim one thing, accepting needs no finding of its own. */
export function hasSoleClaim({ arguments: sides }: Hearing): boolean {
  const claimOf = ({ finding }: Hearing["arguments"][number]): string =>
    finding.kind === "answer" ? JSON.stringify(finding.answers.map(({ value }) => value).sort()) : finding.kind;
  return new Set(sides.map(claimOf)).size === 2;
}

/** What to send, or what is still missing. */
type Finished = (Outgoing["body"] & { summary: string }) | string;

export function rulingIn(hearing: Hearing, draft: Draft): Finished {
  const finding = findingIn(hearing, draft);
  if (typeof finding === "string") return finding;
  const replacements = draft.replacements.filter((one) => one.text.trim() && one.text !== originalOf(hearing, one));
  const ruling = { ...finding, reason: draft.reason.trim(), replacements };
  return ruling.reason ? ruling : "Give your reason. It stays on record.";
}

export function responseIn(hearing: Hearing, draft: Draft): Finished {
  const { stance, reason } = draft;
  if (!stance) return "Accept or contest it.";
  const finding = stance === "accept" && !hasSoleClaim(hearing) ? findingIn(hearing, draft) : {};
  return typeof finding === "string" ? finding : { ...finding, stance, reason, summary: `${stance}ed` };
}
