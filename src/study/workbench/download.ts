/** The report and the exports, as one file each. */
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, relative, sep } from "node:path";
import { zipSync } from "fflate";
import { readStudy } from "../context.js";
import { exportErrata } from "../errata/export-errata.js";
import { exportDataset } from "../files/export-dataset.js";
import type { StudyOptions } from "../options.js";
import { exportBundle } from "../record/bundle.js";
import { pageData } from "../report/page.js";
import { renderedReport } from "../report/report.js";

export interface DownloadOptions extends StudyOptions {
  what: `errata.${"jsonl" | "csv" | "md"}` | `report.${"html" | "md" | "json"}` | "dataset" | "bundle";
  round?: string;
  /** Errata: also the disputes that are open, and those where the key stands. */
  all?: boolean;
  dropRetired?: boolean;
}

export interface Download {
  name: string;
  bytes: Uint8Array;
  /** What an export could not do. */
  notices: string[];
}

type File = Omit<Download, "notices">;

/** What `write` puts in a folder: a single file as it is, and several as a zip. */
async function collected(zipName: string, write: (folder: string) => Promise<unknown>): Promise<File> {
  const scratch = await mkdtemp(join(tmpdir(), "corrigenda-export-"));
  const folder = join(scratch, "files");
  try {
    await write(folder + sep);
    const files: [name: string, bytes: Uint8Array][] = [];
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile()) files.push([relative(folder, path).replaceAll(sep, "/"), await readFile(path)]);
    }
    if (files[0] && files.length === 1) return { name: basename(files[0][0]), bytes: files[0][1] };
    return { name: zipName, bytes: zipSync(Object.fromEntries(files), { level: 1 }) };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function fileFor({ what, ...options }: DownloadOptions): Promise<File> {
  if (what === "bundle") return collected("bundle.zip", (out) => exportBundle({ ...options, out }));
  if (what === "dataset") {
    return collected("corrected.zip", async (out) => {
      const { files } = await exportDataset({ ...options, out });
      for (const { id, what, why } of files.flatMap(({ notApplied }) => notApplied)) {
        options.onNotice?.(`Record ${id}: the ${what} is not corrected, because ${why}.`);
      }
    });
  }
  const [kind, format] = what.split(".") as ["errata", "jsonl" | "csv" | "md"] | ["report", "html" | "md" | "json"];
  const text =
    kind === "errata"
      ? (await exportErrata({ ...options, format })).text
      : await renderedReport(format === "md" ? "markdown" : format, options);
  return { name: what, bytes: new TextEncoder().encode(text) };
}

export async function download(options: DownloadOptions): Promise<Download> {
  const notices: string[] = [];
  return { ...(await fileFor({ ...options, onNotice: (notice) => notices.push(notice) })), notices };
}

/** The report page's data, as JSON: a large study's is then not copied between threads object by object. */
export function reportJson(options: StudyOptions): Promise<string> {
  return readStudy(options, (snapshot) => JSON.stringify(pageData(snapshot)));
}
