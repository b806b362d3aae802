import type { Ledger } from "../../ledger/ledger.js";
import type { Report } from "../../report/model.js";
import { buildReport } from "../../report/report.js";
import { withLedger } from "../context.js";
import type { StudyOptions } from "../options.js";
import { reportSource } from "./source.js";

export function publishReport(ledger: Ledger): Report {
  return ledger.read((snapshot) => buildReport(reportSource(snapshot)));
}

/** What the study shows, and what it does not. */
export function report(options: StudyOptions = {}): Promise<Report> {
  return withLedger(options, publishReport);
}
