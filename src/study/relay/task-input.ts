/** Reads what `seal` is given: any task file, or an author's reply in labelled lines. */
import { statSync } from "node:fs";
import { hasTaskLabels, readAuthoredTask } from "../../actors/reader/task.js";
import { type Input, type ReadOptions, readRecords } from "../../datasets/index.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { TaskRecord } from "../../protocol/task.js";
import { loadTask, type Task } from "../audit/task.js";
import type { Reply } from "../exchange/index.js";
import type { RunOptions } from "../options.js";
import { type Delivery, type Given, readGiven, readText, replyOf, textOf } from "./inputs.js";

export interface TaskInput {
  records: { record: TaskRecord; source?: number; row?: number }[];
  /** Set for a task file with its key, which the vault keeps a copy of. */
  task?: Task;
  /** The author's own words, where the task did not come as a task file. */
  reply?: Reply;
}

type Options = ReadOptions & RunOptions & Delivery & { file: Input };

const DATA_FILE = /\.(?:jsonl?|ndjson|[ct]sv|ya?ml|xls[xm]|parquet|eval|gz)$/i;

function isDataSet(input: Input): boolean {
  if (typeof input !== "string") return DATA_FILE.test(input.name);
  const stats = input === "-" ? undefined : statSync(input, { throwIfNoEntry: false });
  return DATA_FILE.test(input) || Boolean(stats && (stats.isDirectory() || stats.size > LIMITS.replyBytes));
}

/** Zero bytes are dropped so that UTF-16 is recognised too, and can be refused by its name. */
function isLabelled({ bytes }: Given): boolean {
  return (
    bytes.length <= LIMITS.replyBytes &&
    hasTaskLabels(
      Buffer.from(bytes)
        .toString()
        .replace(/[\0\ufffd]/g, ""),
    )
  );
}

async function readTaskFile(input: Input, options: Options, keyed: boolean): Promise<TaskInput> {
  if (!keyed)
    return { records: (await readRecords(input, { ...options, keyless: true })).map((record) => ({ record })) };
  const task = await loadTask([input], options);
  return { records: task.records, task };
}

async function readAnyTask(input: Input, options: Options, keyed: boolean): Promise<TaskInput & { text?: string }> {
  if (isDataSet(input)) return readTaskFile(input, options, keyed);
  const given = await readGiven(input, LIMITS.wholeFileBytes);
  if (!isLabelled(given)) {
    return readTaskFile(given, options, keyed).catch((error: unknown) => {
      if (!(error instanceof CorrigendaError) || !/^(?:UNKNOWN_SHAPE|NO_RECORDS|BAD_CSV)$/.test(error.code))
        throw error;
      // The reader's own message would quote the first line, which in prose may be the key.
      throw new CorrigendaError(
        "TASK_UNREADABLE",
        `${given.name} is neither a task file nor a task in labelled lines (ITEM, PROBLEM, TEXT 1, …).`,
        "If it is prose, add a transcription with --reading FILE. If it is a table, see: corrigenda preview FILE",
      );
    });
  }
  const text = textOf(given, options);
  const records = readAuthoredTask(text, keyed);
  if ("why" in records) {
    const nextStep = "Have the author send it again, or add a transcription with --reading FILE.";
    throw new CorrigendaError("TASK_UNREADABLE", `${given.name} cannot be sealed: ${records.why}.`, nextStep);
  }
  return { records: records.map((record) => ({ record })), text };
}

/** With `keyed` false the author keeps the key, and only the items are read. */
export async function readTaskInput(options: Options, keyed: boolean): Promise<TaskInput> {
  const { file, reading } = options;
  if (reading === undefined) {
    const { text, ...read } = await readAnyTask(file, options, keyed);
    return { ...read, reply: text === undefined ? undefined : replyOf(text, file, options) };
  }
  const [text, transcription] = [await readText(file, options), await readGiven(reading)];
  const { text: _, ...read } = await readAnyTask(transcription, options, keyed);
  return { ...read, reply: replyOf(text, file, options, textOf(transcription, options)) };
}
