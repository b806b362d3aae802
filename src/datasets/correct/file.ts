import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import type { Edits, Row } from "../containers/container.js";
import { DataFile, type FoundFile } from "../data-file.js";
import { columnTest, openDataSet, recordAt } from "../data-set.js";
import type { Reading } from "../shapes/record.js";
import type { ReadOptions } from "../types.js";
import { valueAt } from "../values.js";
import { applyCorrection, type Correction, type Refusal } from "./correction.js";
import { Draft } from "./draft.js";
import { encodedLike } from "./encode.js";

export interface CorrectedFile {
  bytes: AsyncIterable<Uint8Array>;
  /** The numbers of the records that differ. Like `refusals`, it is final once `bytes` has been read. */
  changed: Set<number>;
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
  const changed = new Set<number>();
  const refusals: CorrectedFile["refusals"] = [];
  if (corrections.length === 0) return { bytes: file.storedChunks(), changed, refusals };

  const { container, reading, rows } = await openDataSet(file);
  const edits: Edits = {
    rows: new Map(),
    refuse(row, why) {
      changed.delete(row);
      refusals.push({ row, what: "record", why });
    },
  };
  const wanted = new Map(corrections.map((correction) => [correction.row, correction]));
  for (const row of await findRows(file, rows, reading, wanted)) {
    const correction = wanted.get(row.row) as Correction;
    const draft = new Draft(row, reading);
    refusals.push(...applyCorrection(draft, correction).map((refusal) => ({ row: row.row, ...refusal })));
    if (correction.retired) draft.replace(reading.mapping.retired?.[0] ?? ["retired"], true);
    if (draft.changes.length === 0) continue;
    edits.rows.set(row.row, correction.retired && retired === "drop" ? "drop" : draft.changes);
    changed.add(row.row);
  }
  if (changed.size === 0) return { bytes: file.storedChunks(), changed, refusals };
  const bytes = encodedLike(file, container.rewrite(file, columnTest(file), edits));
  return { bytes: file.gzip ? pipeline(Readable.from(bytes), createGzip(), () => {}) : bytes, changed, refusals };
}

/** On the way, learns how the file marks a clean record, which a correction may have to write. */
async function findRows(
  file: DataFile,
  rows: AsyncIterable<Row[]>,
  reading: Reading,
  wanted: Map<number, Correction>,
): Promise<Row[]> {
  const found: Row[] = [];
  let unlearnt = reading.mapping.firstError?.[0];
  for await (const batch of rows) {
    for (const row of batch) {
      if (wanted.has(row.row)) found.push(row);
      if (!unlearnt || recordAt(file, row, reading)?.record.defects?.length !== 0) continue;
      reading.noError = (valueAt(row.fields, unlearnt) ?? undefined) as Reading["noError"];
      unlearnt = undefined;
    }
  }
  return found;
}
