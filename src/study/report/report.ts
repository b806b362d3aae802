import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkDestination, writeOutput } from "../../ledger/destination.js";
import { writeDurably } from "../../ledger/durable-file.js";
import type { Ledger } from "../../ledger/ledger.js";
import { reportMarkdown } from "../../report/markdown.js";
import type { Report } from "../../report/model.js";
import { withLedger } from "../context.js";
import { DEFAULT_STUDY, type StudyOptions } from "../options.js";
import { formatOf, REPORT_FILE, type ReportFormat } from "./formats.js";
import { type PageData, pageData, pageHtml } from "./page.js";

export const pagePath = (folder = DEFAULT_STUDY): string => join(folder, "report.html");

function writeIfChanged(path: string, text: string): void {
  const bytes = Buffer.from(text);
  const isSame = existsSync(path) && statSync(path).size === bytes.length && readFileSync(path).equals(bytes);
  if (!isSame) writeDurably(path, bytes);
}

/** Brings the study's report.html up to date. */
export function publishReport(ledger: Ledger): Report {
  const data = ledger.read(pageData);
  writeIfChanged(pagePath(ledger.folder), pageHtml(data));
  return data.report;
}

export const RENDERERS = {
  html: pageHtml,
  markdown: ({ report }: PageData): string => reportMarkdown(report),
  json: ({ report }: PageData): string => `${JSON.stringify(report, null, 2)}\n`,
};

export interface ReportOptions extends StudyOptions {
  /** A file to write the report to, besides the study's report.html. */
  out?: string;
  /** Default: by the extension of `out`. */
  format?: ReportFormat;
}

async function currentPage(options: StudyOptions): Promise<PageData> {
  return withLedger(options, (ledger) => {
    const data = ledger.read(pageData);
    const html = pageHtml(data);
    try {
      writeIfChanged(pagePath(ledger.folder), html);
    } catch (error) {
      // A study that cannot be written to can still be read.
      options.onNotice?.(`${pagePath(ledger.folder)} is not up to date: ${(error as Error).message}`);
    }
    return data;
  });
}

/** What the study shows, and what it does not. It also brings the study's report.html up to date. */
export async function report({ out, format, ...options }: ReportOptions = {}): Promise<Report> {
  const render = out === undefined ? undefined : RENDERERS[format ?? formatOf(out)];
  const { study = DEFAULT_STUDY } = options;
  if (out !== undefined && resolve(out) !== resolve(pagePath(study))) checkDestination(out, REPORT_FILE, study);
  const data = await currentPage(options);
  if (out !== undefined && render) writeOutput(out, render(data));
  return data.report;
}

/** The report as the text of a file. */
export async function renderedReport(format: ReportFormat, options: StudyOptions = {}): Promise<string> {
  return RENDERERS[format](await currentPage(options));
}
