import type { TaskRecord } from "../protocol/task.js";

/** A file, a folder, "-" for standard input, or an upload. */
export type Input = string | { name: string; bytes: Uint8Array };

export interface ReadOptions {
  /** Which column holds what, as in `problem=Body+Question,answer=Gold`. */
  map?: string;
  /** A WHATWG encoding label. UTF-8 by default. */
  encoding?: string;
  /** What numbers that point at a step or a choice count from. `none`: a numeric answer is a choice's own text. */
  indexBase?: 0 | 1 | "none";
  /** The sheet of a workbook, or the list of a JSON or YAML document, when several hold records. */
  sheet?: string;
  /** The author keeps the key, so a question needs no answer. */
  keyless?: boolean;
}

export interface Source {
  /** Short, relative and unique in the task; safe to publish. */
  name: string;
  /** As the user gave it, for `file:line` messages. */
  path: string;
  content: { path: string } | { bytes: Uint8Array };
  size: number;
  container: string;
  shape: string;
  /** Field to column, in the syntax of `ReadOptions.map`. */
  mapping: Record<string, string>;
  /** The columns that the mapping leaves out. */
  unread: string[];
  indexBase: 0 | 1 | null;
  /** What was passed over or tidied. Complete only once the whole task has been read. */
  notices: string[];
}

/** An answer that an eval log holds. */
export interface RecordedAnswer {
  /** The auditor's name: the model as the log calls it, with the prompt where the log compares several. */
  auditor: string;
  model: string;
  /** The same for every copy of one run and epoch. */
  run: string;
  reply: string;
  reading: { answer: string } | { cause: "refused" | "cut-off" | "unreadable" };
  scoredCorrect: boolean | null;
}

export interface SourceRecord {
  record: TaskRecord;
  /** The record's number in its file, from 1. */
  row: number;
  /** Where the record starts: a line of a text file, or a row of a sheet. */
  line: number | null;
  recorded?: RecordedAnswer[];
}

export interface Batch {
  source: Source;
  records: SourceRecord[];
  /** Over the whole task, for progress. */
  bytesRead: number;
  totalBytes: number;
}

/** A file that has been recognised, and its records in file order. */
export interface OpenedSource extends Pick<Source, "container" | "shape" | "mapping" | "unread" | "indexBase"> {
  batches: AsyncIterable<SourceRecord[]>;
}
