import type { Snapshot } from "../../ledger/snapshot.js";
import type { DisputeRow } from "../../ledger/tables.js";
import { disputeIn } from "../../protocol/dossier.js";
import type { DisputeKind } from "../../protocol/entries.js";
import type { Basis, Finding } from "../../protocol/ruling.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { type DisputeView, visibleTo } from "../../protocol/views.js";
import { readStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { rankedDisputes } from "./queue.js";

/** A dispute as its facilitator sees it, with names. */
export interface DisputeReport
  extends Pick<DisputeView, "question" | "standing" | "arguments" | "certificates" | "lints"> {
  id: string;
  round: string;
  /** The source id. */
  item: string;
  label: number;
  file: string | null;
  row: number | null;
  step: number | null;
  kind: DisputeKind;
  /** It asks about a second defect in a step that is faulted already. */
  further: boolean;
  /** A conceded dispute is decided, and can still be ruled on. */
  status: "open" | "decided";
  raisedBy: string[];
  finding: Finding | null;
  basis: Basis | null;
  reason: string | null;
  response: { by: string; stance: "accept" | "contest"; reason: string | null } | null;
  rulings: { by: string; finding: Finding; reason: string; basis: Basis; time: string; carried: boolean }[];
  /** The item's text. It comes only with a single dispute. */
  text?: DisputeView["item"];
}

export function describeDispute(snapshot: Snapshot, row: DisputeRow, withText = false): DisputeReport {
  const { id, round, label, item, step, kind, evidence } = row;
  const dossier = dossierAt(snapshot, row);
  const view = visibleTo(snapshot, { role: "facilitator" }, { round, label, dispute: id });
  const { decision, response, rulings, further } = disputeIn(dossier, id);
  const sources = roundNamed(snapshot.study, round).reveal?.sources;
  return {
    id,
    round,
    item,
    step,
    kind,
    further: further !== undefined,
    status: decision ? "decided" : "open",
    standing: view.standing,
    label,
    file: sources?.[dossier.origin?.source ?? 0]?.name ?? null,
    row: dossier.origin?.row ?? null,
    question: view.question,
    raisedBy: [...new Set(evidence.sides.flat())],
    arguments: view.arguments,
    certificates: view.certificates,
    lints: view.lints,
    finding: decision?.finding ?? null,
    basis: decision?.basis ?? null,
    reason: decision?.reason ?? null,
    response: response
      ? { by: response.actor, stance: response.accepts ? "accept" : "contest", reason: response.reason ?? null }
      : null,
    rulings: rulings.map(({ actor, finding, reason, basis, time, carriedFrom }) => ({
      by: actor,
      finding,
      reason,
      basis,
      time,
      carried: Boolean(carriedFrom),
    })),
    ...(withText && { text: view.item }),
  };
}

export interface DisputesOptions extends StudyOptions {
  /** A round, or one dispute to show in full. */
  round?: string;
  /** Only those that are still open. */
  open?: boolean;
  /** At most this many disputes, and this many spot checks. */
  limit?: number;
}

export function listDisputes(snapshot: Snapshot, { round, open, limit }: DisputesOptions): DisputeReport[] {
  if (round && /^d\d+$/.test(round) && !snapshot.study.rounds.some(({ id }) => id === round)) {
    return [describeDispute(snapshot, snapshot.dispute(round), true)];
  }
  const rows = rankedDisputes(snapshot, round).filter(({ standing }) => !open || standing === "open");
  return [false, true]
    .flatMap((isSpotCheck) => rows.filter(({ kind }) => (kind === "spot-check") === isSpotCheck).slice(0, limit))
    .map((row) => describeDispute(snapshot, row));
}

/** Strongest evidence first, then the spot checks in the order drawn. */
export function disputes(options: DisputesOptions = {}): Promise<DisputeReport[]> {
  return readStudy(options, (snapshot) => listDisputes(snapshot, options));
}
