/** The entries of a zip file, one at a time, so that a log may be far larger than memory once unpacked. */
import { type AsyncFlateStreamHandler, Unzip, type UnzipDecoder, UnzipInflate } from "fflate";
import { Decompress } from "fzstd";
import { CorrigendaError } from "../../protocol/errors.js";
import type { DataFile } from "../data-file.js";

/** Newer Inspect logs use Zstandard, method 93 of zip. */
class UnzipZstd implements UnzipDecoder {
  static compression = 93;
  ondata: AsyncFlateStreamHandler = () => undefined;
  readonly #stream = new Decompress((data, isFinal) =>
    this.ondata(null, data as Uint8Array<ArrayBuffer>, isFinal ?? false),
  );

  push(chunk: Uint8Array, isFinal: boolean): void {
    this.#stream.push(chunk, isFinal);
  }
}

/** Small pieces bound how much one push can unpack to. */
const PUSH_BYTES = 32 * 1024;

export async function* zipEntries(
  file: DataFile,
  isWanted: (name: string) => boolean,
): AsyncGenerator<[name: string, bytes: Buffer]> {
  const ready: [string, Buffer][] = [];
  const unzip = new Unzip((entry) => {
    const parts: Uint8Array[] = [];
    let size = 0;
    const wanted = isWanted(entry.name);
    // An entry that is never started would be kept in memory.
    entry.ondata = (error, data, isFinal) => {
      if (error) throw error;
      size += data.length;
      file.checkWholeSize(size);
      if (wanted) parts.push(data);
      if (wanted && isFinal) ready.push([entry.name, Buffer.concat(parts)]);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  unzip.register(UnzipZstd);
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
