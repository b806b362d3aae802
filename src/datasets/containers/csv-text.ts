/** Delimited text as rows of cells, each with its place and its own characters. */
import Papa from "papaparse";
import type { DataFile } from "../data-file.js";
import { countLineEnds, headText, lineEndOf, textChunks } from "../text.js";
import { MAX_RECORD_LENGTH, type NamesColumns, recordTooLong } from "./container.js";
import { findHeader, type Header, type Line } from "./table.js";

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
  quoteChar: string;
}

export interface TextLine extends Line {
  /** With its line end. */
  text: string;
  badQuotes: boolean;
}

/** Many programs write TSV with no quoting at all, so that a quote is a character like any other. */
export const NO_QUOTES = "\0";

const CANDIDATES = [
  ...[",", "\t", ";", "|", ", ", "; "].map((delimiter) => ({ delimiter, quoteChar: '"' })),
  { delimiter: "\t", quoteChar: NO_QUOTES },
];
const SAMPLE_LENGTH = 32 * 1024;

export const QUOTE_ADVICE = 'Close the quote, and write a quote inside a quoted cell twice: "a ""b"" c".';

/** The dialect that finds a known header, and under which most rows are as wide as each other. */
export function findDialect(file: DataFile, namesColumns: NamesColumns): { dialect: Dialect; header?: Header } {
  const head = headText(file);
  const newline = lineEndOf(head);
  const candidates = CANDIDATES.filter(({ delimiter }, index) => index === 0 || head.includes(delimiter));
  const tried = candidates.map((candidate) => {
    const dialect = { ...candidate, newline };
    const parse = (length: number): TextLine[] => parseLines(head.slice(0, length), dialect, 1, length < head.length);
    const short = parse(SAMPLE_LENGTH);
    const lines = short.length > 20 ? short : parse(head.length);
    const header = findHeader(lines, namesColumns);
    const columns = header?.names.length ?? 0;
    const regular = lines.filter(
      ({ cells, badQuotes }) => !badQuotes && cells.length === header?.width && cells.length >= columns,
    );
    // Measured in characters, since a wrong dialect also cuts cells with line breaks into many rows.
    const covered =
      regular.reduce((sum, { text }) => sum + text.length, 0) /
      (lines.reduce((sum, { text }) => sum + text.length, 0) || 1);
    return { dialect, header, score: columns < 2 ? 0 : (header?.isKnown ? 3 : 1) + Math.round(covered * 100) / 100 };
  });
  return tried.reduce((best, next) => (next.score > best.score ? next : best));
}

export async function* linesOf(file: DataFile, dialect: Dialect): AsyncGenerator<TextLine[]> {
  let rest = "";
  let line = 1;
  for await (const chunk of textChunks(file)) {
    const text = rest + chunk;
    const lines = parseLines(text, dialect, line, true);
    const used = lines.reduce((sum, each) => sum + each.text.length, 0);
    line += countLineEnds(text, 0, used, dialect.newline);
    rest = text.slice(used);
    yield lines;
    if (rest.length > MAX_RECORD_LENGTH) throw recordTooLong(file, line, `A quote may be left open. ${QUOTE_ADVICE}`);
  }
  yield parseLines(rest, dialect, line, false);
}

/** When `isCut`, the last row may be incomplete and is left out. */
function parseLines(text: string, dialect: Dialect, firstLine: number, isCut: boolean): TextLine[] {
  const lines: TextLine[] = [];
  let start = 0;
  let line = firstLine;
  const step = ({ data, errors, meta }: Papa.ParseStepResult<string[][]>): void => {
    const cells = data[0] ?? [];
    const own = text.slice(start, meta.cursor);
    // Splitting at LF alone lets one file mix LF and CRLF.
    if (cells.at(-1)?.endsWith("\r")) cells.push((cells.pop() as string).slice(0, -1));
    lines.push({ cells, line, text: own, badQuotes: errors.length > 0 });
    line += countLineEnds(own, 0, own.length, dialect.newline);
    start = meta.cursor;
  };
  new Papa.Parser({ ...dialect, step }).parse(text, 0, isCut);
  return lines;
}
