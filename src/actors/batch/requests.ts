/**
 * Writes calls in the input format of OpenAI's Batch API, which vLLM and others read too: a line for each request, with
 * `custom_id`, `method`, `url` and `body`. A file holds one model's requests, at most 50,000 of them and 200 MB.
 */
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, format, parse } from "node:path";
import { checkDestination, type OutputKind, startOf } from "../../ledger/destination.js";
import type { Request } from "../calls/carrier.js";

const SERVICE_LIMITS = { calls: 50_000, bytes: 200_000_000 };
const REQUEST_LINE = /^\{"custom_id":"[^"]*","method":"POST"/;

export interface BatchFile {
  path: string;
  model: string;
  calls: number;
  bytes: number;
}

/** Only an earlier file of requests may be replaced: those can always be written again. */
export const REQUESTS_FILE: OutputKind = {
  earlier: "a file of requests",
  isEarlier: (path) => REQUEST_LINE.test(startOf(path)),
  option: "--batch-out",
};

/** The first file has the name given, and the next ones `-2`, `-3` and so on before its extension. */
export class BatchWriter {
  readonly files: BatchFile[] = [];

  constructor(
    readonly path: string,
    readonly limits = SERVICE_LIMITS,
  ) {}

  add(requests: Request[]): void {
    const texts = new Map<BatchFile, string>();
    for (const { id, address, body } of requests) {
      const line = `{"custom_id":${JSON.stringify(id)},"method":"POST","url":"/v1/chat/completions","body":${body}}\n`;
      const bytes = Buffer.byteLength(line);
      const file = this.#fileWithRoom(`${address.provider}:${address.model}`, bytes);
      file.calls += 1;
      file.bytes += bytes;
      texts.set(file, (texts.get(file) ?? "") + line);
    }
    for (const [{ path }, text] of texts) appendFileSync(path, text);
  }

  #fileWithRoom(model: string, bytes: number): BatchFile {
    const last = this.files.findLast((file) => file.model === model);
    if (last && last.calls < this.limits.calls && last.bytes + bytes <= this.limits.bytes) return last;
    const { dir, name, ext } = parse(this.path);
    const path = this.files.length === 0 ? this.path : format({ dir, name: `${name}-${this.files.length + 1}`, ext });
    checkDestination(path, REQUESTS_FILE);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "");
    const file = { path, model, calls: 0, bytes: 0 };
    this.files.push(file);
    return file;
  }
}
