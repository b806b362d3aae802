/** Requests are checked for shape here. Their meaning is for the use cases. */
import type { Context } from "hono";
import * as z from "zod";
import { splitName } from "../protocol/actor.js";
import { Refusal } from "./failure.js";
import { atMost } from "./guards.js";

export function badRequest(message: string): Refusal {
  return new Refusal(400, "BAD_REQUEST", message, "The routes are listed in docs/workbench.md.");
}

/** Unknown fields are dropped, so that none can reach a use case as an option. */
export function shaped<Shape>(schema: z.ZodType<Shape>, input: unknown): Shape {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw badRequest(`${issue?.path.join(".") || "The request"}: ${issue?.message}.`);
}

export const flag = z.stringbool().optional();

export const queryOf = <Shape>(c: Context, schema: z.ZodType<Shape>): Shape => shaped(schema, c.req.query());

/** Room for the longest reply, with JSON's escapes. */
const jsonLimit = atMost(16 * 2 ** 20);

export async function bodyOf<Shape>(c: Context, schema: z.ZodType<Shape>): Promise<Shape> {
  await jsonLimit(c, async () => {});
  const body: unknown = await c.req.json().catch(() => {
    throw badRequest("The request's body is not JSON.");
  });
  return shaped(schema, body);
}

/** `log:PATH` would have the server read a path from a request. */
export const actorSpec = z
  .string()
  .refine((text) => !/^log:/i.test(splitName(text).spec), "upload the log itself, or name it on the command line");
