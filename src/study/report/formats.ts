/** The kinds of file that a report is written as. */
import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { type OutputKind, startOf } from "../../ledger/destination.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { COLOPHON_OPENING } from "../../report/write-up.js";

export type ReportFormat = "html" | "markdown" | "json";

const EXTENSIONS: Record<string, ReportFormat> = {
  ".html": "html",
  ".htm": "html",
  ".md": "markdown",
  ".markdown": "markdown",
  ".json": "json",
};

export function formatOf(out: string): ReportFormat {
  const format = EXTENSIONS[extname(out).toLowerCase()];
  if (format) return format;
  const nextStep = "End its name in .html, .md or .json, or give --format html, markdown or json.";
  throw new CorrigendaError("BAD_OUTPUT", `The name ${out} does not say what to write.`, nextStep);
}

const JSON_OPENING = /^\{\s*"finding":/;

/** Far larger than any report, so that a data set is never read whole to find out that it is none. */
const LARGEST_REPORT_BYTES = 2 ** 28;

export const REPORT_FILE: OutputKind = {
  earlier: "an earlier report",
  isEarlier: (path) =>
    JSON_OPENING.test(startOf(path)) ||
    (statSync(path).size < LARGEST_REPORT_BYTES && readFileSync(path).includes(COLOPHON_OPENING)),
};
