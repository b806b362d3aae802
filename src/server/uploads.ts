/** Uploaded files stay bytes in memory, and what a request calls a file is only ever its label. */
import type { Context } from "hono";
import * as z from "zod";
import { LIMITS } from "../protocol/limits.js";
import { atMost } from "./guards.js";
import { badRequest, shaped } from "./input.js";

export const readOptions = z.object({
  map: z.string().optional(),
  encoding: z.string().optional(),
  sheet: z.string().optional(),
  indexBase: z.literal([0, 1, "none"]).optional(),
});

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const uploadLimit = atMost(LIMITS.wholeFileBytes);

function labelOf({ name }: File): string {
  const last = name.split(/[\\/]/).at(-1) ?? "";
  return (
    last
      .replace(/[\p{Cc}<>:"|?*]|^\.+/gu, "_")
      .slice(-100)
      .toWellFormed() || "upload"
  );
}

function parsed(options: unknown): unknown {
  try {
    return JSON.parse(String(options ?? "{}"));
  } catch {
    throw badRequest("The form's options are not JSON.");
  }
}

/** A multipart form: each `file`, and `options` as JSON. */
export async function uploadsOf<Shape>(c: Context, schema: z.ZodType<Shape>): Promise<Shape & { files: Upload[] }> {
  await uploadLimit(c, async () => {});
  const form = await c.req.formData().catch(() => undefined);
  const sent = form?.getAll("file").filter((file) => typeof file !== "string") ?? [];
  if (sent.length === 0) throw badRequest("The request is not a form with a file.");
  const files = sent.map(async (file) => ({ name: labelOf(file), bytes: new Uint8Array(await file.arrayBuffer()) }));
  return { ...shaped(schema, parsed(form?.get("options"))), files: await Promise.all(files) };
}
