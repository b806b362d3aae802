/** The vault keeps a copy of each source file, so that a corrected one can be written whatever becomes of the original. */
import { createHash } from "node:crypto";
import { copyFileSync, createReadStream } from "node:fs";
import type { Source } from "../../datasets/index.js";
import { isLog } from "../../datasets/logs/index.js";
import { replaceFile } from "../../ledger/durable-file.js";
import type { Vault } from "../../ledger/vault.js";
import type { SourceFile } from "../../protocol/key-file.js";
import type { Task } from "./task.js";

export const sourceCopyName = ({ sha256 }: Pick<SourceFile, "sha256">): string => `${sha256}.source`;

/** A log is never corrected, so only its hash is kept. */
async function keepCopy(vault: Vault, source: Source): Promise<string> {
  const { content } = source;
  const hash = createHash("sha256");
  for await (const chunk of "path" in content ? createReadStream(content.path) : [content.bytes]) hash.update(chunk);
  const sha256 = hash.digest("hex");
  const name = sourceCopyName({ sha256 });
  if (isLog(source) || vault.has(name)) return sha256;
  if ("path" in content) replaceFile(vault.pathOf(name), (draft) => copyFileSync(content.path, draft));
  else vault.write(name, content.bytes);
  return sha256;
}

export async function keepSources(vault: Vault, { sources, readOptions }: Task): Promise<SourceFile[]> {
  const kept: SourceFile[] = [];
  for (const source of sources) {
    const { name, container, shape } = source;
    kept.push({ name, container, shape, sha256: await keepCopy(vault, source), options: { ...readOptions } });
  }
  return kept;
}
