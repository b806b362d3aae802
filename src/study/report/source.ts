import { findReceipts } from "../../ledger/receipt.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { ReportSource } from "../../report/report.js";

export function reportSource(snapshot: Snapshot): ReportSource {
  const timestamps = snapshot
    .entries("timestamp")
    .map(({ seq, receipt }) => ({ seq, covers: findReceipts(receipt)[0]?.seq ?? 0 }));
  return { study: snapshot.study, head: snapshot.receipt, timestamps, dossiers: (round) => snapshot.dossiers(round) };
}
