import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bundleReceipt, isBundle, writeBundle } from "../../ledger/bundle.js";
import { findReceipts } from "../../ledger/receipt.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { reportMarkdown } from "../../report/markdown.js";
import { withLedger } from "../context.js";
import { checkOutsideStudy } from "../errata/destination.js";
import type { StudyOptions } from "../options.js";
import { pageData, pageHtml } from "../report/page.js";

export interface BundleOptions extends StudyOptions {
  /** A new or empty folder, or an earlier bundle of the same study. */
  out: string;
}

export interface BundleResult {
  out: string;
  entries: number;
  files: string[];
}

function checkDestination(out: string, study: string, studyId: string): void {
  checkOutsideStudy(out, study);
  if (!existsSync(out) || (statSync(out).isDirectory() && readdirSync(out).length === 0)) return;
  const isEarlierBundle = isBundle(out) && findReceipts(bundleReceipt(out))[0]?.studyId === studyId;
  if (isEarlierBundle && resolve(out) !== resolve(study)) return;
  throw new CorrigendaError(
    "WOULD_OVERWRITE",
    `${out} exists and is not an earlier bundle of this study.`,
    "Name a new folder with --out.",
  );
}

/** Moves a finished draft into place, file by file, so that anything else in the folder is kept. */
function publish(draft: string, out: string): string[] {
  const files = readdirSync(draft, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(draft, name)).isFile(),
  );
  for (const name of files) {
    mkdirSync(dirname(join(out, name)), { recursive: true });
    renameSync(join(draft, name), join(out, name));
  }
  return files.sort();
}

/** The record as plain files that anyone can verify. It holds nothing from the vault. */
export function exportBundle(options: BundleOptions): Promise<BundleResult> {
  const { out } = options;
  return withLedger(options, (ledger) =>
    ledger.read((snapshot) => {
      checkDestination(out, ledger.folder, snapshot.study.id);
      const parent = dirname(resolve(out));
      mkdirSync(parent, { recursive: true });
      const draft = mkdtempSync(join(parent, ".bundle-"));
      try {
        writeBundle(draft, ledger.folder, snapshot);
        const page = pageData(snapshot);
        writeFileSync(join(draft, "report.html"), pageHtml(page));
        writeFileSync(join(draft, "report.md"), reportMarkdown(page.report));
        writeFileSync(join(draft, "report.json"), `${JSON.stringify(page.report, null, 2)}\n`);
        return { out, entries: snapshot.receipt.seq, files: publish(draft, out) };
      } finally {
        rmSync(draft, { recursive: true, force: true });
      }
    }),
  );
}
