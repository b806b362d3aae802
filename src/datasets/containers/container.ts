/** A container knows how records are stored, and nothing of what they mean. */
import type { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { DataFile } from "../data-file.js";
import { mebibytes } from "../errors.js";
import type { Fields, Path } from "../values.js";

export interface Row {
  fields: Fields;
  /** The record's number in its file, from 1. */
  row: number;
  line: number | null;
}

/** Whether these could be the column names of a task. It tells a header from a title, and a record from a wrapper. */
export type NamesColumns = (names: readonly string[]) => boolean;

export interface Container {
  rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]>;
  /** The file with these edits and no other change: text for a text container, otherwise bytes. */
  rewrite(file: DataFile, namesColumns: NamesColumns, edits: Edits): AsyncGenerator<string | Uint8Array>;
}

/** A value to put into a record. The last name of the path may be new. */
export interface Change {
  path: Path;
  value: unknown;
}

export interface Edits {
  /** By record number. */
  rows: Map<number, Change[] | "drop">;
  /** Called for a record that the container had to leave as it was. */
  refuse(row: number, why: string): void;
}

/** The columns that the edits write to and the file lacks. */
export function newColumns({ rows }: Edits, columns: readonly string[]): string[] {
  const written = [...rows.values()].flatMap((edit) =>
    edit === "drop" ? [] : edit.map(({ path }) => String(path[0])),
  );
  return [...new Set(written)].filter((name) => !columns.includes(name));
}

const BATCH_ROWS = 500;

/** A task that is copied out of a chat comes inside a fence of backticks. */
export const COMMENTS = "Passed over comments and code fences";

/** A record may carry columns that are no part of its item, so it may be larger than an item. */
export const MAX_RECORD_LENGTH = 16 * LIMITS.itemBytes;

export function recordTooLong(file: DataFile, line: number, nextStep: string): CorrigendaError {
  const cause = `the record is longer than ${mebibytes(MAX_RECORD_LENGTH)}; an item may hold ${mebibytes(LIMITS.itemBytes)}.`;
  return file.error("LIMIT_EXCEEDED", { line }, cause, nextStep);
}

export function* inBatches<T>(values: Iterable<T>): Generator<T[]> {
  let batch: T[] = [];
  for (const value of values) {
    if (batch.push(value) < BATCH_ROWS) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
