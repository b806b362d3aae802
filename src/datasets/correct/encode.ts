import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import type { DataFile } from "../data-file.js";
import { decoderFor } from "../text.js";

const MULTIBYTE = /^(big5|euc-|gb|iso-2022|shift_jis)/;

/** Text in the source's encoding, after a byte order mark if the source has one. Bytes pass through. */
export async function* encodedLike(
  file: DataFile,
  parts: AsyncIterable<string | Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const { encoding } = decoderFor(file, true);
  const encode = encoderFor(encoding);
  if (encoding.startsWith("utf-") && file.startsWith(Buffer.from(encode("\ufeff")).toString("latin1")))
    yield encode("\ufeff");
  for await (const part of parts) {
    try {
      yield typeof part === "string" ? encode(part) : part;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      const cause = `a correction holds a character that ${encoding} does not have.`;
      throw file.error(
        "BAD_ENCODING",
        null,
        cause,
        "Rule again without that character, or audit a UTF-8 copy of the file.",
      );
    }
  }
}

function encoderFor(encoding: string): (text: string) => Uint8Array {
  if (encoding === "utf-8") return (text) => Buffer.from(text);
  if (encoding === "utf-16le") return (text) => Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return (text) => Buffer.from(text, "utf16le").swap16();
  return MULTIBYTE.test(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}
