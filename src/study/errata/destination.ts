/** Where an export may be written. */
import { existsSync, realpathSync } from "node:fs";
import { open, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isErrata } from "../../datasets/errata/write.js";
import { CorrigendaError } from "../../protocol/errors.js";

/** Follows links as far as the path exists. */
function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPath(dirname(path)), basename(path));
}

/** Refuses the study's own files, and the names that it may come to use. */
export function checkOutsideStudy(out: string, study: string): void {
  const inside = relative(realPath(resolve(study)), realPath(resolve(out)));
  if (!/^((vault|keys)([\\/]|$)|ledger\.|receipt\.txt$|report\.(html|md|json)$)/i.test(inside)) return;
  throw new CorrigendaError("WOULD_OVERWRITE", `${out} is one of the study's own files.`, "Give --out another path.");
}

const START_BYTES = 8192;

async function startOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(START_BYTES));
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Errata replace only errata, so no source is overwritten, wherever it has moved and however it was edited. */
export async function checkHoldsErrata(out: string): Promise<void> {
  const stats = existsSync(out) ? await stat(out) : undefined;
  if (!/[\\/]$/.test(out) && (!stats || (stats.isFile() && isErrata(await startOf(out))))) return;
  const what = stats && !stats.isDirectory() ? "exists already, and holds no errata" : "is a folder";
  throw new CorrigendaError("WOULD_OVERWRITE", `${out} ${what}.`, "Give --out a new file, such as errata.jsonl.");
}
