import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { CorrigendaError } from "../protocol/errors.js";
import { LIMITS } from "../protocol/limits.js";
import { fileError, mebibytes, type Place } from "./errors.js";
import { Notices } from "./notices.js";
import type { ReadOptions, Source } from "./types.js";

const CHUNK_BYTES = 256 * 1024;

export type FoundFile = Pick<Source, "name" | "path" | "content" | "size">;

/** One input file, unpacked if it is gzip. It can be read any number of times. */
export class DataFile {
  readonly notices = new Notices();
  /** The first 256 KiB or so, for recognising the container. */
  head: Buffer = Buffer.alloc(0);
  gzip = false;
  /** How far the latest pass has come, in the file's own bytes. */
  bytesRead = 0;

  private constructor(
    readonly found: FoundFile,
    readonly options: ReadOptions,
  ) {}

  static async open(found: FoundFile, options: ReadOptions): Promise<DataFile> {
    const file = new DataFile(found, options);
    await file.#readHead();
    file.gzip = file.startsWith("\x1f\x8b");
    if (file.gzip) await file.#readHead();
    return file;
  }

  /** In lower case, without the dot or a final `.gz`. */
  get extension(): string {
    return /\.(\w+)$/.exec(this.found.name.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
  }

  startsWith(magic: string): boolean {
    return this.head.toString("latin1", 0, magic.length) === magic;
  }

  error(code: string, at: Place | null, cause: string, nextStep: string): CorrigendaError {
    return fileError(code, this.found.path, at, cause, nextStep);
  }

  async *chunks(): AsyncGenerator<Buffer> {
    const stored = this.storedChunks();
    try {
      // A failure of either stream reaches the reader of the last, so the callback has nothing to do.
      yield* this.gzip ? pipeline(Readable.from(stored), createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stored;
    } catch (error) {
      const cause = `cannot be ${this.gzip ? "unpacked" : "read"} (${(error as Error).message}).`;
      throw this.error("UNREADABLE_FILE", null, cause, "Check that the file is whole and that you may read it.");
    }
  }

  /** The chunks of a file that has to be held in memory all at once. */
  async *limitedChunks(): AsyncGenerator<Buffer> {
    this.checkWholeSize(this.found.size);
    let size = 0;
    for await (const chunk of this.chunks()) {
      size += chunk.length;
      this.checkWholeSize(size);
      yield chunk;
    }
  }

  async bytes(): Promise<Buffer> {
    return Buffer.concat(await Array.fromAsync(this.limitedChunks()));
  }

  checkWholeSize(size: number): void {
    if (size > LIMITS.wholeFileBytes) throw tooLarge(this.found.path);
  }

  async #readHead(): Promise<void> {
    for await (const chunk of this.chunks()) {
      this.head = chunk;
      return;
    }
    this.head = Buffer.alloc(0);
  }

  /** The bytes as they are on disk, still packed. */
  async *storedChunks(): AsyncGenerator<Buffer> {
    const { content } = this.found;
    this.bytesRead = 0;
    const chunks =
      "path" in content ? createReadStream(content.path, { highWaterMark: CHUNK_BYTES }) : slices(content.bytes);
    for await (const chunk of chunks) {
      this.bytesRead += chunk.length;
      yield chunk;
    }
  }
}

function* slices(bytes: Uint8Array): Generator<Buffer> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  for (let start = 0; start < buffer.length; start += CHUNK_BYTES) yield buffer.subarray(start, start + CHUNK_BYTES);
}

export function tooLarge(path: string): CorrigendaError {
  return new CorrigendaError(
    "LIMIT_EXCEEDED",
    `${path}: more than ${mebibytes(LIMITS.wholeFileBytes)} once unpacked, the limit for a file that cannot be streamed.`,
    "Split it, or save it as a JSON Lines or CSV file, which is streamed.",
  );
}
