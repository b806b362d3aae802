import { type FileMetaData, parquetMetadata, parquetReadObjects, parquetSchema, type SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { CorrigendaError } from "../../protocol/errors.js";
import type { DataFile } from "../data-file.js";
import { type Fields, isFields } from "../values.js";
import { type Container, type Edits, inBatches, type NamesColumns, type Row } from "./container.js";
import { checkPageHeaders } from "./parquet-pages.js";

export const parquet: Container = { rows, rewrite };

async function* rows(file: DataFile): AsyncGenerator<Row[]> {
  const { buffer, metadata } = await open(file);
  const { children } = await readable(file, async () => parquetSchema(metadata));
  const singles = new Set(children.filter(holdsSingles).map(({ element }) => element.name));
  let row = 0;
  for (const group of metadata.row_groups) {
    const range = { rowStart: row, rowEnd: row + Number(group.num_rows) };
    const records = await readable(file, () => parquetReadObjects({ file: buffer, metadata, compressors, ...range }));
    for (const fields of records) for (const name in fields) fields[name] = plain(fields[name], singles.has(name));
    yield* inBatches(records.map((fields) => ({ fields, row: ++row, line: null })));
  }
}

async function* rewrite(file: DataFile, _: NamesColumns, edits: Edits): AsyncGenerator<Uint8Array> {
  const { buffer, metadata } = await open(file);
  // Times and binary cells are carried over as they are stored: a Date or a string would lose some of them.
  const raw = (value: bigint): bigint => value;
  const parsers = { timestampFromMilliseconds: raw, timestampFromMicroseconds: raw, timestampFromNanoseconds: raw };
  const records = await parquetReadObjects({ file: buffer, metadata, compressors, parsers, utf8: false });
  const { editedParquet } = await import("./parquet-edit.js");
  yield editedParquet(records, metadata, edits);
}

async function open(file: DataFile): Promise<{ buffer: ArrayBuffer; metadata: FileMetaData }> {
  const { buffer } = new Uint8Array(await file.bytes());
  const metadata = await readable(file, async () => parquetMetadata(buffer));
  file.checkWholeSize(metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0));
  await readable(file, async () => checkPageHeaders(buffer, metadata));
  return { buffer, metadata };
}

async function readable<T>(file: DataFile, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof CorrigendaError) throw error;
    const cause = `not a Parquet file that can be read (${(error as Error).message}).`;
    throw file.error("BAD_PARQUET", null, cause, "Check that it was downloaded whole, or save it as JSON Lines.");
  }
}

function holdsSingles({ element, children }: SchemaTree): boolean {
  return element.type === "FLOAT" || children.some(holdsSingles);
}

/** One of JSON's types. */
function plain(value: unknown, isSingle: boolean): unknown {
  if (typeof value === "string") return value;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isNaN(value) ? null : isSingle ? shortestSingle(value) : value;
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  if (Array.isArray(value)) return value.map((each) => plain(each, isSingle));
  if (!isFields(value) || ArrayBuffer.isView(value)) return value ?? null;
  const fields: Fields = {};
  for (const name in value) fields[name] = plain(value[name], isSingle);
  return fields;
}

/** A 32-bit 0.1 widens to 0.10000000149. */
function shortestSingle(value: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}
