/** What the pass over the items learns about one round's key. */
import type { Dispute } from "../protocol/dossier.js";
import type { Basis } from "../protocol/ruling.js";
import type { Round } from "../protocol/state.js";
import type { CheckedRound } from "../stats/error-count.js";
import type { RevealedItem } from "./revealed-item.js";
import { checkedRound, type DrawnItem, drawnItem } from "./spot-checks.js";

export class RoundTally {
  /** By record where the round has a companion, so that the two can be joined. */
  readonly amended = new Map<string, { basis: Basis; retired: boolean }>();
  readonly records: string[] = [];
  /** Decided disputes and spot checks. */
  readonly decisions: Record<Basis, number> = { independent: 0, related: 0, conceded: 0 };
  unresolved = 0;
  allKeyedValid = true;
  /** Items that an independent adjudicator has judged afresh, as a whole. */
  judgedAfresh = 0;
  lastAudit: string | null = null;
  lastDecision: string | null = null;
  private readonly drawn: DrawnItem[] = [];

  constructor(readonly round: Round) {}

  addItem(item: RevealedItem): void {
    const { dossier, record, adjudicated } = item;
    this.allKeyedValid &&= "verdict" in item.sealed && item.sealed.verdict === "VALID";
    if (record !== undefined) this.records.push(record);
    for (const { time } of dossier.audits) if (time > (this.lastAudit ?? "")) this.lastAudit = time;
    for (const dispute of dossier.disputes) this.addDispute(dispute);
    const drawn = drawnItem(this.round, dossier);
    if (drawn) this.drawn.push(drawn);
    const { basis, retired } = adjudicated;
    if (basis) this.amended.set(record ?? `${dossier.round} ${dossier.label}`, { basis, retired });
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
    return checkedRound(this.round, this.drawn);
  }
}
