/** One auditor's blind judgment of one item. */
import * as z from "zod";
import type { Certificate } from "../checker/certificate.js";
import { sameAnswer } from "./answer-value.js";
import { type AnswerKey, answerSchema, type Key, ordinal, verdictSchema } from "./task.js";

export const certificateSchema: z.ZodType<Certificate> = z.strictObject({
  step: ordinal,
  claim: z.string(),
  start: z.int().min(0),
  why: z.string(),
  repair: z.string().optional(),
  proof: z.custom<Certificate["proof"]>((proof) => typeof proof === "object" && proof !== null),
});

/** INHERITED: sound, given an earlier fault. */
export const stepStatusSchema = z.strictObject({
  step: ordinal,
  status: z.enum(["VALID", "FAULTY", "INHERITED"]),
  note: z.string().optional(),
  repair: z.string().optional(),
});
export type StepStatus = z.infer<typeof stepStatusSchema>;

const selfReport = {
  confidence: z.number().min(0).max(1).nullable(),
  note: z.string().optional(),
  almostMissed: z.string().optional(),
  almostFalseAlarm: z.string().optional(),
};

const reasoningAuditSchema = z.strictObject({
  verdict: verdictSchema,
  /** In step order; only the steps that the auditor spoke of. */
  steps: z.array(stepStatusSchema),
  certificates: z.array(certificateSchema).optional(),
  ...selfReport,
});
export type ReasoningAudit = z.infer<typeof reasoningAuditSchema>;

/** A null answer says that the question has no single right answer. */
const answerAuditSchema = z.strictObject({ answer: answerSchema.nullable(), ...selfReport });
export type AnswerAudit = z.infer<typeof answerAuditSchema>;
export type Audit = ReasoningAudit | AnswerAudit;

export const outcomeSchema = z.discriminatedUnion("status", [
  z.strictObject({ status: z.literal("judged"), audit: z.union([reasoningAuditSchema, answerAuditSchema]) }),
  /** The checker's silence. */
  z.strictObject({ status: z.literal("abstained") }),
  z.strictObject({ status: z.literal("no-verdict"), cause: z.enum(["refused", "cut-off", "unreadable"]) }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;

export const timingSchema = z.enum(["blind", "filed after reveal", "not blind", "recorded earlier", "retrospective"]);
export type Timing = z.infer<typeof timingSchema>;

export function faultedSteps(audit: ReasoningAudit): number[] {
  return audit.steps.filter(({ status }) => status === "FAULTY").map(({ step }) => step);
}

/** Steps before an auditor's first fault count as passed; later ones only where it says so. */
export function passesStep(audit: ReasoningAudit, step: number): boolean {
  if (audit.verdict === "VALID") return true;
  const stated = audit.steps.find((entry) => entry.step === step);
  return stated ? stated.status !== "FAULTY" : step < (faultedSteps(audit)[0] ?? 0);
}

export function acceptsAnswer(key: AnswerKey, audit: AnswerAudit): boolean {
  return key.answers.some((keyed) => audit.answer !== null && sameAnswer(keyed, audit.answer));
}

/** Whether the verdict or answer matches; undefined for no verdict. Silence counts as "no error found". */
export function agreesWith(key: Key, outcome: Outcome): boolean | undefined {
  if (outcome.status === "no-verdict") return undefined;
  if (outcome.status === "abstained") return "verdict" in key ? key.verdict === "VALID" : undefined;
  const { audit } = outcome;
  if ("answers" in key) return "answer" in audit && acceptsAnswer(key, audit);
  return "verdict" in audit && audit.verdict === key.verdict;
}

/** The checker says FAULTY with certificates, or stays silent. */
export function checkerOutcome(certificates: Certificate[]): Outcome {
  if (certificates.length === 0) return { status: "abstained" };
  const steps = certificates
    .filter(({ step }, index) => certificates[index - 1]?.step !== step)
    .map(({ step }): StepStatus => ({ step, status: "FAULTY" }));
  return { status: "judged", audit: { verdict: "FAULTY", steps, certificates, confidence: null } };
}
