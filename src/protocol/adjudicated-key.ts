/** The adjudicated key is derived: the sealed key, which never changes, with the standing decisions applied. */
import { sameAnswers } from "./answer-value.js";
import { sameJson } from "./canonical.js";
import { concessionOf, type Dispute, type Dossier } from "./dossier.js";
import { BASES, type Basis, type Decision, type Replacement } from "./ruling.js";
import type { Defect, Key, ReasoningKey } from "./task.js";

export interface Amendment extends Decision {
  dispute: Dispute;
}

export interface AdjudicatedKey {
  key: Key;
  /** The item was found ambiguous, and counts in no score. */
  retired: boolean;
  /** A first-error key lost its only defect. `key` keeps the sealed label until the whole item is ruled on. */
  unlabelled: boolean;
  /** The decisions that make it differ from the sealed key. Empty when the sealed key stands. */
  amendments: Amendment[];
  /** The strongest basis among the amendments. */
  basis?: Basis;
  /** Standing decisions with replacement text, whether or not they amend the key. */
  rewordings: Amendment[];
  replacements: Replacement[];
}

/** A spot check is judged without the evidence, so whatever was decided with it is applied afterwards, and prevails. */
function weight({ basis, dispute }: Amendment): number {
  if (dispute.kind === "spot-check") return 0;
  return basis === "conceded" ? 1 : 2;
}

/** `unresolved` decides nothing, so a concession on the same dispute still counts. */
function decisionOn(dispute: Dispute): Amendment[] {
  const decided = [dispute.decision, dispute.response && concessionOf(dispute.response)];
  const decision = decided.find((one) => one && one.finding.kind !== "unresolved");
  return decision ? [{ dispute, ...decision }] : [];
}

function replaces(later: Amendment, { dispute }: Amendment): boolean {
  const isSameQuestion = later.dispute.step === dispute.step && later.dispute.further === dispute.further;
  return isSameQuestion && (dispute.kind !== "spot-check" || later.basis !== "conceded");
}

/** In the order in which they apply. A ruling replaces every earlier decision on its question. */
export function standingDecisions({ disputes }: Dossier): Amendment[] {
  return disputes
    .flatMap(decisionOn)
    .sort((a, b) => weight(a) - weight(b) || a.seq - b.seq)
    .filter((decision, index, ordered) => !ordered.slice(index + 1).some((later) => replaces(later, decision)));
}

function withDefects(key: ReasoningKey, defects: Defect[]): ReasoningKey {
  return {
    ...key,
    verdict: defects.length > 0 ? "FAULTY" : "VALID",
    defects: defects.toSorted((a, b) => a.step - b.step),
  };
}

/** The smallest repair that an auditor offered for a step. */
function offeredRepair({ audits }: Dossier, step: number): string | undefined {
  return audits
    .flatMap(({ outcome }) => (outcome.status === "judged" && "steps" in outcome.audit ? [outcome.audit] : []))
    .flatMap((audit) => [...audit.steps, ...(audit.certificates ?? [])])
    .find((offer) => offer.step === step && offer.repair)?.repair;
}

function amendReasoning(dossier: Dossier, key: ReasoningKey, { finding, reason, dispute }: Amendment): ReasoningKey {
  const defectAt = (step: number): Defect => ({ step, note: reason, repair: offeredRepair(dossier, step) });
  const { step, further } = dispute;
  if (finding.kind === "valid") {
    if (step === null) return withDefects(key, []);
    const kept = key.defects.filter((defect) => further || defect.step !== step);
    return kept.length === key.defects.length ? key : withDefects(key, kept);
  }
  if (finding.kind !== "faulty") return key;
  if (step !== null && further) return withDefects(key, [...key.defects, { step, note: dispute.objection?.reason }]);
  const named = step === null ? finding.steps : [step];
  // A whole-item finding passes the steps before the first that it names.
  const kept = key.defects.filter((defect) => step !== null || defect.step >= (named[0] ?? 0));
  const added = named
    .filter((faulted) => !kept.some((defect) => defect.step === faulted))
    .filter((faulted) => !key.firstErrorOnly || step !== null || faulted === named[0]);
  return { ...withDefects(key, [...kept, ...added.map(defectAt)]), verdict: "FAULTY" };
}

function amend(dossier: Dossier, key: Key, decision: Amendment): Key {
  if ("verdict" in key) return amendReasoning(dossier, key, decision);
  return decision.finding.kind === "answer" ? { answers: decision.finding.answers } : key;
}

/** What a reasoning key asserts, leaving its notes aside. */
export function assertedBy({ verdict, defects, firstErrorOnly }: ReasoningKey): string {
  return [verdict, ...defects.slice(0, firstErrorOnly ? 1 : undefined).map(({ step }) => step)].join(" ");
}

/** Compares what two keys assert, leaving notes and spellings aside. */
export function sameKey(left: Key, right: Key): boolean {
  if ("answers" in left) return "answers" in right && sameAnswers(left.answers, right.answers);
  return "verdict" in right && assertedBy(left) === assertedBy(right);
}

function leavesStepsUnlabelled({ item }: Dossier, sealed: Key, amended: Key, decisions: Amendment[]): boolean {
  if (!("verdict" in sealed && "verdict" in amended) || !sealed.firstErrorOnly || amended.verdict === "FAULTY")
    return false;
  const stepCount = item.steps?.length ?? 0;
  const isPassedWhole = decisions.some(({ dispute, finding }) => dispute.step === null && finding.kind === "valid");
  return (sealed.defects[0]?.step ?? stepCount) < stepCount && !isPassedWhole;
}

export function adjudicate(dossier: Dossier, sealed: Key): AdjudicatedKey {
  const decisions = standingDecisions(dossier);
  let key = sealed;
  const changes: Amendment[] = [];
  for (const decision of decisions) {
    const amended = amend(dossier, key, decision);
    if (!sameKey(amended, key) || !sameKey(amend(dossier, sealed, decision), sealed)) changes.push(decision);
    key = amended;
  }
  const stands = changes.length === 0 || sameKey(key, sealed);
  const retirements = decisions.filter(({ finding }) => finding.kind === "ambiguous");
  const isInForce = (change: Amendment): boolean =>
    Boolean(change.dispute.further) || sameKey(amend(dossier, key, change), key);
  const inForce = changes.some(isInForce) ? changes.filter(isInForce) : changes;
  const amendments = [...(stands ? [] : inForce), ...retirements];
  const unlabelled = retirements.length === 0 && leavesStepsUnlabelled(dossier, sealed, key, decisions);
  const rewordings = decisions.filter(({ replacements }) => replacements.length > 0);
  return {
    key: stands || unlabelled ? sealed : key,
    retired: retirements.length > 0,
    unlabelled,
    amendments,
    basis: BASES.find((basis) => amendments.some((amendment) => amendment.basis === basis)),
    rewordings,
    replacements: rewordings.flatMap(({ replacements }) => replacements),
  };
}

/** Rulings on an item hold in a later release while its text is the same, and its key is too or is what they made it. */
export function inheritsRulings({ round, item, key }: Dossier, earlier: Dossier): boolean {
  if (earlier.round === round || !key || !earlier.key || !sameJson(item, earlier.item)) return false;
  return sameKey(key, earlier.key) || sameKey(key, adjudicate(earlier, earlier.key).key);
}
