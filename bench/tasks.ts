import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Timed, timeCommand } from "./measure.js";

const WRONG_KEY_EVERY = 25;

/** Fresh items from the generator, with some keys made VALID so that the checker has something to dispute. */
export async function generatedTask(folder: string, items: number): Promise<{ path: string; generating: Timed }> {
  const path = join(folder, "task.jsonl");
  const generating = await timeCommand([
    "generate",
    "--seed",
    `bench ${Date.now()}`,
    "--items",
    String(items),
    "--out",
    path,
  ]);
  const lines = readFileSync(path, "utf8").trimEnd().split("\n");
  const miskeyed = lines.map((line, index) =>
    index % WRONG_KEY_EVERY ? line : JSON.stringify({ ...JSON.parse(line), verdict: "VALID", defects: [] }),
  );
  // However few the items, one dispute is sure to open.
  miskeyed[0] = JSON.stringify({ id: "slip", problem: "Add.", steps: ["2 + 2 = 5."], verdict: "VALID" });
  writeFileSync(path, miskeyed.join("\n"));
  return { path, generating };
}
