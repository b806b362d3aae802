/** Reads a data set whole, before anything is written, and decides which rounds it makes. */
import { createHash } from "node:crypto";
import { type Input, type ReadOptions, readTask, type Source, type SourceRecord } from "../../datasets/index.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { fitsRound } from "../../protocol/records.js";
import type { RoundKind } from "../../protocol/task.js";
import { counted } from "../../protocol/wording.js";
import type { RunOptions } from "../options.js";
import { checkRoundSize } from "../round/sealing.js";

export interface LoadedRecord extends SourceRecord {
  /** Index into the task's sources. */
  source: number;
}

export interface Task {
  sources: Source[];
  readOptions: ReadOptions;
  records: LoadedRecord[];
}

export async function loadTask(files: readonly Input[], options: ReadOptions & RunOptions): Promise<Task> {
  const { map, encoding, indexBase, sheet } = options;
  const task: Task = { sources: [], readOptions: { map, encoding, indexBase, sheet }, records: [] };
  for await (const { source, records, bytesRead, totalBytes } of readTask(files, task.readOptions)) {
    options.signal?.throwIfAborted();
    if (task.sources.at(-1) !== source) task.sources.push(source);
    for (const record of records) task.records.push({ ...record, source: task.sources.length - 1 });
    checkRoundSize(task.records.length);
    options.onProgress?.({ task: "Reading", done: bytesRead, total: totalBytes });
  }
  for (const { notices } of task.sources) for (const notice of notices) options.onNotice?.(notice);
  return task;
}

/** The records that make one round. */
export interface Part {
  kind: RoundKind;
  records: LoadedRecord[];
  /** Worked solutions whose questions go to models in an answer round, leaving the steps to the checker. */
  checkerOnly?: true;
  /** An answer round that is worth sealing only once someone is there to solve it. */
  awaitsSolvers?: boolean;
}

function forcedPart({ records }: Task, kind: RoundKind): Part {
  const unfit = records.filter(({ record }) => !fitsRound(record, kind));
  if (!unfit[0]) return { kind, records };
  const lack = kind === "reasoning" ? "steps" : "answer";
  throw new CorrigendaError(
    "WRONG_KIND",
    `--as ${kind} does not fit ${counted(unfit.length, "record")} with no ${lack}; the first is ${unfit[0].record.id}.`,
    "Leave --as out, or see how the file is read: corrigenda preview FILE",
  );
}

/** The answer round comes first: until it is revealed, worked solutions in the ledger would give its key away. */
export function partsOf(task: Task, as?: RoundKind): Part[] {
  if (as) return [forcedPart(task, as)];
  const worked = task.records.filter(({ record }) => fitsRound(record, "reasoning"));
  const asked = task.records.filter(({ record }) => fitsRound(record, "answer") && !record.verdict);
  const isSolvedElsewhere = worked.every(({ record }) => fitsRound(record, "answer") && !record.verdict);
  const awaitsSolvers = asked.every(({ record }) => record.steps && !record.choices && !record.formula);
  const parts: Part[] = [
    { kind: "answer", records: asked, awaitsSolvers },
    { kind: "reasoning", records: worked, checkerOnly: isSolvedElsewhere || undefined },
  ];
  return parts.filter(({ records }) => records.length > 0);
}

/** Equal for files with the same records, however they are named or saved. It depends on the key. */
export function fingerprintOf({ records }: Pick<Task, "records">): string {
  const hash = createHash("sha256");
  for (const { record } of records) hash.update(JSON.stringify(record));
  return hash.digest("hex");
}
