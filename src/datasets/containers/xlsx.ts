import { type Unzipped, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { CorrigendaError } from "../../protocol/errors.js";
import type { DataFile } from "../data-file.js";
import { quotedList } from "../errors.js";
import { type Container, type Edits, inBatches, type NamesColumns, newColumns, type Row } from "./container.js";
import { chooseSheet } from "./layout.js";
import { findHeader, type Header, type Line, NO_HEADER, TableReader } from "./table.js";
import { editSheet, type SheetEdits } from "./xlsx-edit.js";
import { uncalculatedFormulas } from "./xlsx-parts.js";

export const xlsx: Container = { rows, rewrite };

interface Sheet {
  index: number;
  name: string;
  lines: Line[];
  /** The lines that hold a date. */
  dated: Line[];
  header?: Header;
}

async function* rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]> {
  const { lines, header, dated } = await openSheet(file, namesColumns);
  if (header === undefined) return;
  const table = new TableReader(file, header);
  for (const line of dated.filter((each) => each.line >= header.firstDataLine)) {
    file.notices.add(
      "Read dates as YYYY-MM-DD. If the spreadsheet made one of a fraction such as 1/2, retype it as text",
      line,
    );
  }
  yield* inBatches(lines.flatMap((line) => table.read(line) ?? []));
}

async function* rewrite(file: DataFile, namesColumns: NamesColumns, edits: Edits): AsyncGenerator<Uint8Array> {
  const { lines, header, index, parts } = await openSheet(file, namesColumns);
  if (header === undefined) return;
  const table = new TableReader(file, header);
  const added = header.line === null ? [] : newColumns(edits, table.names);
  const byLine: SheetEdits = new Map();
  if (header.line !== null) byLine.set(header.line, new Map(added.map((name, at) => [table.end + at, name])));
  for (const line of lines) {
    const row = table.read(line)?.row ?? 0;
    const edit = edits.rows.get(row);
    if (edit === undefined) continue;
    const cells = edit === "drop" ? edit : table.changedCells(edit, added);
    if (cells !== "drop" && cells.has(-1)) edits.refuse(row, NO_HEADER);
    else byLine.set(line.line, cells);
  }
  yield editSheet(parts, index, byLine);
}

async function openSheet(file: DataFile, namesColumns: NamesColumns): Promise<Sheet & { parts: Unzipped }> {
  const { parts, workbook } = await unpack(file);
  const sheets = workbook.map(({ sheet: name, data }, index): Sheet => {
    const lines = data.map((cells, at) => ({ cells: cells.map(textOf), line: at + 1 }));
    const dated = lines.filter((_, at) => data[at]?.some((cell) => cell instanceof Date));
    return { index, name, lines, dated, header: findHeader(lines.slice(0, 1000), namesColumns) };
  });
  const filled = sheets.filter(({ header }) => header);
  const known = filled.filter(({ header }) => header?.isKnown);
  const offered = file.options.sheet !== undefined ? sheets : known.length > 0 ? known : filled;
  if (offered.length === 0) return { index: 0, name: "", lines: [], dated: [], parts };
  const sheet = chooseSheet(file, new Map(offered.map((each) => [each.name, each])), "sheet");
  const others = filled.filter((each) => each !== sheet).map(({ name }) => name);
  if (others.length > 0) file.notices.add(`Passed over other sheets: ${quotedList(others)}`);
  for (const { line, column, text } of uncalculatedFormulas(parts, sheet.index)) {
    const cells = sheet.lines[line - 1]?.cells ?? [];
    const isText = !/\b[A-Z]{1,3}\$?\d+\b/.test(text);
    cells.splice(column, 1, isText ? text : "");
    file.notices.add(`Read formulas that were never calculated as ${isText ? "their text" : "empty"}`, { line });
  }
  return { ...sheet, parts };
}

async function unpack(file: DataFile): Promise<{ parts: Unzipped; workbook: { sheet: string; data: unknown[][] }[] }> {
  const bytes = await file.bytes();
  try {
    let size = 0;
    const measure = ({ originalSize }: { originalSize: number }): boolean => {
      size += originalSize;
      file.checkWholeSize(size);
      return true;
    };
    const parts = unzipSync(bytes, { filter: measure });
    // Stored without compression, so that the library does not inflate it all again.
    return { parts, workbook: await readWorkbook(zipSync(parts, { level: 0 }).buffer, { trim: false }) };
  } catch (error) {
    if (error instanceof CorrigendaError) throw error;
    const nextStep =
      "If it is an archive, unpack it and name the files. If it is a spreadsheet, save it again as .xlsx or CSV.";
    throw file.error("BAD_WORKBOOK", null, "a zip file, but not an xlsx workbook that can be read.", nextStep);
  }
}

function textOf(cell: unknown): string {
  if (cell instanceof Date)
    return cell
      .toISOString()
      .replace(/(T00:00:00)?\.\d+Z$/, "")
      .replace(/^1899-12-3\dT/, "");
  // A spreadsheet shows 15 digits, and stores 0.1 + 0.2 with 17.
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  return String(cell ?? "");
}
