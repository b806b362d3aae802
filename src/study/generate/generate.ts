import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { checkOptions, familyNames, generateRecords, type GenerateOptions as Recipe } from "../../generator/index.js";
import { checkDestination, type OutputKind, startOf } from "../../ledger/destination.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { TaskRecord } from "../../protocol/task.js";
import type { RunOptions } from "../options.js";

export type GenerateOptions = Recipe & RunOptions;

const RECORDS_BETWEEN_PAUSES = 64;
const CHUNK_LENGTH = 2 ** 16;
const OTHER_CONTAINERS = /\.(csv|tsv|ya?ml|xlsx|parquet|gz)$/i;

const FIRST_RECORD = /^\{"id":"1","problem":.*"defects":\[.*\],"group":"(\w+)"\}\n/;
const GENERATED_FILE: OutputKind = {
  earlier: "a generated task",
  isEarlier: (path) => familyNames("short").includes(FIRST_RECORD.exec(startOf(path))?.[1] ?? ""),
};

/** The records of a task file, in file order. The same options give the same records on any machine. */
export async function* generate({ signal, onProgress, ...recipe }: GenerateOptions): AsyncGenerator<TaskRecord> {
  let records = 0;
  let done = 0;
  for (const record of generateRecords(recipe)) {
    yield record;
    if (!record.mirror) done++;
    if (++records % RECORDS_BETWEEN_PAUSES > 0) continue;
    onProgress?.({ task: "Generating", done, total: recipe.items });
    // Without a turn of the event loop, Ctrl-C would never be heard.
    await setImmediate();
    signal?.throwIfAborted();
  }
}

/** Writes the task file whole or not at all. It replaces only an earlier generated task. */
export async function generateFile({
  out,
  ...options
}: GenerateOptions & { out: string }): Promise<{ records: number }> {
  if (OTHER_CONTAINERS.test(out)) {
    const message = `The generator writes JSON Lines, and ${out} would be taken for something else.`;
    throw new CorrigendaError("BAD_OPTION", message, "Give a name that ends in .jsonl.");
  }
  checkOptions(options);
  checkDestination(out, GENERATED_FILE);
  const draft = `${out}.${process.pid}.tmp`;
  let records = 0;
  async function* chunks(): AsyncGenerator<string> {
    let chunk = "";
    for await (const record of generate(options)) {
      records++;
      chunk += `${JSON.stringify(record)}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }
  try {
    await mkdir(dirname(out), { recursive: true });
    await pipeline(chunks, createWriteStream(draft));
    await rename(draft, out);
  } finally {
    await rm(draft, { force: true });
  }
  return { records };
}
