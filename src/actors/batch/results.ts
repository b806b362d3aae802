/**
 * Reads the output and error files of a batch: a line for each request, with its `custom_id` and either a `response`
 * (`status_code` and `body`) or an `error`. Early versions of vLLM put the body itself in `response`.
 */
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import * as z from "zod";
import { DataFile } from "../../datasets/data-file.js";
import type { Input } from "../../datasets/index.js";
import { findFiles } from "../../datasets/inputs.js";
import { textChunks } from "../../datasets/text.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import { OVERLONG, parseJson, type RawReply } from "../models/response.js";

/** A line with no `result` cannot be read, as when a download was cut short. */
export interface BatchLine {
  place: string;
  result?: { id: string; raw: RawReply };
}

const lineSchema = z.object({
  custom_id: z.string(),
  response: z.looseObject({ status_code: z.int().optional(), body: z.unknown().optional() }).nullish(),
  error: z.unknown().optional(),
  method: z.string().optional(),
});

function rawReplyOf({ response, error }: z.infer<typeof lineSchema>): RawReply {
  const body = response?.body ?? (response?.choices ? response : undefined);
  if (body && !error) return { status: response?.status_code ?? 200, body: JSON.stringify(body) };
  return {
    status: Math.max(400, response?.status_code ?? 0),
    body: JSON.stringify({ error: Object(error).error ?? error }),
  };
}

function readLine(text: string, place: string): BatchLine {
  const line = lineSchema.safeParse(parseJson(text)).data;
  if (!line) return { place };
  if (line.method && !line.response && !line.error) {
    const nextStep = "Send it to the batch service, and give --batch-in the output and error files that come back.";
    throw new CorrigendaError("NOT_RESULTS", `${place} is a request, not a result.`, nextStep);
  }
  const isOverlong = Buffer.byteLength(text) > LIMITS.replyBytes;
  return { place, result: { id: line.custom_id, raw: isOverlong ? OVERLONG : rawReplyOf(line) } };
}

export async function* readResults(inputs: readonly Input[]): AsyncGenerator<BatchLine> {
  for (const found of (await findFiles(inputs)).files) {
    const input = Readable.from(textChunks(await DataFile.open(found, {})));
    let number = 0;
    for await (const text of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      number += 1;
      if (text.trim()) yield readLine(text.trim(), `${found.path}:${number}`);
    }
  }
}
