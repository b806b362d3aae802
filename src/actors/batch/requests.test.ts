import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BatchWriter } from "./requests.js";

test.each([
  ["calls", 50_001, "{}", undefined, [50_000, 1]],
  ["bytes", 5, JSON.stringify({ text: "é".repeat(200) }), { calls: 9, bytes: 1_000 }, [2, 2, 1]],
])("starts another file at the limit on %s", (_name, count, body, limits, expected) => {
  const folder = mkdtempSync(join(tmpdir(), "corrigenda-batch-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const writer = new BatchWriter(join(folder, "calls.jsonl"), limits);
  const address = { provider: "openai", model: "m" } as const;
  writer.add(Array.from({ length: count }, (_, index) => ({ id: `c${index}`, address, body })));
  expect(writer.files.map(({ path }) => readFileSync(path, "utf8").split("\n").length - 1)).toEqual(expected);
  expect(basename(writer.files[1]?.path ?? "")).toBe("calls-2.jsonl");
});
