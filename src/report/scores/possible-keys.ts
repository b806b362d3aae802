/** The keys that an item could still end up with, once its undecided disputes are ruled on. */
import type { Dispute } from "../../protocol/dossier.js";
import type { Key, ReasoningKey } from "../../protocol/task.js";
import type { RevealedItem } from "../revealed-item.js";

const isUndecided = ({ kind, further, decision }: Dispute): boolean =>
  kind !== "spot-check" && !further && (!decision || decision.finding.kind === "unresolved");

const VALID: ReasoningKey = { verdict: "VALID", defects: [] };
const firstFaultAt = (step: number): ReasoningKey => ({ verdict: "FAULTY", defects: [{ step }] });

function reasoningKeys(key: ReasoningKey, questions: (number | null)[], stepCount: number): Key[] {
  const steps = Array.from({ length: stepCount }, (_, index) => index + 1);
  if (questions.includes(null)) return [VALID, ...steps.map(firstFaultAt)];
  const settled = key.defects.find(({ step }) => !questions.includes(step))?.step;
  const disputed = steps.filter((step) => questions.includes(step));
  if (settled !== undefined) return [...disputed.filter((step) => step < settled), settled].map(firstFaultAt);
  const lastLabelled = key.firstErrorOnly ? (key.defects.at(-1)?.step ?? stepCount) : stepCount;
  return [VALID, ...[...disputed, ...steps.slice(lastLabelled)].map(firstFaultAt)];
}

/** They differ in the verdict, the first faulty step or the answer: all that the bounded scores depend on. */
export function possibleKeys({ dossier, adjudicated: { key } }: RevealedItem): Key[] {
  const questions = dossier.disputes.filter(isUndecided).map(({ step }) => step);
  if (questions.length === 0) return [key];
  if ("verdict" in key) return [key, ...reasoningKeys(key, questions, dossier.item.steps?.length ?? 0)];
  const given = dossier.audits.flatMap(({ outcome }) =>
    outcome.status === "judged" && "answer" in outcome.audit ? (outcome.audit.answer ?? []) : [],
  );
  return [key, { answers: given }, { answers: [] }];
}
