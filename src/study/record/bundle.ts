import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { bundleReceipt, isBundle, writeBundle } from "../../ledger/bundle.js";
import { checkDestination, type OutputKind } from "../../ledger/destination.js";
import { findReceipts } from "../../ledger/receipt.js";
import { withLedger } from "../context.js";
import type { StudyOptions } from "../options.js";
import { pageData } from "../report/page.js";
import { RENDERERS } from "../report/report.js";

export interface BundleOptions extends StudyOptions {
  /** A new or empty folder, or an earlier bundle of the same study. */
  out: string;
}

export interface BundleResult {
  out: string;
  entries: number;
  files: string[];
}

function bundleOf(study: string, studyId: string): OutputKind {
  return {
    isFolder: true,
    earlier: "an earlier bundle of this study",
    isEarlier: (path) =>
      isBundle(path) && findReceipts(bundleReceipt(path))[0]?.studyId === studyId && resolve(path) !== resolve(study),
  };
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
      checkDestination(out, bundleOf(ledger.folder, snapshot.study.id), ledger.folder);
      const parent = dirname(resolve(out));
      mkdirSync(parent, { recursive: true });
      const draft = mkdtempSync(join(parent, ".bundle-"));
      try {
        writeBundle(draft, ledger.folder, snapshot);
        const page = pageData(snapshot);
        writeFileSync(join(draft, "report.html"), RENDERERS.html(page));
        writeFileSync(join(draft, "report.md"), RENDERERS.markdown(page));
        writeFileSync(join(draft, "report.json"), RENDERERS.json(page));
        return { out, entries: snapshot.receipt.seq, files: publish(draft, out) };
      } finally {
        rmSync(draft, { recursive: true, force: true });
      }
    }),
  );
}
