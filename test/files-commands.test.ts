import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { exportDataset, preview } from "../src/index.js";
import { jsonLines, workspace } from "./support/command.js";
import { QUIZ, QUIZ_FILES, quizTable, read } from "./support/files.js";

const parsed = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const bytesOf = (space, name) => readFileSync(space.path(name));

const TRACES = jsonLines([
  { id: "slip", problem: "Add.", steps: ["2 + 2 = 4", "4 + 1 = 6"], label: -1 },
  { id: "sound", problem: "Halve.", steps: ["8 / 2 = 4"], label: -1 },
  { id: "keyed", problem: "Double.", steps: ["Take the wrong number.", "2 * 3 = 6"], label: 0 },
]);

/** Objects to an item or one of its steps, unless the audit already disputes it, and rules. */
async function rule(space, item, finding, objection = []) {
  const open = (await space.json(["disputes"])).find(
    (dispute) => dispute.item === item && dispute.kind !== "spot-check",
  );
  const { id } =
    open ??
    (await space.json(["object", "r1", "--item", item, ...objection, "--by", "human:Oz", "--reason", "Doubtful."]));
  await space.ok(["rule", id, "--by", "human:Ada", "--reason", "Worked it out.", "--finding", ...finding]);
}

describe("preview", () => {
  test("shows the shape, the mapping, what indexes count from and the first records, and writes nothing", async () => {
    const space = workspace({ "traces.jsonl": TRACES });
    const { stdout } = await space.ok(["preview", "traces.jsonl"]);
    for (const fact of ["3 records", "ProcessBench", "firstError=label", "steps count from 0", "step 2   4 + 1 = 6"])
      expect(stdout).toContain(fact);
    expect(existsSync(space.path("study"))).toBe(false);
  });

  test("with --json turns standard input into native records, which read the same again", async () => {
    const space = workspace();
    const first = await space.ok(["preview", "-", "--json"], { input: gzipSync(quizTable(";")) });
    expect(parsed(first)).toEqual(QUIZ);
    expect((await space.ok(["preview", "-", "--json"], { input: first.stdout })).stdout).toBe(first.stdout);
  });

  test("reads a folder as one task with a group for each file, and names what it passed over", async () => {
    const space = workspace({
      "set/dev/a.csv": quizTable(),
      "set/test/a.csv": quizTable(),
      "set/empty.jsonl": "",
      "set/README.md": "Hello",
    });
    const result = await space.ok(["preview", "set", "--json"]);
    expect(parsed(result).map(({ group }) => group)).toEqual([
      ...Array(3).fill("dev/a.csv"),
      ...Array(3).fill("test/a.csv"),
    ]);
    expect(result.stderr).toMatch(/empty\.jsonl: there are no records.*README\.md/s);
  });

  test("gives the library the same records", async () => {
    const records = [];
    for await (const record of preview({ files: [workspace({ "a.csv": quizTable() }).path("a.csv")] }))
      records.push(record);
    expect(records).toEqual(QUIZ);
  });
});

test("a bad file gets its name, line and cause, exit 2, and no study", async () => {
  const space = workspace({ "bad.jsonl": `${TRACES}{"problem": "Cut` });
  const { code, stderr } = await space.run(["audit", "bad.jsonl"]);
  expect([code, existsSync(space.path("study"))]).toEqual([2, false]);
  expect(stderr).toMatch(/bad\.jsonl:4: not valid JSON/);
});

test("a space before only the keyed choice reaches no item, the user is told, and choices keep their order", async () => {
  const choices = ["red", "blue", "Both of the above"];
  const records = Array.from({ length: 20 }, (_, index) => ({
    question: `Which is colour ${index}?`,
    choices: choices.with(index % 3, ` ${choices[index % 3]}`),
    answer: "ABC"[index % 3],
  }));
  const space = workspace({ "colours.jsonl": jsonLines(records) });
  const result = await space.ok(["preview", "colours.jsonl", "--json"]);
  expect(parsed(result).map((record) => record.choices)).toEqual(Array(20).fill(choices));
  expect(result.stderr).toMatch(/gives the key away.*and 15 more/);
});

