/** What the pass over the items learns about one round's key. */
import { adjudicate } from "../protocol/adjudicated-key.js";
import type { Dispute } from "../protocol/dossier.js";
import type { Basis } from "../protocol/ruling.js";
import type { Round } from "../protocol/state.js";
import type { CheckedRound, SpotCheck } from "../stats/error-count.js";
import type { RevealedItem } from "./revealed-item.js";

/** Whether disputes would have amended the item had it never been drawn, as far as the ledger can tell. */
function disputedError({ round, dossier, sealed }: RevealedItem, check: Dispute): SpotCheck["disputed"] {
  const checkedAt = check.decision?.seq ?? Number.POSITIVE_INFINITY;
  const amends = (keep: (dispute: Dispute) => boolean): boolean => {
    const disputes = dossier.disputes.filter((dispute) => dispute !== check && keep(dispute));
    return adjudicate({ ...dossier, disputes }, sealed).amendments.length > 0;
  };
  if (amends(({ decision }) => decision !== undefined && decision.seq < checkedAt)) return "apart";
  // An objection that follows the check belongs to it. A dispute that was open anyway may have been picked for it.
  if (!amends(({ objection, seq }) => !objection || seq < checkedAt)) return undefined;
  return round.disputes.open > 0 ? "because" : "apart";
}

function spotCheckOf(item: RevealedItem, check: Dispute): SpotCheck {
  const finding = check.decision?.finding.kind;
  if (!item.adjudicated.basis) return { result: finding === "unresolved" ? finding : finding ? "right" : "open" };
  return { result: finding ? "wrong" : "open", disputed: disputedError(item, check) };
}

export class RoundTally {
  /** By record where the round has a companion, so that the two can be joined. */
  readonly amended = new Map<string, { basis: Basis; retired: boolean }>();
  readonly records: string[] = [];
  /** Decided disputes and spot checks. */
  readonly decisions: Record<Basis, number> = { independent: 0, related: 0, conceded: 0 };
  unresolved = 0;
  /** Items that an independent adjudicator has judged afresh, as a whole. */
  judgedAfresh = 0;
  lastAudit: string | null = null;
  lastDecision: string | null = null;
  private disputedErrors = 0;
  private readonly checks: (SpotCheck & { seq: number })[] = [];

  constructor(readonly round: Round) {}

  addItem(item: RevealedItem): void {
    const { dossier, record, adjudicated } = item;
    if (record !== undefined) this.records.push(record);
    for (const { time } of dossier.audits) if (time > (this.lastAudit ?? "")) this.lastAudit = time;
    for (const dispute of dossier.disputes) this.addDispute(dispute);
    const drawn = dossier.disputes.find(({ kind }) => kind === "spot-check");
    const check = drawn && { ...spotCheckOf(item, drawn), seq: drawn.seq };
    if (check) this.checks.push(check);
    const { basis, retired } = adjudicated;
    if (!basis) return;
    this.amended.set(record ?? `${dossier.round} ${dossier.label}`, { basis, retired });
    if (!check || check.disputed) this.disputedErrors += 1;
  }

  private addDispute({ kind, decision, rulings, response }: Dispute): void {
    if (!decision) return;
    this.decisions[decision.basis] += 1;
    const time = (rulings.at(-1) ?? response)?.time ?? "";
    if (time > (this.lastDecision ?? "")) this.lastDecision = time;
    const isUnresolved = decision.finding.kind === "unresolved";
    if (kind !== "spot-check") this.unresolved += Number(isUnresolved);
    else if (!isUnresolved && decision.basis === "independent") this.judgedAfresh += 1;
  }

  checked(): CheckedRound {
    const checks = this.checks.sort((a, b) => a.seq - b.seq);
    return { items: this.round.seal.items, disputedErrors: this.disputedErrors, checks };
  }
}
