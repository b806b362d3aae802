/**
 * An author-kept key, made safe to commit to in public:
 *
 *   corrigenda-key-salt <64 hex digits>    so that the key cannot be guessed from its hash
 *   <the key; if it is UTF-8, with no BOM and with LF line ends>
 *   corrigenda-key-padding ......          up to 64 KiB, or the next power of two; no final LF
 */
import { isUtf8 } from "node:buffer";
import { randomBytes } from "node:crypto";
import type { Commitment } from "../../protocol/commitment.js";

const SALT = "corrigenda-key-salt ";
const PADDING = "\ncorrigenda-key-padding ";
const SMALLEST = 64 * 1024;

export function prepareKey(key: Uint8Array): Uint8Array {
  const body = isUtf8(key) ? Buffer.from(new TextDecoder().decode(key).replace(/\r\n?/g, "\n")) : key;
  const unpadded = Buffer.concat([
    Buffer.from(`${SALT}${randomBytes(32).toString("hex")}\n`),
    body,
    Buffer.from(PADDING),
  ]);
  const prepared = Buffer.alloc(Math.max(SMALLEST, 2 ** Math.ceil(Math.log2(unpadded.length + 1))), ".");
  unpadded.copy(prepared);
  return prepared;
}

/** Its size shows it, so an author need hand over nothing but the hash and the byte count. */
export const isPrepared = ({ bytes }: Commitment): boolean =>
  bytes !== null && bytes >= SMALLEST && Number.isInteger(Math.log2(bytes));

/** The key inside a prepared file. Any other file is its own key. */
export function unpreparedKey(bytes: Uint8Array): Uint8Array {
  const file = Buffer.from(bytes);
  const end = file.lastIndexOf(PADDING);
  return file.subarray(0, SALT.length + 3).includes(SALT) && end > 0
    ? file.subarray(file.indexOf("\n") + 1, end)
    : bytes;
}
