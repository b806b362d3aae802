import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "./support/command.js";

const parse = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const generate = ["generate", "--seed", "autumn", "--items"];

test("a seed gives the same bytes to a file and to stdout, whatever the locale and time zone", async () => {
  const { ok, read } = workspace();
  const { stdout } = await ok([...generate, "30"], { env: { LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Tokyo" } });
  await ok([...generate, "30", "--out", "tasks/autumn.jsonl"]);
  expect(read("tasks/autumn.jsonl")).toBe(stdout);
  expect((await ok(["generate", "--seed", "winter", "--items", "30"])).stdout).not.toBe(stdout);
});

test("a generated file is read back as it was written, and passes `check`", async () => {
  const { ok, read } = workspace();
  await ok([...generate, "40", "--mirrors", "--out", "task.jsonl"]);
  expect(parse((await ok(["preview", "task.jsonl", "--json"])).stdout)).toMatchObject(
    parse(read("task.jsonl")).map(({ defects, ...record }) => (defects.length > 0 ? { ...record, defects } : record)),
  );
  await ok(["check", "task.jsonl"]);
});

test("options choose the families, the format and how many items are faulty", async () => {
  const options = ["--format", "chain", "--family", "sets, Limits", "--faulty", "30%", "--difficulty", "3"];
  const records = parse((await workspace().ok([...generate, "10", ...options])).stdout);
  expect(new Set(records.map(({ group, steps }) => `${group} ${steps.length}`))).toEqual(
    new Set(["sets 20", "limits 20"]),
  );
  expect(records.filter(({ verdict }) => verdict === "FAULTY")).toHaveLength(3);
});

test("replaces an earlier generated task, and no other file", async () => {
  const own = '{"id":"1","problem":"1 + 1?","answer":"2"}\n';
  const { ok, run, read } = workspace({ "own.jsonl": own });
  await ok([...generate, "3", "--format", "chain", "--out", "task.jsonl"]);
  await ok([...generate, "2", "--out", "task.jsonl"]);
  expect(parse(read("task.jsonl"))).toHaveLength(2);
  expect((await run([...generate, "2", "--out", "own.jsonl"])).stderr).toContain("WOULD_OVERWRITE");
  expect(read("own.jsonl")).toBe(own);
});

test.each([
  [["250001"], "1 to 250,000"],
  [["5", "--faulty", "6"], "6 of 5 items"],
  [["5", "--faulty", "0.5"], "Give a count, or a share"],
  [["5", "--family", "geometry"], "Choose from: divisibility"],
  [["5", "--difficulty", "4"], "Choose 1, 2 or 3"],
])("refuses --items %j, and leaves an earlier file as it was", async (options, message) => {
  const { run, read, folder } = workspace({ "task.jsonl": "earlier" });
  const { code, stderr } = await run([...generate, ...options, "--out", "task.jsonl"]);
  expect([code, read("task.jsonl"), readdirSync(folder)]).toEqual([2, "earlier", ["task.jsonl"]]);
  expect(stderr).toContain(message);
});
