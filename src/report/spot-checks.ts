/** Reads a round's spot checks as a sample. It needs only the items that were drawn. */
import { adjudicate } from "../protocol/adjudicated-key.js";
import type { Dispute, Dossier } from "../protocol/dossier.js";
import type { Round } from "../protocol/state.js";
import type { CheckedRound, SpotCheck } from "../stats/error-count.js";

const isCarried = ({ rulings }: Dispute): boolean => rulings.some(({ carriedFrom }) => carriedFrom);

function isAmendedBy(dossier: Dossier, disputes: Dispute[]): boolean {
  return dossier.key !== undefined && adjudicate({ ...dossier, disputes }, dossier.key).amendments.length > 0;
}

/** Whether disputes would have amended the item had it never been drawn, as far as the ledger can tell. */
function disputedError(round: Round, dossier: Dossier, check: Dispute): SpotCheck["disputed"] {
  const checkedAt = check.decision?.seq ?? Number.POSITIVE_INFINITY;
  const others = dossier.disputes.filter((dispute) => dispute !== check);
  const decidedFirst = others.filter(({ decision }) => decision && decision.seq < checkedAt);
  // A ruling from an earlier release comes along whether or not its item is drawn again.
  if (isAmendedBy(dossier, isCarried(check) ? [...decidedFirst, check] : decidedFirst)) return "apart";
  // An objection that follows the check belongs to it. A dispute that was open anyway may have been picked for it.
  const raisedApart = others.filter(({ objection, seq }) => !objection || seq < checkedAt);
  if (!isAmendedBy(dossier, raisedApart)) return undefined;
  return round.disputes.open > 0 ? "because" : "apart";
}

export interface DrawnItem extends SpotCheck {
  seq: number;
  carried: boolean;
}

export function drawnItem(round: Round, dossier: Dossier): DrawnItem | undefined {
  const check = dossier.disputes.find(({ kind }) => kind === "spot-check");
  if (!check) return undefined;
  const { seq, decision } = check;
  const drawn = { seq, carried: isCarried(check) };
  if (isAmendedBy(dossier, dossier.disputes))
    return { ...drawn, result: decision ? "wrong" : "open", disputed: disputedError(round, dossier, check) };
  if (!decision) return { ...drawn, result: "open" };
  return { ...drawn, result: decision.finding.kind === "unresolved" ? "unresolved" : "right" };
}

/** A carried ruling far down the order does not mean that the checks before it were passed over, so it waits for them. */
function inTurn(checks: DrawnItem[]): SpotCheck[] {
  const reached = checks.findLastIndex(({ result, carried }) => result !== "open" && !carried);
  const next = checks.findIndex(({ result }, index) => index > reached && result === "open");
  return checks.map((check, index) => (next >= 0 && index > next ? { ...check, result: "open" } : check));
}

export function checkedRound({ seal, amended }: Round, drawn: DrawnItem[]): CheckedRound {
  const checks = inTurn(drawn.toSorted((a, b) => a.seq - b.seq));
  const foundOnlyByChecks = checks.filter(({ result, disputed }) => result === "wrong" && !disputed).length;
  return { items: seal.items, disputedErrors: amended.confirmed + amended.conceded - foundOnlyByChecks, checks };
}
