/** What CSV and sheets share: finding the header under any title rows, and turning the rows below into records. */
import type { DataFile } from "../data-file.js";
import { quoted } from "../errors.js";
import type { Fields } from "../values.js";
import { type Change, COMMENTS, type NamesColumns, type Row } from "./container.js";
import { jsonOf } from "./json-edit.js";

export interface Line {
  cells: string[];
  line: number;
}

export interface Header {
  /** A column with no name goes by its number, from 1. */
  names: string[];
  /** Null for a table with no header. */
  line: number | null;
  firstDataLine: number;
  /** Whether the names are those of a task, and not a guess for the error message. */
  isKnown: boolean;
  /** How many cells most rows have. */
  width: number;
}

const MAX_TITLE_ROWS = 50;

const TOTAL = /^\s*((grand|sub) ?)?totals?:?\s*$/i;
/** `12`, `$1,200.50`, `40 questions` or `=SUM(B2:B9)`. */
const FIGURE = /^\s*(=|\W{0,2}\d[\d.,\s]*\W?\p{L}*\s*$)/u;
/** The line under a header in Markdown. */
const RULE = /^\s*:?-{3,}:?\s*$/;

const isFilled = (cell: string): boolean => cell.trim() !== "";
const filledCount = ({ cells }: Line): number => cells.filter(isFilled).length;

/** `start` is the first rows of the table. Undefined when they are all empty. */
export function findHeader(start: readonly Line[], namesColumns: NamesColumns): Header | undefined {
  const lines = start.filter(filledCount).slice(0, 4 * MAX_TITLE_ROWS);
  const known = lines.slice(0, MAX_TITLE_ROWS).find(({ cells }) => namesColumns(cells.map((cell) => cell.trim())));
  const usualCount = commonest(lines.map(filledCount));
  const first =
    known ?? lines.find((line) => filledCount(line) >= Math.min(usualCount, Math.max(2, usualCount / 2 + 1)));
  if (first === undefined) return undefined;
  const below = lines.filter(({ line }) => line > first.line);
  const width = below.length > 0 ? commonest(below.map(({ cells }) => cells.length)) : first.cells.length;
  const numbers = first.cells.map((_, index) => String(index + 1));
  if (!known && (namesColumns(numbers) || isLikeData(first, below))) {
    return { names: numbers, line: null, firstDataLine: first.line, isKnown: false, width };
  }
  const names = first.cells.map((cell, index) => cell.trim() || String(index + 1));
  return { names, line: first.line, firstDataLine: first.line + 1, isKnown: known !== undefined, width };
}

function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** A first row is no header when it ends in a lone letter or a number, as the rows below it do. */
function isLikeData(first: Line, below: Line[]): boolean {
  const last = ({ cells }: Line): string => cells.findLast(isFilled)?.trim() ?? "";
  return [/^[A-Ea-e]$/, /^-?[\d.]+$/].some(
    (kind) => kind.test(last(first)) && below.filter((line) => kind.test(last(line))).length >= below.length / 2,
  );
}

/** A question can be filed under "Total" too, so the rest of the row must be figures. */
function isTotal(cells: string[]): boolean {
  const first = cells.findIndex(isFilled);
  return TOTAL.test(cells[first] ?? "") && cells.slice(first + 1).every((cell) => !isFilled(cell) || FIGURE.test(cell));
}

/** Numbers the records of a table, and says what it passes over. */
export class TableReader {
  readonly #names: string[];
  #row = 0;

  constructor(
    private readonly file: DataFile,
    readonly header: Header,
  ) {
    this.#names = header.names.map((name, index) => {
      if (header.names.indexOf(name) === index) return name;
      file.notices.add(`Two columns are named ${quoted(name)}; the later is known by its number, ${index + 1}`);
      return String(index + 1);
    });
  }

  /** Undefined for a line that is no record. */
  read(at: Line): Row | undefined {
    const { cells, line } = at;
    const { header, file } = this;
    if (line === header.line || !cells.some(isFilled)) return undefined;
    if (line < header.firstDataLine) return void file.notices.add("Passed over title rows", at);
    if (cells.length === 1 && /^(#|```)/.test(cells[0] ?? "")) return void file.notices.add(COMMENTS, at);
    if (isTotal(cells)) return void file.notices.add("Passed over rows of totals", at);
    if (cells.every((cell) => !isFilled(cell) || RULE.test(cell)))
      return void file.notices.add("Passed over ruled lines", at);
    if (header.line !== null && cells.every((cell, index) => !isFilled(cell) || cell.trim() === header.names[index])) {
      return void file.notices.add("Passed over repeats of the header", at);
    }
    const columns = header.names.length;
    // A row that is longer than the rest has slid to the right, even if what fell off its end is blank.
    if (cells.length > columns && (cells.length > header.width || cells.slice(columns).some(isFilled))) {
      const cause = `the row has ${cells.length} cells, and the table has ${columns} columns.`;
      throw file.error("BAD_RECORD", at, cause, "Put double quotes around any cell that holds the separator.");
    }
    if (cells.length < Math.min(columns, header.width))
      file.notices.add("Read missing cells at the end of a row as empty", at);
    const fields: Fields = {};
    for (let index = 0; index < columns; index++) fields[this.#names[index] as string] = cells[index] ?? "";
    return { fields, row: ++this.#row, line };
  }

  /** The changes to one row by the index of their column, where `added` follow the table's own. */
  changedCells(changes: readonly Change[], added: readonly string[]): Map<number, unknown> {
    const indexOf = (name: string): number =>
      added.includes(name) ? this.end + added.indexOf(name) : this.#names.indexOf(name);
    return new Map(changes.map(({ path, value }) => [indexOf(String(path[0])), value]));
  }

  get names(): readonly string[] {
    return this.#names;
  }

  /** The index at which new columns go. */
  get end(): number {
    return Math.max(this.#names.length, this.header.width);
  }
}

export function asCellText(value: unknown): string {
  return value === null ? "" : typeof value === "object" ? jsonOf(value) : String(value);
}

export const NO_HEADER = "the table has no header, so it cannot gain a column; --drop-retired needs none";
