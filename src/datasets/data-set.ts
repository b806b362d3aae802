/** A data set is a container and a shape: this is where the two meet. */
import { LIMITS } from "../protocol/limits.js";
import type { NamesColumns, Row } from "./containers/container.js";
import { containerOf, type NamedContainer } from "./containers/index.js";
import type { DataFile } from "./data-file.js";
import { quoted, RecordFault } from "./errors.js";
import { Cells } from "./shapes/cells.js";
import { columnWatcher } from "./shapes/column-watcher.js";
import { conventionOf, repeatedChoice } from "./shapes/convention.js";
import { Columns, columnsIn, describeMapping, nameOf } from "./shapes/mapping.js";
import { namesColumns, recognise } from "./shapes/recognise.js";
import { type Reading, recordOf } from "./shapes/record.js";
import type { OpenedSource, SourceRecord } from "./types.js";

/** How many rows are looked at before the first is read, unless they leave the convention open. */
const SAMPLE_ROWS = 1000;

export interface DataSet {
  container: NamedContainer;
  reading: Reading;
  /** The names of the columns in its first rows. */
  columns: string[];
  rows: AsyncGenerator<Row[]>;
}

export function columnTest(file: DataFile): NamesColumns {
  return (names) => namesColumns(names, file.options.map);
}

export async function openDataSet(file: DataFile): Promise<DataSet> {
  const container = await containerOf(file);
  const rest = container.rows(file, columnTest(file));
  const held: Row[][] = [];
  try {
    for (let wanted = SAMPLE_ROWS, count = 0; ;) {
      const next = await rest.next();
      if (!next.done) held.push(next.value);
      count += next.value?.length ?? 0;
      if (!next.done && count < wanted) continue;
      if (count === 0)
        throw file.error("NO_RECORDS", null, "there are no records in it.", "Check that it is the right file.");
      const columns = new Columns(held.flat().map(({ fields }) => fields));
      const reading = readingOf(file, columns, next.done || count >= LIMITS.itemsPerRound);
      if (reading)
        return {
          container,
          reading,
          columns: columns.names,
          rows: replay(held, rest, columnWatcher(file, reading, columns)),
        };
      wanted = Math.min(wanted * 4, LIMITS.itemsPerRound);
    }
  } catch (error) {
    await rest.return(undefined);
    throw error;
  }
}

function readingOf(file: DataFile, columns: Columns, isLastChance: boolean): Reading | undefined {
  const shape = recognise(file, columns);
  const sample = columns.sample.map((fields) => new Cells(fields, shape.mapping));
  const convention = conventionOf(shape, sample, isLastChance, file.options.indexBase);
  if (convention !== undefined) return { ...shape, convention, keyless: file.options.keyless };
  if (!isLastChance) return undefined;
  const { firstError, answer } = shape.mapping;
  const repeated = repeatedChoice(sample);
  const lint = repeated
    ? ` Either way, record ${repeated.record} has the choice ${quoted(repeated.text)} twice, which is a lint if the key points at it.`
    : "";
  throw file.error(
    "AMBIGUOUS_INDEX",
    null,
    `the numbers in ${quoted(nameOf(firstError ?? answer))} could count the ${firstError ? "steps" : "choices"} from 0 or from 1, and the records do not settle it.${lint}`,
    `Add --index-base 0 or --index-base 1${firstError ? "" : "; or --index-base none if they are the choices' own text"}.`,
  );
}

async function* replay(held: Row[][], rest: AsyncGenerator<Row[]>, watch: (row: Row) => void): AsyncGenerator<Row[]> {
  try {
    for (const batches of [held.splice(0), rest]) {
      for await (const rows of batches) {
        for (const row of rows) watch(row);
        yield rows;
      }
    }
  } finally {
    await rest.return(undefined);
  }
}

export function recordAt(file: DataFile, row: Row, reading: Reading): SourceRecord | undefined {
  try {
    const record = recordOf(row, reading, file.notices);
    return record && { record, row: row.row, line: row.line };
  } catch (error) {
    throw error instanceof RecordFault ? file.error(error.code, row, error.message, error.nextStep) : error;
  }
}

export async function openRecords(file: DataFile): Promise<OpenedSource> {
  const { container, reading, columns, rows } = await openDataSet(file);
  async function* batches(): AsyncGenerator<SourceRecord[]> {
    for await (const batch of rows) yield batch.flatMap((row) => recordAt(file, row, reading) ?? []);
  }
  const indexBase = typeof reading.convention === "number" ? reading.convention : null;
  return {
    container: container.name,
    shape: reading.name,
    mapping: describeMapping(reading.mapping),
    unread: columns.filter((name) => !columnsIn(reading.mapping).includes(name)),
    indexBase,
    batches: batches(),
  };
}
