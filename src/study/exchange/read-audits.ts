/** Sets what a reply says of each item against what its auditor has filed. */
import { readAudit, readVerdict } from "../../actors/reader/audit.js";
import type { Field } from "../../actors/reader/labels.js";
import { readSteps } from "../../actors/reader/steps.js";
import { isManual } from "../../protocol/actor.js";
import { type Audit, faultedSteps, type Outcome, passesStep, type ReasoningAudit } from "../../protocol/audit.js";
import { sameJson } from "../../protocol/canonical.js";
import { findingOf } from "../../protocol/disputes.js";
import { auditBy, type Dossier } from "../../protocol/dossier.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Round } from "../../protocol/state.js";
import { counted, describeFinding, shellWord } from "../../protocol/wording.js";
import { missingSteps } from "./owed.js";
import type { Ask, AuditAsk, ReadPart } from "./types.js";

type Cause = Extract<Outcome, { status: "no-verdict" }>["cause"];

/** What a reply holds for one item or dispute. With a `failure`, it holds nothing that can be read. */
export interface Said {
  fields: Field[];
  prose: string;
  failure?: { cause: Cause; why: string };
  /** The cause to record if the fields cannot be read. */
  cause: Cause;
}

type Read = Omit<ReadPart, "subject" | "label">;

function describeAudit(audit: Audit): string {
  const confidence = audit.confidence === null ? "" : `, confidence ${Math.round(audit.confidence * 100)}%`;
  if ("answer" in audit) return `${audit.answer ? `answer ${audit.answer.text}` : "no single answer"}${confidence}`;
  const finding = findingOf(audit, null);
  return `${finding && describeFinding(finding).replace(/^\w+/, audit.verdict)}${confidence}`;
}

export function alreadyFiled({ round, actor }: Ask, subject: string | undefined): CorrigendaError {
  return new CorrigendaError(
    "ALREADY_FILED",
    `This reply would replace what ${actor.name} has filed in round ${round} (${subject}), and that is final. Nothing was recorded.`,
    `After reveal, a second thought can be raised as an objection. For anything still owed: corrigenda packet ${round} --for ${shellWord(actor.name)}`,
  );
}

/** Undefined where the reply contradicts the filed audit. */
function readAddition(round: Round, dossier: Dossier, filed: ReasoningAudit, { fields }: Said): Read | undefined {
  const [verdict, steps] = [readVerdict(fields), readSteps(fields, dossier.item.steps?.length ?? 0)];
  if (typeof verdict === "string" && verdict !== filed.verdict) return undefined;
  if ("why" in steps) return { status: "unreadable", summary: steps.why };
  const stated = new Map(filed.steps.map(({ step, status }) => [step, status]));
  const contradicts = steps.some(({ step, status }) =>
    stated.has(step) ? stated.get(step) !== status : status === "FAULTY" && passesStep(filed, step),
  );
  if (contradicts) return undefined;
  const missing = new Set(missingSteps(round, dossier, { status: "judged", audit: filed }));
  const addedSteps = steps.filter(({ step }) => missing.has(step));
  const faults = faultedSteps({ ...filed, steps: addedSteps });
  if (addedSteps.length === 0) {
    if (steps.some(({ step, status }) => status === "FAULTY" && !stated.has(step))) return undefined;
    return { status: "already-filed", summary: describeAudit(filed) };
  }
  const audit = { ...filed, steps: [...filed.steps, ...addedSteps].sort((a, b) => a.step - b.step) };
  return {
    status: "read",
    summary: `${counted(addedSteps.length, "further step")}${faults.length > 0 ? `, FAULTY at step ${faults.join(", ")}` : ""}`,
    addedSteps,
    missingSteps: missingSteps(round, dossier, { status: "judged", audit }),
  };
}

function readAgainstFiled(round: Round, dossier: Dossier, filed: Audit, said: Said): Read | undefined {
  if (said.failure) return { status: said.fields.length > 0 ? "unreadable" : "left-out", summary: said.failure.why };
  if ("verdict" in filed) return readAddition(round, dossier, filed, said);
  const audit = readAudit(said.fields, dossier.item, said.prose);
  const isOther = "answer" in audit && !sameJson(audit.answer?.value, filed.answer?.value);
  return isOther ? undefined : { status: "already-filed", summary: describeAudit(filed) };
}

/** `said` is undefined for an item that the reply leaves out. */
function readItem(round: Round, ask: AuditAsk, dossier: Dossier, said: Said | undefined): Read {
  const byHand = isManual(ask.actor);
  const filed = auditBy(dossier, ask.actor.name, ask.repeat ?? 1)?.outcome;
  if (filed?.status === "judged") {
    const missing = missingSteps(round, dossier, filed);
    const asFiled: Read = { status: "already-filed", summary: describeAudit(filed.audit) };
    const read =
      said && (missing.length > 0 || !said.failure) ? readAgainstFiled(round, dossier, filed.audit, said) : asFiled;
    if (!read && byHand) throw alreadyFiled(ask, `item ${dossier.label}`);
    return { missingSteps: missing, ...(read ?? { status: "unreadable", summary: "it contradicts the filed audit" }) };
  }
  if (filed && !byHand) return { status: "already-filed", summary: "no verdict" };
  const noVerdict = (cause: Cause): Outcome | undefined => (filed ? undefined : { status: "no-verdict", cause });
  if (!said)
    return {
      status: "left-out",
      summary: "the reply does not speak of it",
      outcome: byHand ? undefined : noVerdict("unreadable"),
    };
  const audit = said.failure ?? readAudit(said.fields, dossier.item, said.prose);
  if ("why" in audit)
    return { status: "unreadable", summary: audit.why, outcome: noVerdict(said.failure?.cause ?? said.cause) };
  const outcome: Outcome = { status: "judged", audit };
  return {
    status: "read",
    summary: describeAudit(audit),
    outcome,
    missingSteps: missingSteps(round, dossier, outcome),
  };
}

export function readItemPart(round: Round, ask: AuditAsk, dossier: Dossier, said: Said | undefined): ReadPart {
  return { subject: `item ${dossier.label}`, label: dossier.label, ...readItem(round, ask, dossier, said) };
}
