/** What a facilitator hands in: a file, a pipe, or text that was pasted. */
import { createReadStream } from "node:fs";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import type { Input } from "../../datasets/index.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { Reply } from "../exchange/index.js";

export interface Given {
  name: string;
  bytes: Uint8Array;
}

export interface TextOptions {
  /** A WHATWG encoding label. UTF-8 by default. */
  encoding?: string;
}

function tooLarge(name: string, limit: number): CorrigendaError {
  const message = `${name} is larger than the limit of ${limit / 2 ** 20} MiB.`;
  return new CorrigendaError("LIMIT_EXCEEDED", message, "Check that it is the right file.");
}

export async function readGiven(input: Input, limit: number = LIMITS.replyBytes): Promise<Given> {
  if (typeof input !== "string") {
    if (input.bytes.length > limit) throw tooLarge(input.name, limit);
    return input;
  }
  const name = input === "-" ? "stdin" : input;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of input === "-" ? process.stdin : createReadStream(input)) {
      size += chunk.length;
      if (size > limit) throw tooLarge(name, limit);
      chunks.push(chunk);
    }
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const cause =
      code === "ENOENT" ? "no such file" : code === "EISDIR" ? "this is a folder" : `cannot be read (${code})`;
    throw new CorrigendaError("UNREADABLE_FILE", `${name}: ${cause}.`, "Check the path.");
  }
  return { name, bytes: Buffer.concat(chunks) };
}

export function textOf({ name, bytes }: Given, { encoding = "utf-8" }: TextOptions): string {
  const advice =
    'Save it as UTF-8, or name its encoding: --encoding utf-16le for "Unicode text" or PowerShell, --encoding windows-1252 for "ANSI".';
  const refusal = new CorrigendaError("BAD_ENCODING", `${name} is not text in the encoding ${encoding}.`, advice);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal;
  }
  if (text.includes("\0")) throw refusal;
  return text;
}

export async function readText(input: Input, options: TextOptions): Promise<string> {
  return textOf(await readGiven(input), options);
}

/** How a text reached the study. */
export interface Delivery {
  /** Default: `file`, or `pipe` for standard input. */
  via?: "file" | "pipe" | "clipboard" | "workbench";
  /** Who carried it. */
  facilitator?: string;
  /** Whether the chat had no earlier messages. */
  freshChat?: boolean;
  /** A transcription in labelled lines, for prose that the reader cannot follow. */
  reading?: Input;
  /** Who made the transcription. Default: the facilitator. */
  readingBy?: string;
}

export function readerOf({ readingBy, facilitator }: Delivery): string {
  return readingBy?.trim() || facilitator?.trim() || "the facilitator";
}

export function replyOf(text: string, source: Input | undefined, delivery: Delivery, reading?: string): Reply {
  const { via = source === "-" ? "pipe" : "file", facilitator, freshChat } = delivery;
  return {
    text,
    via,
    facilitator,
    freshChat,
    reading: reading === undefined ? undefined : { by: readerOf(delivery), text: reading },
  };
}

/** A reply that is given as `text` or else in `source`. Undefined when there is neither. */
export async function readGivenReply(
  source: Input | undefined,
  options: Delivery & TextOptions & { text?: string },
): Promise<Reply | undefined> {
  const text = options.text ?? (source === undefined ? undefined : await readText(source, options));
  if (text === undefined) return undefined;
  if (text.trim() === "")
    throw new CorrigendaError("EMPTY_REPLY", "The reply is empty, so nothing was recorded.", "Copy it again.");
  return replyOf(
    text,
    source,
    options,
    options.reading === undefined ? undefined : await readText(options.reading, options),
  );
}
