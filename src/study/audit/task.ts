/** Reads a data set whole, before anything is written, and decides which rounds it makes. */
import { createHash } from "node:crypto";
import { type Input, type ReadOptions, readTask, type Source } from "../../datasets/index.js";
import { isLog } from "../../datasets/logs/index.js";
import type { SourcedRecord } from "../../datasets/logs/question.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { fitsRound } from "../../protocol/records.js";
import type { RoundKind } from "../../protocol/task.js";
import { counted } from "../../protocol/wording.js";
import { mirrorsOwnFile } from "../generate/arms.js";
import type { RunOptions } from "../options.js";
import { checkRoundSize } from "../round/sealing.js";
import { logsAmong, type NamedLog } from "./log-specs.js";

interface LoadedRecord extends SourcedRecord {
  /** Index into the task's sources. */
  source: number;
}

export interface Task {
  sources: Source[];
  readOptions: ReadOptions;
  records: LoadedRecord[];
}

async function readAll(
  files: readonly Input[],
  readOptions: ReadOptions,
  options: RunOptions,
): Promise<SourcedRecord[]> {
  const all: SourcedRecord[] = [];
  const sources = new Set<Source>();
  let ownRecords = 0;
  for await (const { source, records, bytesRead, totalBytes } of readTask(files, readOptions)) {
    options.signal?.throwIfAborted();
    sources.add(source);
    for (const record of records) all.push({ from: source, ...record });
    // Logs repeat each other's questions, so they are counted once they are merged.
    if (!isLog(source)) ownRecords += records.length;
    checkRoundSize(ownRecords);
    options.onProgress?.({ task: "Reading", done: bytesRead, total: totalBytes });
  }
  for (const { notices } of sources) for (const notice of notices) options.onNotice?.(notice);
  return all;
}

/** Gives each record of the task the answers that these logs hold for it. */
export async function addLogs(task: Task, logs: NamedLog[], options: RunOptions): Promise<void> {
  for (const { name, path } of logs) {
    const logged = await readAll([path], { encoding: task.readOptions.encoding }, options);
    const { joinLogs, renameAuditors } = await import("../../datasets/logs/join.js");
    if (name) renameAuditors(logged, name);
    joinLogs(task.records, logged, options.onNotice);
  }
}

/** Logs among the files are auditors of the other files, or where there is none they are the data set too. */
export async function loadTask(
  files: readonly Input[],
  options: ReadOptions & RunOptions & { auditors?: string[]; as?: RoundKind },
): Promise<Task> {
  const { map, encoding, indexBase, sheet, onNotice } = options;
  const readOptions = { map, encoding, indexBase, sheet };
  const all = await readAll(files, readOptions, options);
  const [logged, own] = [all.filter(({ from }) => isLog(from)), all.filter(({ from }) => !isLog(from))];
  const items = own.length > 0 ? own : (await import("../../datasets/logs/merge.js")).mergeLogs(logged, onNotice);
  checkRoundSize(items.length);
  const indexes = new Map(
    [...new Set((own.length > 0 ? own : all).map(({ from }) => from))].map((from, index) => [from, index]),
  );
  const records = items.map((item) => Object.assign(item, { source: indexes.get(item.from) ?? 0 }));
  const task: Task = { sources: [...indexes.keys()], readOptions, records };
  if (own[0] && logged[0]) (await import("../../datasets/logs/join.js")).joinLogs(records, logged, onNotice);
  await addLogs(task, logsAmong(options.auditors ?? []), options);
  if (options.as === "reasoning" && records.some(({ recorded }) => recorded)) {
    const nextStep = "Leave --as out.";
    throw new CorrigendaError("WRONG_KIND", "A log holds answers, and --as reasoning asks about steps.", nextStep);
  }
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
  /** Mirrors of items in the part before, which must be revealed first. */
  mirrors?: true;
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

function withMirrorsApart(part: Part): Part[] {
  const mirrors = part.kind === "reasoning" ? part.records.filter(({ record }) => mirrorsOwnFile(record)) : [];
  if (mirrors.length === 0 || mirrors.length === part.records.length) return [part];
  const originals = part.records.filter(({ record }) => !mirrorsOwnFile(record));
  return [
    { ...part, records: originals },
    { ...part, records: mirrors, mirrors: true },
  ];
}

/** The answer round comes first: until it is revealed, worked solutions in the ledger would give its key away. */
export function partsOf(task: Task, as?: RoundKind): Part[] {
  if (as) return withMirrorsApart(forcedPart(task, as));
  const worked = task.records.filter(({ record }) => fitsRound(record, "reasoning"));
  const asked = task.records.filter(({ record }) => fitsRound(record, "answer") && !record.verdict);
  const isSolvedElsewhere = worked.every(({ record }) => fitsRound(record, "answer") && !record.verdict);
  const awaitsSolvers = asked.every(
    ({ record, recorded }) => !recorded && record.steps && !record.choices && !record.formula,
  );
  const parts: Part[] = [
    { kind: "answer", records: asked, awaitsSolvers },
    { kind: "reasoning", records: worked, checkerOnly: isSolvedElsewhere || undefined },
  ];
  return parts.filter(({ records }) => records.length > 0).flatMap(withMirrorsApart);
}

/** Equal for files with the same records, however they are named or saved. It depends on the key. */
export function fingerprintOf({ records }: Pick<Task, "records">): string {
  const hash = createHash("sha256");
  for (const { record } of records) hash.update(JSON.stringify(record));
  return hash.digest("hex");
}
