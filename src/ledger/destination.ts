/**
 * Where a command may write what the user asked for. A slip of the hand must not cost a data set or a ledger, so an
 * output replaces only an earlier output of its own kind.
 */
import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { CorrigendaError } from "../protocol/errors.js";
import { writeDurably } from "./durable-file.js";

export interface OutputKind {
  /** What may be replaced, as in "an earlier report". */
  earlier: string;
  isEarlier(path: string): boolean;
  isFolder?: true;
  /** The option that names the path, if not `--out`. */
  option?: string;
}

/** The study's own files, and the names that it may come to use. */
const STUDY_FILE = /^((vault|keys)([\\/]|$)|ledger\.|receipt\.txt$|report\.html$)/i;
const START_BYTES = 8192;

/** Follows links as far as the path exists. */
function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || dirname(whole) === whole
    ? realpathSync.native(whole)
    : join(realPath(dirname(whole)), basename(whole));
}

/** Enough of a file to tell what wrote it. */
export function startOf(path: string): string {
  const start = Buffer.alloc(START_BYTES);
  const descriptor = openSync(path, "r");
  try {
    return start.toString("utf8", 0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

export function wouldOverwrite(path: string, cause: string, option = "--out"): CorrigendaError {
  return new CorrigendaError("WOULD_OVERWRITE", `${path} ${cause}.`, `Give ${option} another path.`);
}

function objectionTo(path: string, { earlier, isEarlier, isFolder }: OutputKind): string | undefined {
  if (path === "-") return "would be a file of that name, not standard output";
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (!isFolder && (stats?.isDirectory() || /[\\/]$/.test(path))) return "is a folder";
  if (!stats) return undefined;
  const isOfKind = isFolder ? stats.isDirectory() : stats.isFile();
  if (isOfKind && ((isFolder ? readdirSync(path).length : stats.size) === 0 || isEarlier(path))) return undefined;
  return `exists already, and is not ${earlier}`;
}

/** Refuses a path unless it is new, empty or an earlier output of this kind, and no file of `study`. */
export function checkDestination(path: string, kind: OutputKind, study?: string): void {
  const objection = objectionTo(path, kind);
  if (objection) throw wouldOverwrite(path, objection, kind.option);
  if (study !== undefined && STUDY_FILE.test(relative(realPath(study), realPath(path))))
    throw wouldOverwrite(path, "is one of the study's own files", kind.option);
}

export function writeOutput(path: string, data: string | Uint8Array): void {
  try {
    writeDurably(path, data);
  } catch (error) {
    const message = `${path} cannot be written (${(error as NodeJS.ErrnoException).code}).`;
    throw new CorrigendaError("BAD_OUTPUT", message, "Give --out another path.");
  }
}
