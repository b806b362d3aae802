/**
 * The key file: canonical JSON Lines in UTF-8, with no BOM, LF line ends and no final LF.
 *
 *   {"format":"corrigenda-key","round":…,"salt":…,"version":1}   the salt stops anyone guessing the key from its hash
 *   {"key":…,"label":…,"origin":…}                               one line an item, in source order
 *   {"pad":"   …"}                                               the padding stops its length giving the key away
 */
import * as z from "zod";
import { canonical } from "./canonical.js";
import { digestSchema } from "./commitment.js";
import { CorrigendaError } from "./errors.js";
import { type Item, keySchema, ordinal, originSchema } from "./task.js";

const settings = z.record(z.string(), z.unknown());

const sourceFileSchema = z.strictObject({
  name: z.string(),
  sha256: digestSchema,
  container: z.string(),
  shape: z.string(),
  /** The options that it was read with. */
  options: settings,
});
export type SourceFile = z.infer<typeof sourceFileSchema>;

/** Where a task came from. It depends on the key, so it is sealed with the key. */
export const provenanceSchema = z.strictObject({
  sources: z.array(sourceFileSchema).optional(),
  generated: z.strictObject({ version: ordinal, seed: z.string(), options: settings }).optional(),
});
export type Provenance = z.infer<typeof provenanceSchema>;

const headerSchema = provenanceSchema.extend({
  format: z.literal("corrigenda-key"),
  version: z.literal(1),
  round: z.string(),
  salt: z.string(),
});

export const keyLineSchema = z.strictObject({ label: ordinal, origin: originSchema, key: keySchema });
export type KeyLine = z.infer<typeof keyLineSchema>;

export interface KeyFile extends Provenance {
  round: string;
  salt: string;
  lines: KeyLine[];
}

const WORTH_COMPILING = 1000;
const KIB = 1024;
const MOST_ITEMS_OF_FIXED_SIZE = 200;
const PAD_OPENING = '\n{"pad":"';
const PAD_CLOSING = '"}';

function roomFor({ problem, steps = [], choices = [] }: Item): number {
  const textBytes = Buffer.byteLength([problem, ...steps, ...choices].join(""));
  return Math.max(8 * KIB, 2 * textBytes, 256 * steps.length);
}

/** Up to 200 items the size depends only on the task; beyond that it is the next power of two. */
function paddedSize(items: readonly Item[], unpadded: number): number {
  if (items.length > MOST_ITEMS_OF_FIXED_SIZE) return 2 ** Math.ceil(Math.log2(unpadded));
  const size = items.reduce((sum, item) => sum + roomFor(item), 64 * KIB);
  if (unpadded <= size) return size;
  throw new CorrigendaError(
    "KEY_TOO_LONG",
    `The key does not fit the ${size} bytes that a key for this task is padded to, and a longer file would hint at its defects.`,
    "Shorten its notes and repairs, or keep the key yourself and seal its hash with --sha256 and --bytes.",
  );
}

export function writeKeyFile({ lines, ...header }: KeyFile, items: readonly Item[]): Uint8Array {
  const records = [{ format: "corrigenda-key", version: 1, ...header }, ...lines];
  const text = records.map(canonical).join("\n") + PAD_OPENING;
  const bytes = Buffer.alloc(paddedSize(items, Buffer.byteLength(text) + PAD_CLOSING.length), " ");
  bytes.write(text);
  bytes.write(PAD_CLOSING, bytes.length - PAD_CLOSING.length);
  return bytes;
}

/** Tolerates a BOM, CRLF and a final LF, so that a study can go on with a key whose status is `mismatch`. */
export function readKeyFile(bytes: Uint8Array): KeyFile {
  const [first = "", ...rest] = new TextDecoder().decode(bytes).trimEnd().split("\n").slice(0, -1);
  const { format, version, ...header } = readLine(headerSchema, first, 1);
  const schema = rest.length > WORTH_COMPILING ? z.compile(keyLineSchema) : keyLineSchema;
  return { ...header, lines: rest.map((line, index) => readLine(schema, line, index + 2)) };
}

function readLine<Line>(schema: z.ZodType<Line>, line: string, number: number): Line {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    // The parser's own message would quote the key.
    throw new CorrigendaError(
      "KEY_UNREADABLE",
      `Line ${number} of the key file is not in the form that it was sealed in.`,
      "Reveal the original file with --key, or record the key as withheld with --withheld.",
    );
  }
}
