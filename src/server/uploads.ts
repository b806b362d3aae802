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

interface Upload {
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

/** A multipart form: files by their fields' names, and `options` as JSON. */
export async function formOf<Shape>(
  c: Context,
  schema: z.ZodType<Shape>,
): Promise<{ options: Shape; uploads: (field: string) => Promise<Upload[]> }> {
  await uploadLimit(c, async () => {});
  const form = await c.req.formData().catch(() => {
    throw badRequest("The request's body is not a multipart form.");
  });
  const read = async (file: File): Promise<Upload> => ({
    name: labelOf(file),
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return {
    options: shaped(schema, parsed(form.get("options"))),
    uploads: (field) =>
      Promise.all(
        form
          .getAll(field)
          .filter((file) => typeof file !== "string")
          .map(read),
      ),
  };
}

export async function dataSetOf<Shape>(c: Context, schema: z.ZodType<Shape>): Promise<Shape & { files: Upload[] }> {
  const { options, uploads } = await formOf(c, schema);
  const files = await uploads("file");
  if (files.length === 0) throw badRequest("The form holds no file.");
  return { ...options, files };
}
