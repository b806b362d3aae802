import type { Transaction } from "../../ledger/transaction.js";
import { adjudicate } from "../../protocol/adjudicated-key.js";
import { keyFinding } from "../../protocol/disputes.js";
import { type Dossier, disputeIn } from "../../protocol/dossier.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { nextDisputeId } from "../../protocol/rules/adjudicating.js";
import type { Finding } from "../../protocol/ruling.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { writeStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { openDispute } from "../round/filing.js";
import { join } from "../round/joining.js";
import { readFinding, type StatedFinding } from "./findings.js";
import { type Adjudicated, adjudicated, checkReason } from "./rule.js";

/** Name a `dispute` to reopen, or a `round` and an item. With no finding, the objection claims the opposite of the key. */
export interface ObjectOptions extends StudyOptions, Omit<StatedFinding, "steps"> {
  dispute?: string;
  round?: string;
  /** The source id, as `disputes` shows it. */
  item?: string;
  /** The item's number in its packets, in place of its source id. */
  label?: number;
  step?: number;
  by: string;
  reason: string;
}

function locateItem(transaction: Transaction, { round = "", item, label }: ObjectOptions): Dossier {
  if (!roundNamed(transaction.study, round).reveal) {
    const nextStep = `Reveal it first: corrigenda reveal ${round}`;
    throw new CorrigendaError(
      "NOT_REVEALED",
      `The key of round ${round} is not revealed, so there is nothing to object to.`,
      nextStep,
    );
  }
  const labels = label === undefined ? transaction.labelsOf(round, item ?? "") : [label];
  if (labels[0] !== undefined && labels.length === 1) return dossierAt(transaction, { round, label: labels[0] });
  const found =
    labels.length > 1
      ? `several items with the id ${item}, labelled ${labels.join(", ")}`
      : `no item with the id ${item}`;
  throw new CorrigendaError(
    "UNKNOWN_ITEM",
    `Round ${round} has ${found}.`,
    "Give the item's id in its source file, or its number in the packet with --label.",
  );
}

/** An answer has no opposite, so an objection that offers none only asks the question. */
function opposite(finding: Finding): Finding {
  if (finding.kind === "valid") return { kind: "faulty", steps: [] };
  return { kind: finding.kind === "faulty" ? "valid" : "unresolved" };
}

function recordObjection(transaction: Transaction, options: ObjectOptions): string {
  if (transaction.study.rounds.some(({ id }) => id === options.dispute)) {
    const nextStep = `Name it: corrigenda object ${options.dispute} ITEM --step N`;
    throw new CorrigendaError("USAGE", `The objection names round ${options.dispute} and no item.`, nextStep);
  }
  const row = options.dispute === undefined ? undefined : transaction.dispute(options.dispute);
  const dossier = row ? dossierAt(transaction, row) : locateItem(transaction, options);
  const reopened = row && disputeIn(dossier, row.id);
  const step = options.step ?? reopened?.step ?? null;
  const standing = dossier.key
    ? keyFinding(adjudicate(dossier, dossier.key).key, step)
    : ({ kind: "unresolved" } as const);
  const stated = options.finding || options.answers?.length ? readFinding(dossier, step, options) : undefined;
  const wasDecided = dossier.disputes.some((dispute) => dispute.step === step && dispute.decision && !dispute.further);
  // A fresh objection to a step that the key faults already is about a second defect, unless it says otherwise.
  const isFaulted = step !== null && standing.kind === "faulty";
  const isSecond = isFaulted && (stated ? stated.kind === "faulty" : !wasDecided);
  const further = reopened?.step === step ? reopened.further : isSecond ? nextDisputeId(transaction) : undefined;
  const claim = stated ?? opposite(further ? (reopened?.decision?.finding ?? { kind: "valid" }) : standing);
  const objection = { actor: join(transaction, options.by).name, reason: checkReason(options.reason), claim };
  const { round, label } = dossier;
  return openDispute(transaction, { round, label, kind: "objection", step, objection, further }).dispute;
}

/** Raises a question by hand, or reopens a decided one. Earlier rulings stay on record, and stand until replaced. */
export function object(options: ObjectOptions): Promise<Adjudicated> {
  return writeStudy(options, (transaction) => adjudicated(transaction, () => recordObjection(transaction, options)));
}
