/** Everything that reaches the terminal passes through here. Results go to stdout, hints to stderr. */
import { once } from "node:events";
import { shellWord } from "../protocol/wording.js";

/** Control characters and bidirectional overrides, which could move the cursor or reorder a line. */
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Shows them as `\u001b`, which inside JSON still reads as the same text. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Users' text inside a line of ours, so that it cannot pass for another line. */
export function oneLine(text: string, width = 160): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > width ? `${line.slice(0, width - 1).toWellFormed()}…` : line;
}

export function indent(text: string, margin = "  "): string {
  return text.replace(/^(?=.)/gm, margin);
}

/** Left-aligned columns, two spaces apart. */
export function columns(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

let studyFlag = "";
let isLineInUse = false;
let isReaderGone = false;

/** A reader that has seen enough, such as `head`, closes the pipe. Work goes on, so that nothing is left half done. */
export function watchOutput(onFailure: (error: Error) => void): void {
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && !isReaderGone) onFailure(error);
    isReaderGone = true;
  });
}

/** Suggested commands then name the same study. */
export function useStudy(folder: string | undefined): void {
  studyFlag = folder === undefined ? "" : ` --study ${shellWord(folder, "DIR")}`;
}

/** Adds `--study` to each suggested command that ends a line. */
export function inStudy(text: string): string {
  return text.replace(
    /\bcorrigenda (?!check|preview|hash|generate|worker|verify |--help)[^\n`]*[^\n`.]$/gm,
    (command) => command + studyFlag,
  );
}

/** Draws over the last line of a terminal, until anything else is written. */
export function showTransient(line: string): void {
  if (!line && !isLineInUse) return;
  process.stderr.write(`\r${printable(line).slice(0, (process.stderr.columns || 80) - 1)}\u001b[K`);
  isLineInUse = line !== "";
}

export function hint(text: string): void {
  showTransient("");
  process.stderr.write(`${printable(inStudy(text))}\n`);
}

/** Writes exactly these characters, waiting for a slow reader. False once the reader has gone. */
export async function writeRaw(text: string): Promise<boolean> {
  showTransient("");
  if (isReaderGone) return false;
  if (!process.stdout.write(text)) await once(process.stdout, "drain").catch(() => undefined);
  return !isReaderGone;
}

export function printText(text: string): Promise<boolean> {
  return writeRaw(`${printable(text)}\n`);
}

export function printResult<Result>(
  { json }: { json?: boolean },
  result: Result,
  render: (result: Result) => string,
): Promise<boolean> {
  return printText(json ? JSON.stringify(result, null, 2) : render(result));
}

const CHUNK_LENGTH = 1 << 16;

/** Streams a line for each result, and stops early once the reader has gone. `render` may return no line. */
export async function printLines<Result>(
  results: AsyncIterable<Result> | Iterable<Result>,
  render: (result: Result) => string | undefined,
): Promise<void> {
  let chunk = "";
  try {
    for await (const result of results) {
      const line = render(result);
      if (line) chunk += `${line}\n`;
      if (chunk.length < CHUNK_LENGTH && !(process.stdout.isTTY && line)) continue;
      const full = chunk;
      chunk = "";
      if (!(await writeRaw(printable(full)))) return;
    }
  } finally {
    await writeRaw(printable(chunk));
  }
}
