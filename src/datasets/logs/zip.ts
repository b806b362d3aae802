/** The entries of a zip file, one at a time, so that a log may be far larger than memory once unpacked. */
import { inflateRawSync, zstdDecompressSync } from "node:zlib";
import { type AsyncFlateStreamHandler, Unzip, type UnzipDecoder, type UnzipDecoderConstructor } from "fflate";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import { type DataFile, tooLarge } from "../data-file.js";

type Unpack = (packed: Buffer<ArrayBuffer>, limit: { maxOutputLength: number }) => Uint8Array<ArrayBuffer>;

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
      size?: number,
    ) {
      if (isWanted(name)) file.checkWholeSize(size ?? packedSize ?? 0);
    }

    push(chunk: Uint8Array, isFinal: boolean): void {
      if (!isWanted(this.name)) return;
      this.#parts.push(chunk);
      if (isFinal)
        this.ondata(null, unpack(Buffer.concat(this.#parts), { maxOutputLength: LIMITS.wholeFileBytes }), true);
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
  unzip.register(decoder(file, DEFLATE, isWanted, inflateRawSync));
  unzip.register(decoder(file, ZSTD, isWanted, zstdDecompressSync));
  function push(chunk: Uint8Array, isFinal: boolean): void {
    try {
      unzip.push(chunk, isFinal);
    } catch (error) {
      if (error instanceof CorrigendaError) throw error;
      if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(file.found.path);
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
