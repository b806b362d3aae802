/**
 * `entries.line` and `head.receipt` are the record. Everything else is an index: it is written in the same
 * transaction, checked by `verify`, and rebuilt from the lines when its version changes.
 */
import { type Dossier, type Standing, standingOf } from "../protocol/dossier.js";
import type { DisputeKind, Entry } from "../protocol/entries.js";
import { type Evidence, evidenceOf } from "../protocol/evidence.js";
import type { Database } from "./database.js";

export const INDEX_VERSION = 3;

export const RECORD_TABLES = `
  CREATE TABLE entries (seq INTEGER PRIMARY KEY, type TEXT, round TEXT, label INTEGER, line TEXT NOT NULL);
  CREATE TABLE head (receipt TEXT NOT NULL);
  INSERT INTO head VALUES ('');`;

export const IS_SPOT_CHECK = "row ->> 'kind' = 'spot-check'";

export const INDEX_TABLES = `
  CREATE INDEX IF NOT EXISTS entries_of_item ON entries (round, label) WHERE label IS NOT NULL;
  CREATE INDEX IF NOT EXISTS entries_of_type ON entries (type, round) WHERE label IS NULL;
  DROP TABLE IF EXISTS summary;
  DROP TABLE IF EXISTS disputes;
  CREATE TABLE summary (study TEXT NOT NULL);
  INSERT INTO summary VALUES ('');
  CREATE TABLE disputes (number INTEGER PRIMARY KEY, round TEXT NOT NULL, row TEXT NOT NULL);
  CREATE INDEX disputes_drawn ON disputes (round) WHERE ${IS_SPOT_CHECK};
  PRAGMA user_version = ${INDEX_VERSION};`;

export interface EntryRow {
  seq: number;
  type: string;
  round: string | null;
  label: number | null;
  line: string;
}

export function columnsOf(entry: Entry): [type: string, round: string | null, label: number | null] {
  return [entry.type, "round" in entry ? entry.round : null, "label" in entry ? entry.label : null];
}

/** Enough to list and rank a dispute without reading its item. */
export interface DisputeRow {
  id: string;
  round: string;
  label: number;
  /** The source id. */
  item: string;
  step: number | null;
  kind: DisputeKind;
  standing: Standing;
  /** The author has accepted or contested. */
  responded: boolean;
  ruledBy: string[];
  evidence: Evidence;
}

export function disputeRowsOf(dossier: Dossier): DisputeRow[] {
  return dossier.disputes.map((dispute) => ({
    id: dispute.dispute,
    round: dossier.round,
    label: dossier.label,
    item: dossier.origin?.id ?? "",
    step: dispute.step,
    kind: dispute.kind,
    standing: standingOf(dispute),
    responded: dispute.response !== undefined,
    ruledBy: dispute.rulings.map(({ actor }) => actor),
    evidence: evidenceOf(dossier, dispute),
  }));
}

export const disputeNumber = (id: string): number => Number(/^d?(\d+)$/i.exec(id.trim())?.[1] ?? 0);

export function indexDisputes(database: Database, dossier: Dossier): void {
  for (const row of disputeRowsOf(dossier)) {
    database.run("REPLACE INTO disputes VALUES (?, ?, ?)", disputeNumber(row.id), row.round, JSON.stringify(row));
  }
}
