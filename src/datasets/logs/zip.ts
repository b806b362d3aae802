/** The entries of a zip file, one at a time, so that a log may be far larger than memory once unpacked. */
import { inflateRawSync } from "node:zlib";
import { type AsyncFlateStreamHandler, Unzip, type UnzipDecoder, type UnzipDecoderConstructor } from "fflate";
import { Decompress, decompress } from "fzstd";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { DataFile } from "../data-file.js";

type Unpack = (packed: Buffer, size: number | undefined) => Uint8Array;

/** A stream sets aside a window of megabytes, so it serves only for an entry that does not state its size. */
function unpackZstd(file: DataFile, packed: Buffer, size: number | undefined): Uint8Array {
  // fzstd compares its output buffer with 1, which would spell the whole buffer out as text, twice.
  if (size !== undefined) return decompress(packed, Object.assign(new Uint8Array(size), { toString: () => "" }));
  const parts: Uint8Array[] = [];
  let length = 0;
  new Decompress((part) => {
    length += part.length;
    file.checkWholeSize(length);
    parts.push(part);
  }).push(packed, true);
  return Buffer.concat(parts);
}

/** Unpacks each entry in one call, which for a log's many small entries is several times as fast as a stream. */
function decoder(
  file: DataFile,
  method: number,
  isWanted: (name: string) => boolean,
  unpack: Unpack,
): UnzipDecoderConstructor {
  return class implements UnzipDecoder {
    static compression = method;
    ondata: AsyncFlateStreamHandler = () => undefined;
    readonly #parts: Uint8Array[] = [];

    constructor(
      private readonly name: string,
      packedSize?: number,
      private readonly size?: number,
    ) {
      if (isWanted(name)) file.checkWholeSize(size ?? packedSize ?? 0);
    }

    push(chunk: Uint8Array, isFinal: boolean): void {
      if (!isWanted(this.name)) return;
      this.#parts.push(chunk);
      if (isFinal) this.ondata(null, unpack(Buffer.concat(this.#parts), this.size) as Uint8Array<ArrayBuffer>, true);
    }
  };
}

/** Zip's numbers for them. Newer Inspect logs use Zstandard. */
const [STORED, DEFLATE, ZSTD] = [0, 8, 93];

/** fflate calls itself again for each entry of a piece, so the pieces are small. */
const PUSH_BYTES = 32 * 1024;

export async function* zipEntries(
  file: DataFile,
  isWanted: (name: string) => boolean,
): AsyncGenerator<[name: string, text: string]> {
  const ready: [string, string][] = [];
  const unzip = new Unzip((entry) => {
    entry.ondata = (error, data) => {
      if (error) throw error;
      ready.push([entry.name, Buffer.from(data.buffer, data.byteOffset, data.length).toString()]);
    };
    // An entry that is never started would be kept in memory.
    entry.start();
  });
  unzip.register(decoder(file, STORED, isWanted, (packed) => packed));
  unzip.register(
    decoder(file, DEFLATE, isWanted, (packed) => inflateRawSync(packed, { maxOutputLength: LIMITS.wholeFileBytes })),
  );
  unzip.register(decoder(file, ZSTD, isWanted, (packed, size) => unpackZstd(file, packed, size)));
  function push(chunk: Uint8Array, isFinal: boolean): void {
    try {
      unzip.push(chunk, isFinal);
    } catch (error) {
      if (error instanceof CorrigendaError) throw error;
      const nextStep = "Copy it again, or wait until the evaluation has finished.";
      throw file.error("BAD_LOG", null, "it is cut off or damaged, and cannot be unpacked.", nextStep);
    }
  }
  for await (const chunk of file.chunks()) {
    for (let start = 0; start < chunk.length; start += PUSH_BYTES) {
      push(chunk.subarray(start, start + PUSH_BYTES), false);
      yield* ready.splice(0);
    }
  }
  push(new Uint8Array(), true);
  yield* ready;
}
