/** Which questions the audits of an item raise against its sealed key. */
import { adjudicate } from "./adjudicated-key.js";
import { type Audit, acceptsAnswer, faultedSteps, passesStep, type ReasoningAudit } from "./audit.js";
import type { Dispute, Dossier, FiledAudit } from "./dossier.js";
import type { DisputeKind } from "./entries.js";
import type { Finding } from "./ruling.js";
import type { Key, ReasoningKey } from "./task.js";

export interface Question {
  kind: DisputeKind;
  step: number | null;
}

function asked(kind: DisputeKind, steps: number[]): Question[] {
  return steps.map((step) => ({ kind, step }));
}

function differentVerdicts(steps: number[]): Question[] {
  return steps.length > 0 ? asked("verdict", steps) : [{ kind: "verdict", step: null }];
}

/** Against a first-error key only the first fault matters, so the next is asked once that one is found valid. */
function upToFirstUncleared(dossier: Dossier, steps: number[]): number[] {
  const isCleared = (step: number): boolean =>
    dossier.disputes.some((dispute) => dispute.step === step && dispute.decision?.finding.kind === "valid");
  const first = steps.findIndex((step) => !isCleared(step));
  return first < 0 ? steps : steps.slice(0, first + 1);
}

function reasoningQuestions(dossier: Dossier, key: ReasoningKey, audit: ReasoningAudit): Question[] {
  const faulted = faultedSteps(audit);
  const keyed = [...new Set(key.defects.map(({ step }) => step))];
  if (audit.verdict === "VALID") return key.verdict === "VALID" ? [] : differentVerdicts(keyed);
  if (key.verdict === "VALID")
    return differentVerdicts(key.firstErrorOnly ? upToFirstUncleared(dossier, faulted) : faulted);
  const [first] = keyed;
  if (first === undefined) return [];
  const earlier = faulted.filter((step) => step < first);
  const extra = key.firstErrorOnly ? [] : faulted.filter((step) => step > first && !keyed.includes(step));
  // The checker passes no step: its silence opens no dispute.
  const missed = audit.certificates ? [] : keyed.filter((step) => passesStep(audit, step));
  return [...asked("earlier-defect", earlier), ...asked("extra-defect", extra), ...asked("missed-defect", missed)];
}

function questionsRaised(dossier: Dossier, key: Key, { outcome }: FiledAudit): Question[] {
  if (outcome.status !== "judged") return [];
  const { audit } = outcome;
  if ("verdict" in key) return "verdict" in audit ? reasoningQuestions(dossier, key, audit) : [];
  return "answer" in audit && !acceptsAnswer(key, audit) ? [{ kind: "answer", step: null }] : [];
}

/** Auditors who raise the same question share one dispute. A spot check or a second defect is another question. */
function asks(dispute: Dispute, step: number | null): boolean {
  return dispute.step === step && dispute.kind !== "spot-check" && !dispute.further;
}

/** The next dispute that this item's audits and rulings call for and that is not yet open. */
export function nextQuestion(dossier: Dossier): Question | undefined {
  const { key, audits, disputes } = dossier;
  if (!key) return undefined;
  const raised = audits.flatMap((audit) => questionsRaised(dossier, key, audit));
  if (disputes.length > 0 && adjudicate(dossier, key).unlabelled) raised.push({ kind: "verdict", step: null });
  return raised.find(({ step }) => !disputes.some((dispute) => asks(dispute, step)));
}

/** What an audit says to a question, if it speaks to it. */
export function findingOf(audit: Audit, step: number | null): Finding | undefined {
  if ("answer" in audit) return audit.answer ? { kind: "answer", answers: [audit.answer] } : { kind: "ambiguous" };
  const faulted = faultedSteps(audit);
  if (step === null) return audit.verdict === "VALID" ? { kind: "valid" } : { kind: "faulty", steps: faulted };
  if (faulted.includes(step)) return { kind: "faulty", steps: [] };
  return !audit.certificates && passesStep(audit, step) ? { kind: "valid" } : undefined;
}

/** What a key says to a question. */
export function keyFinding(key: Key, step: number | null): Finding {
  if ("answers" in key) return { kind: "answer", answers: key.answers };
  const steps = [...new Set(key.defects.map((defect) => defect.step))];
  if (step === null) return key.verdict === "VALID" ? { kind: "valid" } : { kind: "faulty", steps };
  return steps.includes(step) ? { kind: "faulty", steps: [] } : { kind: "valid" };
}

export interface Challenge {
  actor: string;
  claim: Finding;
}

/** Those who stand against the sealed key on a dispute, once for each audit, with what they claim. */
export function challengesOf(dossier: Dossier, dispute: Dispute): Challenge[] {
  const { key, audits } = dossier;
  const objector = dispute.objection ? [{ actor: dispute.objection.actor, claim: dispute.objection.claim }] : [];
  if (!key || !asks(dispute, dispute.step)) return objector;
  const auditors = audits.flatMap((filed): Challenge[] => {
    const raises = questionsRaised(dossier, key, filed).some(({ step }) => step === dispute.step);
    const claim = raises && filed.outcome.status === "judged" && findingOf(filed.outcome.audit, dispute.step);
    return claim ? [{ actor: filed.actor, claim }] : [];
  });
  return [...objector, ...auditors];
}

export function describeQuestion({ item }: Dossier, { step, further }: Dispute): string {
  if (!item.steps) return "What is this item's answer?";
  if (step === null) return "Is this item valid or faulty, and which step is the first faulty one?";
  return further ? `Does step ${step} have a second defect, as objected?` : `Is step ${step} faulty?`;
}
