/** Checks and rebuilds the indexes, which hold nothing that the lines do not. */
import { sameJson } from "../protocol/canonical.js";
import type { Entry } from "../protocol/entries.js";
import { BrokenLedger } from "./chain.js";
import type { Database } from "./database.js";
import { Replay } from "./replay.js";
import { faultOfHead } from "./signed-head.js";
import { entryRows, type Snapshot, storedReceipt } from "./snapshot.js";
import { columnsOf, disputeNumber, disputeRowsOf, type EntryRow, INDEX_TABLES, indexDisputes } from "./tables.js";

export function isIndexedRightly({ seq, type, round, label }: EntryRow, entry: Entry): boolean {
  const columns = columnsOf(entry);
  return seq === entry.seq && type === columns[0] && round === columns[1] && label === columns[2];
}

export function summariesMatch(snapshot: Snapshot, replay: Replay): boolean {
  const rows = replay.study.rounds
    .flatMap(({ id }) => replay.dossiers(id).flatMap(disputeRowsOf))
    .sort((a, b) => disputeNumber(a.id) - disputeNumber(b.id));
  return sameJson(snapshot.study, replay.study) && JSON.stringify(snapshot.disputes()) === JSON.stringify(rows);
}

/** Call inside a write transaction. */
export function rebuildIndexes(database: Database): void {
  const replay = new Replay();
  for (const row of entryRows(database)) {
    const entry = replay.follow(row.line);
    if (isIndexedRightly(row, entry)) continue;
    database.run("UPDATE entries SET type = ?, round = ?, label = ? WHERE seq = ?", ...columnsOf(entry), row.seq);
  }
  const fault = faultOfHead(replay, storedReceipt(database));
  if (fault) throw new BrokenLedger(fault.seq ?? replay.head.seq, fault.text);
  database.exec(`${INDEX_TABLES} REINDEX;`);
  for (const { id } of replay.study.rounds) for (const dossier of replay.dossiers(id)) indexDisputes(database, dossier);
  database.run("UPDATE summary SET study = ?", JSON.stringify(replay.study));
}
