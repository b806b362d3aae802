import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { CorrigendaError } from "../../protocol/errors.js";
import type { TaskRecord } from "../../protocol/task.js";
import type { Edits, Row } from "../containers/container.js";
import { DataFile, type FoundFile } from "../data-file.js";
import { columnTest, type DataSet, openDataSet, recordAt } from "../data-set.js";
import type { Reading } from "../shapes/record.js";
import type { ReadOptions } from "../types.js";
import { valueAt } from "../values.js";
import { applyCorrection, type Correction, type Refusal } from "./correction.js";
import { Draft, withGainedColumns } from "./draft.js";
import { encodedLike } from "./encode.js";

export interface CorrectedFile {
  bytes: Uint8Array;
  /** The numbers of the records that differ. */
  changed: Set<number>;
  /** Of those, the ones with a new answer beside a worked solution that nobody has rewritten. */
  staleSolutions: number[];
  refusals: (Refusal & { row: number })[];
}

/** The source in its own container, columns and conventions, with these corrections and no other change. */
export async function correctFile(
  source: FoundFile,
  options: ReadOptions,
  corrections: readonly Correction[],
  retired: "mark" | "drop",
): Promise<CorrectedFile> {
  const file = await DataFile.open(source, options);
  const drafts = new Map<number, Draft>();
  const refusals: CorrectedFile["refusals"] = [];
  const unchanged = async (): Promise<CorrectedFile> => ({
    bytes: await buffer(file.storedChunks()),
    changed: new Set(),
    staleSolutions: [],
    refusals,
  });
  if (corrections.length === 0) return unchanged();

  const dataSet = await openDataSet(file);
  const rows: Row[] = [];
  for await (const batch of dataSet.rows) rows.push(...batch);
  const reading = withOwnCleanMark(file, rows, dataSet.reading);
  const edits: Edits = {
    rows: new Map(),
    refuse(row, why) {
      drafts.delete(row);
      refusals.push({ row, what: "record", why });
    },
  };
  for (const { row, ...correction } of corrections) {
    const draft = new Draft(rows[row - 1] as Row, reading);
    refusals.push(...applyCorrection(draft, correction).map((refusal) => ({ row, ...refusal })));
    if (correction.retired) draft.replace(reading.mapping.retired?.[0] ?? ["retired"], true);
    if (draft.changes.length === 0) continue;
    edits.rows.set(row, correction.retired && retired === "drop" ? "drop" : draft.changes);
    drafts.set(row, draft);
  }
  const bytes = await buffer(encodedLike(file, dataSet.container.rewrite(file, columnTest(file), edits)));
  if (drafts.size === 0) return unchanged();
  await checkReadsAs(
    rows.map((row) => drafts.get(row.row)?.row ?? row),
    bytes,
    file,
    dataSet,
  );
  const staleSolutions = corrections.flatMap(({ row, answers, steps, retired: isRetired }) =>
    answers && !steps && !isRetired && drafts.get(row)?.read().steps ? [row] : [],
  );
  return { bytes: file.gzip ? gzipSync(bytes) : bytes, changed: new Set(drafts.keys()), staleSolutions, refusals };
}

/** A correction may have to write "no error", which each file marks in its own way. */
function withOwnCleanMark(file: DataFile, rows: Row[], reading: Reading): Reading {
  const column = reading.mapping.firstError?.[0];
  const clean = column && rows.find((row) => recordAt(file, row, reading)?.record.defects?.length === 0);
  return clean ? { ...reading, noError: (valueAt(clean.fields, column) ?? undefined) as Reading["noError"] } : reading;
}

/** Containers are edited in place, and files come in endless forms, so the result is proved by reading it back. */
async function checkReadsAs(
  intended: Row[],
  bytes: Uint8Array,
  source: DataFile,
  { container, reading }: DataSet,
): Promise<void> {
  const file = await DataFile.open({ ...source.found, content: { bytes }, size: bytes.length }, source.options);
  const gained = withGainedColumns(reading);
  // Ids that are only a record's number move up when one is dropped.
  const recordsOf = (rows: Row[]): TaskRecord[] =>
    rows.flatMap((row) => recordAt(file, { ...row, row: 0 }, gained)?.record ?? []);
  const expected = recordsOf(intended);
  let count = 0;
  let isSame = true;
  try {
    for await (const rows of container.rows(file, columnTest(file))) {
      isSame &&= recordsOf(rows).every((record) => JSON.stringify(record) === JSON.stringify(expected[count++]));
    }
  } catch (error) {
    if (!(error instanceof CorrigendaError)) throw error;
    isSame = false;
  }
  if (isSame && count === expected.length) return;
  const cause = "the corrected file would not read back as intended, so it was not written.";
  throw file.error(
    "UNWRITABLE",
    null,
    cause,
    "The corrections can be listed instead: corrigenda export errata --out errata.jsonl",
  );
}
