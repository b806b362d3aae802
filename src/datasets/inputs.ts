import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { CorrigendaError } from "../protocol/errors.js";
import { LIMITS } from "../protocol/limits.js";
import { type FoundFile, tooLarge } from "./data-file.js";
import { fileError } from "./errors.js";
import type { Input } from "./types.js";

const DATA_FILE = /\.(jsonl?|ndjson|csv|tsv|ya?ml|xlsx|xlsm|parquet|eval)(\.gz)?$/i;
/** What lies beside data without being data: documents, lock files of Excel, and the indexes that tools write. */
const COMPANION =
  /^((readme|licen[cs]e|notice|changelog|citation)(\.(md|txt|rst|cff))?|~\$.*|dataset_(infos?|dict)\.json|(state|logs|listing|eval-set)\.json|results_\d{4}-.*\.json)$/i;

export interface Found {
  files: FoundFile[];
  /** Names of the files that hold no data. */
  passedOver: string[];
}

/** The files of a task, in the order given; those of a folder in the order of their names. */
export async function findFiles(inputs: readonly Input[]): Promise<Found> {
  const found: Found = { files: [], passedOver: [] };
  for (const input of inputs) {
    if (typeof input !== "string") found.files.push(inMemory(input.name, input.bytes));
    else if (input === "-") found.files.push(inMemory("stdin", await drain("stdin", process.stdin)));
    else await addPath(found, input, inputs.length > 1);
  }
  if (found.files.length === 0) {
    const nextStep = "Name a JSON Lines, JSON, CSV, TSV, YAML, xlsx or Parquet file, or an eval log.";
    const where = inputs.length === 0 ? "" : ` in ${inputs.join(", ")}`;
    throw new CorrigendaError("NO_RECORDS", `There is no data file${where}.`, nextStep);
  }
  return { ...found, files: withUniqueNames(withoutRepeats(found.files)) };
}

async function addPath(found: Found, path: string, amongOthers: boolean): Promise<void> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "no such file or folder." : `cannot be read (${error.code}).`;
    throw fileError("UNREADABLE_FILE", path, null, cause, "Check the path.");
  });
  if (stats.isDirectory()) await addFolder(found, path);
  else if (amongOthers && COMPANION.test(basename(path))) found.passedOver.push(basename(path));
  else if (stats.isFile()) found.files.push({ name: resolve(path), path, content: { path }, size: stats.size });
  // A pipe can be read only once.
  else found.files.push({ ...inMemory(basename(path), await drain(path, createReadStream(path))), path });
}

async function addFolder(found: Found, folder: string): Promise<void> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith("."));
  // A study kept beside the data holds copies of that data.
  if (entries.some(({ name }) => name === "vault") && entries.some(({ name }) => name.startsWith("ledger"))) return;
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.isDirectory() || DATA_FILE.test(entry.name)) await addPath(found, join(folder, entry.name), true);
    else found.passedOver.push(entry.name);
  }
}

function inMemory(name: string, bytes: Uint8Array): FoundFile {
  return { name, path: name, content: { bytes }, size: bytes.length };
}

async function drain(path: string, stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.wholeFileBytes) throw tooLarge(path);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function withoutRepeats(files: FoundFile[]): FoundFile[] {
  return [...new Map(files.map((file) => ["path" in file.content ? file.name : file, file])).values()];
}

/** Names each file by the shortest end of its path that no other file shares, so that no private folder is published. */
function withUniqueNames(files: FoundFile[]): FoundFile[] {
  const endings = files.map(({ name }) => {
    const parts = name.split(sep).flatMap((part) => part.split("/"));
    const safe = parts.filter((part) => !/^\.{0,2}$/.test(part));
    return safe.map((_, index) => safe.slice(-index - 1).join("/"));
  });
  const counts = new Map<string, number>();
  for (const ending of endings.flat()) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  return files.map((file, index) => {
    const own = endings[index] ?? [];
    return { ...file, name: own.find((ending) => counts.get(ending) === 1) ?? `${index + 1}/${own[0] ?? "upload"}` };
  });
}
