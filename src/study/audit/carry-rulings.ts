/** At the reveal of a next release, copies the disputes, responses and rulings that still hold. */
import type { Transaction } from "../../ledger/transaction.js";
import { adjudicate, inheritsRulings, sameKey } from "../../protocol/adjudicated-key.js";
import { type Dispute, type Dossier, standingOf } from "../../protocol/dossier.js";
import { barToRuling } from "../../protocol/independence.js";
import type { KeyLine } from "../../protocol/key-file.js";
import { actorNamed } from "../../protocol/roster.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { drawSpotChecks, openDispute, openOwedDisputes } from "../round/filing.js";
import { EarlierItems } from "./earlier-items.js";

const isSpotCheck = ({ kind }: Dispute): boolean => kind === "spot-check";

/** The new round draws its own spot checks. An old one comes along, as a plain dispute, if the key depends on it. */
function bearsOnKey(earlier: Dossier, spotCheck: Dispute): boolean {
  if (!earlier.key || !spotCheck.decision) return false;
  const { amendments, rewordings } = adjudicate(earlier, earlier.key);
  return [...amendments, ...rewordings].some(({ dispute }) => dispute.dispute === spotCheck.dispute);
}

function stillApplies(dispute: Dispute, earlier: Dossier, dossier: Dossier, isLinted: boolean): boolean {
  if (isSpotCheck(dispute)) return bearsOnKey(earlier, dispute);
  const isSameKey = earlier.key && dossier.key && sameKey(earlier.key, dossier.key);
  // A corrected key holds its second defect already, and its open questions were about the old key.
  if (!isSameKey && (dispute.further || (standingOf(dispute) === "open" && !dispute.objection))) return false;
  return dispute.kind !== "lint" || isLinted || standingOf(dispute) !== "open";
}

/** The id of the dispute that takes an earlier one's place, if any does. */
function successorOf(
  transaction: Transaction,
  dispute: Dispute,
  earlier: Dossier,
  dossier: Dossier,
  isLinted: boolean,
): string | undefined {
  const drawn = isSpotCheck(dispute) && dossier.disputes.find(isSpotCheck);
  if (drawn) return drawn.dispute;
  if (!stillApplies(dispute, earlier, dossier, isLinted)) return undefined;
  const { step, lints, objection, further } = dispute;
  const kind = isSpotCheck(dispute) ? (dossier.item.steps ? "verdict" : "answer") : dispute.kind;
  const { round, label } = dossier;
  const carriedFrom = { round: earlier.round, label: earlier.label };
  return openDispute(transaction, { round, label, kind, step, lints, objection, further, carriedFrom }).dispute;
}

function carryItem(transaction: Transaction, earlier: Dossier, dossier: Dossier, isLinted: boolean): void {
  const { study } = transaction;
  const { round, label } = dossier;
  const carriedFrom = { round: earlier.round, label: earlier.label };
  const copies = earlier.disputes.flatMap((old) => {
    const dispute = successorOf(transaction, old, earlier, dossier, isLinted);
    const said = dispute === undefined ? [] : [...(old.response ? [old.response] : []), ...old.rulings];
    const order = (seq: number): number => (isSpotCheck(old) ? 0 : seq);
    return said.map((entry) => ({
      ...entry,
      seq: order(entry.seq),
      round,
      label,
      dispute: dispute as string,
      carriedFrom,
    }));
  });
  // A later ruling replaces an earlier one, so they keep their order, after those of a spot check.
  for (const { seq, time, prev, reply, ...copy } of copies.sort((a, b) => a.seq - b.seq)) {
    if (copy.type === "response") transaction.append(copy);
    else if (!barToRuling(study, roundNamed(study, round), actorNamed(study, copy.actor))) transaction.append(copy);
  }
  openOwedDisputes(transaction, dossier);
}

/** Call it once the keys are recorded, before any dispute opens. `linted` holds the labels whose key fails a lint. */
export function carryRulings(transaction: Transaction, round: string, lines: KeyLine[], linted: Set<number>): void {
  const { supersedes } = roundNamed(transaction.study, round).seal;
  if (!supersedes) return;
  drawSpotChecks(transaction, round);
  const items = new EarlierItems(transaction, supersedes);
  for (const { label, origin } of lines) {
    const dossier = dossierAt(transaction, { round, label });
    const earlier = items.named(dossier.item, origin.id);
    if (earlier?.disputes[0] && inheritsRulings(dossier, earlier))
      carryItem(transaction, earlier, dossier, linted.has(label));
  }
}
