/** From a finding as someone states it to the finding that is recorded. */
import { choiceIndex, readAnswer } from "../../protocol/answers.js";
import type { Dossier } from "../../protocol/dossier.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Finding } from "../../protocol/ruling.js";
import type { Answer } from "../../protocol/task.js";

export interface StatedFinding {
  /** `faulty`, `valid`, `answer`, `ambiguous` or `unresolved`. It may be left out when answers are given. */
  finding?: string;
  /** The right answer, or each of several. */
  answers?: string[];
  /** For a question about a whole item: its faulty steps. */
  steps?: number[];
}

function badFinding(message: string, nextStep: string): CorrigendaError {
  return new CorrigendaError("BAD_FINDING", message, nextStep);
}

function statedAnswer({ item: { choices } }: Dossier, text: string): Answer {
  if (text.trim() === "") throw badFinding("The answer is empty.", "Give it with --answer.");
  if (!choices || choiceIndex(text, choices) >= 0) return readAnswer(text.trim(), choices);
  throw badFinding(
    `"${text}" is not one of the item's ${choices.length} choices.`,
    "Give a letter or a choice's text. If no choice is right, find ambiguous, or name one and correct it with --replace-choice.",
  );
}

function answerFinding(dossier: Dossier, kind: string | undefined, answers: string[]): Finding {
  if (answers.length > 0) return { kind: "answer", answers: answers.map((text) => statedAnswer(dossier, text)) };
  // "Valid" can only mean that the sealed key is right.
  if (kind === "valid" && dossier.key && "answers" in dossier.key)
    return { kind: "answer", answers: dossier.key.answers };
  throw badFinding("This question asks for the item's answer.", "Give it with --answer, once for each right answer.");
}

export function readFinding(
  dossier: Dossier,
  step: number | null,
  { finding, answers = [], steps = [] }: StatedFinding,
): Finding {
  const kind = finding?.trim().toLowerCase();
  if (kind !== undefined && !["faulty", "valid", "answer", "answers", "ambiguous", "unresolved"].includes(kind)) {
    throw badFinding(
      `"${finding}" is not a finding.`,
      "Use faulty, valid, answer (with --answer), ambiguous or unresolved.",
    );
  }
  if (kind === "ambiguous" || kind === "unresolved") {
    if (answers.length + steps.length === 0) return { kind };
    throw badFinding(
      `The finding ${kind} names no answer or step.`,
      "Leave out --answer and --step, or choose another finding.",
    );
  }
  if (!dossier.item.steps) return answerFinding(dossier, kind, answers);
  if (answers.length > 0 || (kind !== "faulty" && kind !== "valid")) {
    throw badFinding(
      "This question is about the item's steps.",
      "Give --finding faulty, valid, ambiguous or unresolved.",
    );
  }
  if (steps.some((named) => named !== step) && (step !== null || kind === "valid")) {
    const message =
      step === null ? "A valid item has no faulty step to name." : `This question is about step ${step} alone.`;
    throw badFinding(message, "Leave out --step. To question another step, use: corrigenda object");
  }
  if (kind === "valid") return { kind };
  return { kind, steps: step === null ? [...new Set(steps)].sort((a, b) => a - b) : [] };
}
