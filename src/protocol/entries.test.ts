import { expect, test } from "vitest";
import * as z from "zod";
import { entrySchema } from "./entries.js";

test("the published JSON Schema is that of the entries", async () => {
  const schema = z.toJSONSchema(entrySchema, { unrepresentable: "any", reused: "ref" });
  await expect(`${JSON.stringify(schema, null, 1)}\n`).toMatchFileSnapshot("../../docs/entry.schema.json");
});
