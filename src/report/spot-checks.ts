/** Reads a round's spot checks as a sample. It needs only the items that were drawn. */
import { adjudicate } from "../protocol/adjudicated-key.js";
import type { Dispute, Dossier } from "../protocol/dossier.js";
import type { Round } from "../protocol/state.js";
import type { CheckedRound, SpotCheck } from "../stats/error-count.js";

function isAmendedBy(dossier: Dossier, disputes: Dispute[]): boolean {
  return dossier.key !== undefined && adjudicate({ ...dossier, disputes }, dossier.key).amendments.length > 0;
}

/** Whether disputes would have amended the item had it never been drawn, as far as the ledger can tell. */
function disputedError(round: Round, dossier: Dossier, check: Dispute): SpotCheck["disputed"] {
  const checkedAt = check.decision?.seq ?? Number.POSITIVE_INFINITY;
  const others = dossier.disputes.filter((dispute) => dispute !== check);
  const decidedFirst = others.filter(({ decision }) => decision && decision.seq < checkedAt);
  if (isAmendedBy(dossier, decidedFirst)) return "apart";
  // An objection that follows the check belongs to it. A dispute that was open anyway may have been picked for it.
  const raisedApart = others.filter(({ objection, seq }) => !objection || seq < checkedAt);
  if (!isAmendedBy(dossier, raisedApart)) return undefined;
  return round.disputes.open > 0 ? "because" : "apart";
}

export interface DrawnItem extends SpotCheck {
  seq: number;
}

export function drawnItem(round: Round, dossier: Dossier): DrawnItem | undefined {
  const check = dossier.disputes.find(({ kind }) => kind === "spot-check");
  if (!check) return undefined;
  const { seq, decision } = check;
  if (isAmendedBy(dossier, dossier.disputes))
    return { seq, result: decision ? "wrong" : "open", disputed: disputedError(round, dossier, check) };
  if (!decision) return { seq, result: "open" };
  return { seq, result: decision.finding.kind === "unresolved" ? "unresolved" : "right" };
}

export function checkedRound({ seal, amended }: Round, drawn: DrawnItem[]): CheckedRound {
  const foundOnlyByChecks = drawn.filter(({ result, disputed }) => result === "wrong" && !disputed).length;
  return {
    items: seal.items,
    disputedErrors: amended.confirmed + amended.conceded - foundOnlyByChecks,
    checks: drawn.toSorted((a, b) => a.seq - b.seq),
  };
}
