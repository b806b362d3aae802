import { CorrigendaError } from "../protocol/errors.js";
import { LIMITS } from "../protocol/limits.js";
import type { TaskRecord } from "../protocol/task.js";
import { withCommas } from "../protocol/wording.js";
import { DataFile } from "./data-file.js";
import { openRecords } from "./data-set.js";
import { mebibytes, quoted, quotedList } from "./errors.js";
import { findFiles } from "./inputs.js";
import { openLog } from "./logs/index.js";
import type { Batch, Input, ReadOptions, Source, SourceRecord } from "./types.js";

/** The records of one or more files, in order. JSON Lines and CSV are streamed, gzipped or not. */
export async function* readTask(inputs: readonly Input[], options: ReadOptions = {}): AsyncGenerator<Batch> {
  const { files, passedOver } = await findFiles(inputs);
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  const empty: CorrigendaError[] = [];
  let first: Source | undefined;
  let bytesBefore = 0;
  for (const found of files) {
    const file = await DataFile.open(found, options);
    try {
      for await (const { source, records } of readFile(file)) {
        first ??= source;
        if (files.length > 1) for (const { record } of records) record.group ??= source.name;
        yield { source, records, bytesRead: bytesBefore + file.bytesRead, totalBytes };
      }
    } catch (error) {
      if (!(error instanceof CorrigendaError) || error.code !== "NO_RECORDS") throw error;
      empty.push(error);
    }
    if (files.length > 1) file.notices.nameFile(found.path);
    bytesBefore += found.size;
  }
  if (first === undefined) throw empty[0];
  first.notices.push(...empty.map(({ message }) => `Passed over ${message}`));
  if (passedOver.length > 0) first.notices.push(`Passed over files that hold no data: ${quotedList(passedOver, 5)}.`);
}

/** Every record of a small task at once, such as one that an author sends. */
export async function readRecords(input: Input, options?: ReadOptions): Promise<TaskRecord[]> {
  const all: TaskRecord[] = [];
  for await (const { records } of readTask([input], options)) all.push(...records.map(({ record }) => record));
  return all;
}

async function* readFile(file: DataFile): AsyncGenerator<Pick<Batch, "source" | "records">> {
  const { batches, ...opened } = (await openLog(file)) ?? (await openRecords(file));
  const container = file.gzip ? `${opened.container}.gz` : opened.container;
  const source: Source = { ...file.found, ...opened, container, notices: file.notices.lines };
  const uses = new Map<string, number>();
  for await (const records of batches) {
    for (const record of records) {
      checkLimits(file, record);
      makeIdUnique(file, record, uses);
    }
    if (records.length > 0) yield { source, records };
  }
  if (uses.size === 0) {
    const cause = ["there are no items in it.", ...file.notices.lines].join(" ");
    throw file.error("NO_RECORDS", null, cause, "Check that it is the right file.");
  }
}

function checkLimits(file: DataFile, at: SourceRecord): void {
  const { problem, steps = [], choices = [], answer = [] } = at.record;
  const refusal = (cause: string): Error => file.error("LIMIT_EXCEEDED", at, cause, "Shorten or remove that record.");
  if (steps.length > LIMITS.stepsPerItem) {
    throw refusal(`the item has ${steps.length} steps; the limit is ${withCommas(LIMITS.stepsPerItem)}.`);
  }
  const texts = [problem].concat(steps, choices, answer);
  // A UTF-16 unit takes at most 3 bytes, so most items need no exact count.
  if (texts.reduce((sum, text) => sum + text.length, 0) * 3 <= LIMITS.itemBytes) return;
  if (Buffer.byteLength(texts.join("")) > LIMITS.itemBytes) {
    throw refusal(`the item is larger than the limit of ${mebibytes(LIMITS.itemBytes)}.`);
  }
}

function makeIdUnique(file: DataFile, { record }: SourceRecord, uses: Map<string, number>): void {
  const { id } = record;
  let use = uses.get(id) ?? 0;
  while (uses.has(record.id)) record.id = `${id}#${++use}`;
  uses.set(record.id, 1);
  if (record.id === id) return;
  uses.set(id, use);
  file.notices.add("Kept records whose id was already taken, under new ids", quoted(record.id));
}
