import type { DataFile } from "../data-file.js";
import { type Container, type Edits, inBatches, type NamesColumns, newColumns, type Row } from "./container.js";
import { type Dialect, findDialect, linesOf, NO_QUOTES, QUOTE_ADVICE, type TextLine } from "./csv-text.js";
import { asCellText, NO_HEADER, TableReader } from "./table.js";

export const csv: Container = { rows, rewrite };

async function* rows(file: DataFile, namesColumns: NamesColumns): AsyncGenerator<Row[]> {
  const { dialect, header } = findDialect(file, namesColumns);
  if (header === undefined) return;
  const table = new TableReader(file, header);
  for await (const lines of linesOf(file, dialect)) {
    const found = lines.flatMap((line) => {
      if (line.badQuotes)
        throw file.error("BAD_CSV", line, "a quoted cell in this row does not end where it should.", QUOTE_ADVICE);
      return table.read(line) ?? [];
    });
    yield* inBatches(found);
  }
}

async function* rewrite(file: DataFile, namesColumns: NamesColumns, edits: Edits): AsyncGenerator<string> {
  const { dialect, header } = findDialect(file, namesColumns);
  if (header === undefined) return;
  const table = new TableReader(file, header);
  const added = header.line === null ? [] : newColumns(edits, table.names);
  const rewritten = (line: TextLine): string => {
    if (line.line === header.line)
      return withCells(line, new Map(added.map((name, at) => [table.end + at, name])), dialect);
    const row = table.read(line)?.row;
    if (row === undefined) return line.text;
    const edit = edits.rows.get(row) ?? [];
    if (edit === "drop") return "";
    const blanks = added.map((_, at): [number, unknown] => [table.end + at, ""]);
    const changed = table.changedCells(edit, added);
    const unquotable =
      dialect.quoteChar === NO_QUOTES && [...changed.values()].some((value) => /[\t\r\n]/.test(asCellText(value)));
    if (!changed.has(-1) && !unquotable) return withCells(line, new Map([...blanks, ...changed]), dialect);
    edits.refuse(row, unquotable ? "a file without quotes cannot hold a tab or a line break in a cell" : NO_HEADER);
    return withCells(line, new Map(blanks), dialect);
  };
  for await (const lines of linesOf(file, dialect)) yield lines.map(rewritten).join("");
}

/** The other cells keep their own characters, quotes and all. */
function withCells(line: TextLine, changed: Map<number, unknown>, { delimiter, quoteChar }: Dialect): string {
  if (changed.size === 0) return line.text;
  const body = line.text.replace(/\r?\n$|\r$/, "");
  const written: string[] = [];
  let start = 0;
  for (const cell of line.cells) {
    const length = body[start] === quoteChar ? cell.length + cell.split(quoteChar).length : cell.length;
    const end = body.indexOf(delimiter, start + length);
    written.push(body.slice(start, end === -1 ? undefined : end));
    start = end + delimiter.length;
  }
  for (const [index, value] of changed) {
    const text = asCellText(value);
    const needsQuotes =
      written[index]?.[0] === quoteChar || /["\r\n]/.test(text) || text.includes(delimiter.trim() || delimiter);
    written[index] = needsQuotes && quoteChar !== NO_QUOTES ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return Array.from(written, (cell) => cell ?? "").join(delimiter) + line.text.slice(body.length);
}
