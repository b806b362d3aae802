/** What an actor in a role may see. Every packet, prompt and route is built from `visibleTo`. */
import type { Certificate } from "../checker/certificate.js";
import type { Actor } from "./actor.js";
import { chosenIndex } from "./answer-value.js";
import { faultedSteps, type Outcome } from "./audit.js";
import { sha256 } from "./canonical.js";
import { describeQuestion, findingOf, keyFinding } from "./disputes.js";
import { auditBy, type Dispute, type Dossier, disputeIn, type Standing, standingOf } from "./dossier.js";
import type { DisputeKind } from "./entries.js";
import { CorrigendaError } from "./errors.js";
import { certificatesOf } from "./evidence.js";
import { barToRuling } from "./independence.js";
import type { Decision, Finding } from "./ruling.js";
import { dossierAt, roundNamed, type State } from "./state.js";
import type { Item, Key } from "./task.js";
import { choiceLetter } from "./wording.js";

export interface BlindItem extends Item {
  label: number;
  /** For a primed mirror: the earlier item and its revealed key, to be shown first. */
  original?: { item: Item; key: Key };
}

export interface Argument {
  finding: Finding;
  note?: string;
  repair?: string;
  /** `key` or an actor's name. Adjudicators never get it. */
  from?: string;
}

export interface DisputeView {
  id: string;
  round: string;
  item: BlindItem;
  step: number | null;
  /** An adjudicator is told only whether it is a spot check: the other kinds say which side is the key's. */
  kind?: DisputeKind;
  question: string;
  standing: Standing;
  arguments: Argument[];
  certificates: Certificate[];
  lints: string[];
  /** For an adjudicator, withheld until the panel has ruled. */
  decision?: Decision;
  /** This viewer has responded or ruled. */
  answered: boolean;
}

export interface Viewer<Role> {
  role: Role;
  actor: Actor;
}

type Subject = { round: string; label: number };
type AuditorView = { item: BlindItem; own?: Outcome };
type DisputeViewer = Viewer<"adjudicator" | "author"> | { role: "facilitator" };

function joined(texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n") || undefined;
}

function keyArgument(key: Key, step: number | null): Argument {
  const defects = "defects" in key ? key.defects.filter((defect) => step === null || defect.step === step) : [];
  const [note, repair] = [joined(defects.map((defect) => defect.note)), joined(defects.map((defect) => defect.repair))];
  return { finding: keyFinding(key, step), note, repair, from: "key" };
}

function argumentsOn(dossier: Dossier, key: Key, { step, objection, response }: Dispute): Argument[] {
  const audits = dossier.audits.flatMap(({ actor, outcome }): Argument[] => {
    const finding = outcome.status === "judged" && findingOf(outcome.audit, step);
    if (!finding) return [];
    const { audit } = outcome;
    const concerned = step === null && "steps" in audit ? faultedSteps(audit) : [step];
    const stated = "steps" in audit ? audit.steps.filter((status) => concerned.includes(status.step)) : [];
    const note = joined(stated.map((status) => status.note)) ?? audit.note;
    return [{ finding, note, repair: joined(stated.map((status) => status.repair)), from: actor }];
  });
  const ofKey = keyArgument(key, step);
  return [
    { ...ofKey, note: joined([ofKey.note, response?.accepts === null ? response.reason : undefined]) },
    ...audits,
    ...(objection ? [{ finding: objection.claim, note: objection.reason, from: objection.actor }] : []),
  ];
}

/** Keys and models name choices differently, which would show whose is whose. */
function plainlySpelled(finding: Finding, { choices }: Item): Finding {
  if (finding.kind !== "answer") return finding;
  const answers = finding.answers.map((answer) => {
    const chosen = choices?.[chosenIndex(answer)];
    return { ...answer, text: chosen === undefined ? answer.text : `(${choiceLetter(chosenIndex(answer))}) ${chosen}` };
  });
  return { kind: "answer", answers };
}

/** Unnamed, in an order that is random and yet the same every time. */
function anonymous(named: Argument[], item: Item, seed: string): Argument[] {
  return named
    .map(({ from, ...argument }) => ({ ...argument, finding: plainlySpelled(argument.finding, item) }))
    .map((argument, index) => ({ argument, place: sha256(`${seed} ${index}`) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .map(({ argument }) => argument);
}

function disputeView(state: State, viewer: DisputeViewer, dossier: Dossier, id: string): DisputeView {
  const dispute = disputeIn(dossier, id);
  const round = roundNamed(state.study, dossier.round);
  const named = dossier.key && dispute.kind !== "spot-check" ? argumentsOn(dossier, dossier.key, dispute) : [];
  const view: DisputeView = {
    id,
    round: round.id,
    item: { label: dossier.label, ...dossier.item },
    step: dispute.step,
    kind: dispute.kind,
    question: describeQuestion(dossier, dispute),
    standing: standingOf(dispute),
    arguments: named,
    certificates: certificatesOf(dossier, dispute),
    lints: dispute.lints?.map(({ why }) => why) ?? [],
    decision: dispute.decision,
    answered: dispute.response !== undefined,
  };
  if (viewer.role === "facilitator") return view;
  if (viewer.role === "author") {
    if (viewer.actor.name === round.seal.author) return view;
    const message = `${viewer.actor.name} is not the author of round ${round.id}.`;
    throw new CorrigendaError("NOT_THE_AUTHOR", message, `Its author is ${round.seal.author}.`);
  }
  const bar = barToRuling(state.study, round, viewer.actor);
  if (bar) throw bar;
  const isRuled = view.standing === "ruled";
  return {
    ...view,
    kind: dispute.kind === "spot-check" ? dispute.kind : undefined,
    standing: isRuled ? "ruled" : "open",
    arguments: anonymous(named, dossier.item, `${round.reveal?.spotCheckSeed} ${id}`),
    decision: isRuled && dispute.decision ? { ...dispute.decision, by: [] } : undefined,
    answered:
      dispute.rulings.some(({ actor }) => actor === viewer.actor.name) &&
      (isRuled || dispute.rulings.length < state.study.plan.panel.size),
  };
}

/** An auditor sees the item and its own audit, before and after reveal. Disputes exist only after reveal. */
export function visibleTo(state: State, viewer: Viewer<"auditor">, subject: Subject | Dossier): AuditorView;
export function visibleTo(state: State, viewer: DisputeViewer, subject: Subject & { dispute: string }): DisputeView;
export function visibleTo(
  state: State,
  viewer: Viewer<"auditor"> | DisputeViewer,
  subject: (Subject | Dossier) & { dispute?: string },
): AuditorView | DisputeView {
  const dossier = "audits" in subject ? subject : dossierAt(state, subject);
  if (viewer.role !== "auditor") return disputeView(state, viewer, dossier, subject.dispute ?? "");
  const shown = dossier.original && dossierAt(state, dossier.original);
  const primer = shown?.key && { original: { item: shown.item, key: shown.key } };
  return {
    item: { label: dossier.label, ...dossier.item, ...primer },
    own: auditBy(dossier, viewer.actor.name, 1)?.outcome,
  };
}
