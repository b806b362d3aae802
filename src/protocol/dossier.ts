/** Everything that the ledger says about one item, folded from that item's entries alone. */
import type { EntryOf, ItemEntry } from "./entries.js";
import { CorrigendaError } from "./errors.js";
import { type Decision, decide } from "./ruling.js";
import type { Item, Key, Origin } from "./task.js";

export type FiledAudit = EntryOf<"audit">;

export interface Dispute extends EntryOf<"dispute"> {
  response?: EntryOf<"response">;
  rulings: EntryOf<"ruling">[];
  /** The panel's decision, or else the author's concession. */
  decision?: Decision;
}

export interface Dossier {
  round: string;
  label: number;
  item: Item;
  /** For a primed mirror, the item that auditors are shown first. */
  original?: EntryOf<"item">["original"];
  /** One for each auditor and repeat, with its follow-ups merged in. */
  audits: FiledAudit[];
  /** The sealed key and where the item came from. Both are absent until reveal. */
  key?: Key;
  origin?: Origin;
  disputes: Dispute[];
}

/** A conceded dispute has amended the key, and can still be ruled on. */
export type Standing = "open" | "conceded" | "ruled";

export function standingOf({ decision }: Dispute): Standing {
  if (!decision) return "open";
  return decision.basis === "conceded" ? "conceded" : "ruled";
}

export function auditBy(dossier: Dossier, actor: string, repeat: number): FiledAudit | undefined {
  return dossier.audits.find((audit) => audit.actor === actor && audit.repeat === repeat);
}

export function unknownDispute(id: string): CorrigendaError {
  return new CorrigendaError("UNKNOWN_DISPUTE", `There is no dispute ${id}.`, "List them: corrigenda disputes");
}

export function disputeIn(dossier: Dossier, id: string): Dispute {
  const dispute = dossier.disputes.find((candidate) => candidate.dispute === id);
  if (!dispute) throw unknownDispute(id);
  return dispute;
}

export function openDossier({ round, label, item, original }: EntryOf<"item">): Dossier {
  return { round, label, item, original, audits: [], disputes: [] };
}

function withFollowUp(filed: FiledAudit, followUp: EntryOf<"follow-up">): FiledAudit {
  const { outcome } = filed;
  if (outcome.status !== "judged" || !("steps" in outcome.audit)) return filed;
  const steps = [...outcome.audit.steps, ...followUp.steps].sort((a, b) => a.step - b.step);
  return { ...filed, outcome: { status: "judged", audit: { ...outcome.audit, steps } } };
}

export function concessionOf({ seq, actor, accepts, reason }: EntryOf<"response">): Decision | undefined {
  if (!accepts) return undefined;
  return {
    seq,
    finding: accepts,
    basis: "conceded",
    reason: reason ?? "The author accepted.",
    by: [actor],
    replacements: [],
  };
}

export function addToDossier(dossier: Dossier, entry: ItemEntry): void {
  switch (entry.type) {
    case "audit":
    case "follow-up": {
      const earlier = auditBy(dossier, entry.actor, entry.repeat);
      const filed = entry.type === "audit" ? entry : earlier && withFollowUp(earlier, entry);
      if (filed) dossier.audits[earlier ? dossier.audits.indexOf(earlier) : dossier.audits.length] = filed;
      return;
    }
    case "key":
      dossier.key = entry.key;
      dossier.origin = entry.origin;
      return;
    case "dispute":
      dossier.disputes.push({ rulings: [], ...entry });
      return;
    case "response":
    case "ruling": {
      const dispute = disputeIn(dossier, entry.dispute);
      if (entry.type === "ruling") dispute.rulings.push(entry);
      else dispute.response = entry;
      dispute.decision = decide(dispute.rulings) ?? (dispute.response && concessionOf(dispute.response));
    }
  }
}