describe("export dataset", () => {
  test.concurrent.each(QUIZ_FILES.filter(([name]) => name.startsWith("quiz.")))(
    "gives %s back unchanged with no rulings, and with one record changed after one",
    async (name, content) => {
      const space = workspace({ [name]: content });
      const out = `fixed/${name}`;
      await space.ok(["audit", name]);
      await space.ok(["export", "dataset", "--out", out]);
      expect(bytesOf(space, out)).toEqual(Buffer.from(content));

      await rule(space, "q2", ["answer", "--answer", "C"]);
      const { files } = await space.json(["export", "dataset", "--out", out]);
      expect(files).toMatchObject([{ corrected: ["q2"], retired: [], notApplied: [] }]);
      expect((await read(name, bytesOf(space, out))).records).toEqual(QUIZ.with(1, { ...QUIZ[1], answer: "C" }));
    },
  );

  test("applies decided rulings only, and lists what it could not apply", async () => {
    const space = workspace({ "traces.jsonl": TRACES });
    await space.ok(["audit", "traces.jsonl"]);
    expect((await space.ok(["export", "dataset", "--out", "a.jsonl"])).stdout).toMatch(
      /same as its source.*1 open dispute/s,
    );

    await rule(space, "slip", ["faulty"]);
    await rule(space, "sound", ["ambiguous"]);
    await rule(space, "keyed", ["valid"], ["--step", "1", "--finding", "valid"]);
    const { stdout } = await space.ok(["export", "dataset", "--out", "a.jsonl"]);
    const [slip, sound, keyed] = TRACES.split("\n");
    const relabelled = slip.replace('"label":-1', '"label":1');
    expect(space.read("a.jsonl")).toBe(`${relabelled}\n${sound.replace(/}$/, ',"retired":true}')}\n${keyed}\n`);
    expect(stdout).toMatch(/Could not apply:\n {2}item keyed \(record 3\), key: .*awaits a ruling/);

    await exportDataset({ study: space.path("study"), out: space.path("b.jsonl"), dropRetired: true });
    expect(space.read("b.jsonl")).toBe(`${relabelled}\n${keyed}\n`);
  });

  test("corrects the file as it was last audited, when it was saved again with the same items", async () => {
    const space = workspace({ "traces.jsonl": TRACES });
    await space.ok(["audit", "traces.jsonl"]);
    const resaved = `{"retired":true}\n${TRACES.replaceAll('"label"', '"checked":true,"label"')}`;
    space.write("traces.jsonl", resaved);
    await space.ok(["audit", "traces.jsonl"]);
    await rule(space, "slip", ["faulty"]);
    await space.ok(["export", "dataset", "--out", "a.jsonl"]);
    expect(space.read("a.jsonl")).toBe(resaved.replace('"label":-1', '"label":1'));
  });

  test("writes several files into a folder, and never over a source, even an edited one", async () => {
    const space = workspace({ "set/a.jsonl": TRACES, "set/b.jsonl": TRACES.replaceAll("Add", "Sum") });
    await space.ok(["audit", "set"]);
    await space.ok(["export", "dataset", "--out", "fixed"]);
    expect(space.read("fixed/b.jsonl")).toBe(space.read("set/b.jsonl"));

    expect(await space.run(["export", "dataset", "--out", "set"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("never overwritten"),
    });
    space.write("set/a.jsonl", "edited");
    expect((await space.run(["export", "dataset", "--out", "set"])).code).toBe(2);
    expect(space.read("set/a.jsonl")).toBe("edited");
  });
});

test("a file with only a verdict flag takes a ruling in its own terms", async () => {
  const record = { problem: "Add.", steps: ["2 + 2 = 5"], has_error: 0 };
  const space = workspace({ "set.jsonl": JSON.stringify(record) });
  await space.ok(["audit", "set.jsonl"]);
  await space.ok(["rule", "d1", "--by", "human:Ann", "--finding", "faulty", "--reason", "It is 4."]);
  await space.ok(["export", "dataset", "--out", "fixed.jsonl"]);
  expect(JSON.parse(space.read("fixed.jsonl"))).toEqual({ ...record, has_error: 1 });
});

test("a new answer beside an unchanged worked solution is pointed out", async () => {
  const record = { problem: "Add.", steps: ["So it is five."], choices: ["4", "5", "5"], answer: "B" };
  const space = workspace({ "set.jsonl": JSON.stringify(record) });
  await space.ok(["audit", "set.jsonl"]);
  await space.ok(["rule", "d1", "--by", "human:Ann", "--finding", "answer", "--answer", "A", "--reason", "It is 4."]);
  const { stderr } = await space.ok(["export", "dataset", "--out", "fixed.jsonl"]);
  expect(stderr).toContain('may still lead to the old answer, and need editing: "1"');
});
