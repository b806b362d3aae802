import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

function flush(path: string, mode: "r" | "r+"): void {
  const descriptor = openSync(path, mode);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** After a crash the file is either as it was or whole. `fill` writes the content to the path that it is given. */
export function replaceFile(path: string, fill: (draft: string) => void): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  const draft = join(folder, `.${basename(path)}.${randomUUID()}.tmp`);
  try {
    fill(draft);
    flush(draft, "r+");
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  // Windows cannot open a folder.
  if (process.platform !== "win32") flush(folder, "r");
}

export function writeDurably(path: string, data: string | Uint8Array, mode?: number): void {
  replaceFile(path, (draft) => writeFileSync(draft, data, { mode }));
}
