/** Replays a study or a bundle from its lines, trusting none of its indexes. */

import type { Entry } from "../protocol/entries.js";
import { CorrigendaError } from "../protocol/errors.js";
import { bundleLines, bundleReceipt, isBundle } from "./bundle.js";
import { BrokenLedger } from "./chain.js";
import type { Database } from "./database.js";
import { explainFault } from "./faults.js";
import { isIndexedRightly, summariesMatch } from "./indexes.js";
import { findReceipts } from "./receipt.js";
import { Replay } from "./replay.js";
import { entryRows, Snapshot, storedReceipt } from "./snapshot.js";
import { noStudy, openDatabase } from "./store.js";
import { INDEX_VERSION } from "./tables.js";
import { Vault } from "./vault.js";

export interface Inspection {
  kind: "study" | "bundle";
  /** Holds every entry before the first fault. */
  replay: Replay;
  fault?: BrokenLedger;
  /** The stored receipt, not yet checked. */
  receipt: string;
  /** Undefined where there are none to check. */
  indexesMatch?: boolean;
}

type Observer = (entry: Entry) => void;

function summariesAreSound(database: Database, folder: string, replay: Replay): boolean {
  try {
    const isWhole = database.get<{ integrity_check: string }>("PRAGMA integrity_check(1)")?.integrity_check === "ok";
    return isWhole && summariesMatch(new Snapshot(database, new Vault(folder)), replay);
  } catch {
    return false;
  }
}

function inspectDatabase(database: Database, folder: string, inspection: Inspection, observe: Observer): void {
  database.run("BEGIN");
  inspection.receipt = storedReceipt(database);
  let areRowsRight = true;
  for (const row of entryRows(database)) {
    const entry = inspection.replay.follow(row.line);
    areRowsRight &&= isIndexedRightly(row, entry);
    observe(entry);
  }
  // Indexes of another version are rebuilt before they are ever used.
  if (database.indexVersion === INDEX_VERSION)
    inspection.indexesMatch = areRowsRight && summariesAreSound(database, folder, inspection.replay);
}

/** `onEntry` is also told how many entries the stored receipt promises. */
export function inspect(folder: string, onEntry: (entry: Entry, promised: number) => void): Inspection {
  let promised: number | undefined;
  const observe: Observer = (entry) => {
    promised ??= findReceipts(inspection.receipt)[0]?.seq ?? 0;
    onEntry(entry, promised);
  };
  const inspection: Inspection = { kind: "study", replay: new Replay(), receipt: "" };
  let database: Database | undefined;
  try {
    database = openDatabase(folder);
    if (database) inspectDatabase(database, folder, inspection, observe);
    else if (isBundle(folder)) {
      Object.assign(inspection, { kind: "bundle", receipt: bundleReceipt(folder) });
      for (const line of bundleLines(folder)) observe(inspection.replay.follow(line));
    } else throw noStudy(folder);
    if (inspection.replay.head.seq === 0) throw new BrokenLedger(1, "Entry 1 is missing: the ledger is empty.");
    return inspection;
  } catch (error) {
    if (error instanceof BrokenLedger) return { ...inspection, fault: error };
    const explained = explainFault(error, folder);
    if (!(explained instanceof CorrigendaError && explained.kind === "failed")) throw explained;
    const { seq } = inspection.replay.head;
    return { ...inspection, fault: new BrokenLedger(seq + 1, `Entry ${seq + 1} cannot be read. ${explained.message}`) };
  } finally {
    database?.close();
  }
}
