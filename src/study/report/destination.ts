/** The file that `report --out` names. */
import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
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
  throw new CorrigendaError("UNKNOWN_FORMAT", `The name ${out} does not say what to write.`, nextStep);
}

const JSON_OPENING = /^\{\s*"finding":/;

/** A slip of the hand must not put a report in the place of a data set or a ledger. */
export function checkReplaceable(out: string): void {
  const stats = statSync(out, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  const text = stats.isFile() ? readFileSync(out, "latin1") : "";
  if (text.includes(COLOPHON_OPENING) || JSON_OPENING.test(text)) return;
  const message = `${out} exists already, and it is not an earlier report.`;
  throw new CorrigendaError("WOULD_OVERWRITE", message, "Give --out another path.");
}
