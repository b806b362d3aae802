import type * as z from "zod";
import { parseJson } from "../containers/json-text.js";
import type { DataFile } from "../data-file.js";
import type { Place } from "../errors.js";

/** The part of a log that we read, or an error that names the field. It never quotes a value, which may be a target. */
export function parsePart<Part>(file: DataFile, schema: z.ZodType<Part>, value: unknown, at: Place | null): Part {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const field = error.issues[0]?.path.join(".") || "the record";
  const nextStep =
    "Give the log as its tool wrote it. If it is no log, take out the fields that make it look like one.";
  throw file.error("BAD_LOG", at, `${field} is missing, or is not what such a log holds there.`, nextStep);
}

/** Logs are full of long timings, and keeping those exact would double the time. Only NaN needs the careful parser. */
export function parseLog(file: DataFile, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJson(file, text, 1);
  }
}
