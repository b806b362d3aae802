import { TextDecoder } from "@exodus/bytes/encoding.js";
import { CorrigendaError } from "../protocol/errors.js";
import type { DataFile } from "./data-file.js";
import { quoted } from "./errors.js";

export function decoderFor(file: DataFile, fatal: boolean): InstanceType<typeof TextDecoder> {
  const label = file.options.encoding ?? "utf-8";
  try {
    return new TextDecoder(label, { fatal });
  } catch {
    const nextStep = "Give a label such as utf-8, utf-16le, windows-1252 or shift_jis.";
    throw new CorrigendaError("BAD_OPTION", `--encoding ${quoted(label)} is not an encoding.`, nextStep);
  }
}

/** The start of the file, for recognising it. Bad bytes are reported when the file is read in earnest. */
export function headText(file: DataFile): string {
  return decoderFor(file, false).decode(file.head);
}

export async function* textChunks(file: DataFile, chunks = file.chunks()): AsyncGenerator<string> {
  const decoder = decoderFor(file, true);
  try {
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw error instanceof TypeError ? await badEncoding(file) : error;
  }
}

export async function wholeText(file: DataFile): Promise<string> {
  return (await Array.fromAsync(textChunks(file, file.limitedChunks()))).join("");
}

export function countLineEnds(text: string, start = 0, end = text.length, lineEnd = "\n"): number {
  const part = text.slice(start, end);
  let count = 0;
  for (let at = part.indexOf(lineEnd); at !== -1; at = part.indexOf(lineEnd, at + 1)) count++;
  return count;
}

/** The line of each offset, asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  const lineEnd = lineEndOf(text.slice(0, 65_536));
  let line = 1;
  let counted = 0;
  return (offset) => {
    line += countLineEnds(text, counted, offset, lineEnd);
    counted = Math.max(counted, offset);
    return line;
  };
}

/** The character that ends lines: CR only in files from old Macs, which have no LF after their first line. */
export function lineEndOf(text: string): "\n" | "\r" {
  return /^[^\n]*?\r[^\n]/.test(text) && countLineEnds(text) < countLineEnds(text, 0, text.length, "\r") ? "\r" : "\n";
}

async function badEncoding(file: DataFile): Promise<CorrigendaError> {
  const decoder = decoderFor(file, false);
  let line = 1;
  for await (const chunk of file.chunks()) {
    const [before = "", after] = decoder.decode(chunk, { stream: true }).split("\ufffd", 2);
    line += countLineEnds(before);
    if (after !== undefined) break;
  }
  return file.error(
    "BAD_ENCODING",
    { line },
    `the text is not valid ${decoder.encoding.toUpperCase()}.`,
    'Save it as UTF-8, or name its encoding: --encoding windows-1252 for a Western spreadsheet, --encoding utf-16le for "Unicode text".',
  );
}
