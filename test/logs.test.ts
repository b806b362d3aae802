import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { jsonLines, ROOT, type Workspace, workspace } from "./support/command.js";

const LOGS = join(ROOT, "test", "fixtures", "logs");

function withLogs(files = {}) {
  const space = workspace(files);
  cpSync(LOGS, space.path("logs"), { recursive: true });
  return space;
}

const auditors = async (space: Workspace) => (await space.json(["report"])).auditors;
const disputed = async (space: Workspace) =>
  (await space.json(["disputes"])).filter(({ kind }) => kind !== "spot-check");

function inspectLog(model: string, samples, run = model) {
  const logged = samples.map(({ reply, ...sample }) => ({
    output: { choices: [{ message: { content: reply }, stop_reason: "stop" }] },
    ...sample,
  }));
  return { version: 2, status: "success", eval: { task: "quiz", task_id: run, model }, samples: logged };
}

const logFile = (...args: Parameters<typeof inspectLog>) => JSON.stringify(inspectLog(...args));
const Q7 = { id: "q7", input: "Which is a prime?", choices: ["4", "7", "9"], target: "B", reply: "ANSWER: B" };

describe.concurrent("logs written by the real tools", () => {
  const strong = "lm-eval/example__stand-in-strong";
  const weak = "lm-eval/example__stand-in-weak";
  // The log's own score is the one that its tool printed. Ours is higher where the tool missed 1,000 = 1000 or 1/2 = 0.5.
  test.each([
    ["inspect/quiz-strong.eval", 4, [[6, 6, 0]]],
    ["inspect/quiz-weak-shuffled.eval", 4, [[1, 1, 0]]],
    ["inspect/quiz-third-solver-shuffled.eval", 4, [[3, 3, 0]]],
    ["inspect/words-strong.eval", 2, [[2, 2, 0]]],
    ["inspect/sums-strong.json", 4, [[2, 3, 1]]],
    [strong, 8, [[4, 6, 2]]],
    [weak, 8, [[2, 2, 0]]],
    ["promptfoo/quiz.jsonl", 4, [[6, 6, 0]]],
    [
      "promptfoo/sums.json",
      4,
      [
        [1, 3, 2],
        [1, 1, 0],
      ],
    ],
  ])("%s has its tool's score, or the report says which answers we read differently", async (log, items, scores) => {
    const space = withLogs();
    await space.ok(["audit", `logs/${log}`]);
    const report = await space.json(["report"]);
    expect(report.rounds[0].items).toBe(items);
    const found = report.auditors.map(({ logged, vsSealedKey }) => [
      logged.score.count,
      vsSealedKey.verdict.count,
      logged.readDifferently,
    ]);
    expect(found).toEqual(scores);
  });

  test("all of them make one data set, with the wrong keys first and no local path on record", async () => {
    const space = withLogs();
    await space.ok(["audit", space.path("logs")]);
    expect(
      (await disputed(space))
        .map(({ item }) => item)
        .slice(0, 2)
        .sort(),
    ).toEqual(["q3", "s3"]);
    const report = await space.json(["report"]);
    expect([report.rounds.map(({ items }) => items), report.auditors.length]).toEqual([[10], 7]);
    expect(space.outsideVault()).not.toContain(space.folder);
    await space.ok(["audit", "logs"]);
    expect(await auditors(space)).toEqual(report.auditors);
    await space.ok(["verify"]);
  });

  test("a log joins a data set by its questions, whatever their ids and the order of their choices", async () => {
    const space = withLogs({
      "quiz.jsonl": jsonLines([
        { id: "x", problem: "Which of these is a mammal?", choices: ["Otter", "Gull", "Frog", "Trout"], answer: "A" },
        {
          id: "y",
          problem: "Which planet is closest to the Sun?",
          choices: ["Mercury", "Mars", "Earth", "Venus"],
          answer: "B",
        },
      ]),
    });
    const log = space.path("logs/inspect/quiz-weak-shuffled.eval");
    const { stderr } = await space.ok(["audit", "quiz.jsonl", "--auditor", `old=log:${log}`]);
    expect(stderr).toMatch(/not in the data set: "q2", "q3"/);
    expect(stderr).toMatch(/against another key: "y"/);
    const claims = (await disputed(space)).map(({ item, raisedBy, arguments: sides }) => [
      item,
      raisedBy,
      sides.length,
    ]);
    expect(claims.sort()).toEqual([
      ["x", ["old"], 2],
      ["y", ["old"], 2],
    ]);
    expect(space.outsideVault()).not.toContain(space.folder);
  });
});

describe.concurrent("several logs", () => {
  test.each([
    ["choices", { choices: ["4", "7", "8"] }],
    ["text", { input: "Which is odd and no square?" }],
    ["targets", { target: "C" }],
  ])("two that give one id different %s are not joined, and the message names the item", async (what, change) => {
    const space = workspace({ "a.json": logFile("a", [Q7]), "b.json": logFile("b", [{ ...Q7, ...change }]) });
    const { stderr } = await space.ok(["audit", "a.json", "b.json"]);
    expect(stderr).toContain(`different ${what}, in a.json and b.json: "q7"`);
    expect((await space.json(["report"])).rounds[0].items).toBe(2);
  });

  test("a copy of a run counts once, and a second run of the model is a repeat", async () => {
    const log = inspectLog("a", [Q7]);
    const { samples, ...header } = log;
    const entries = { "samples/q7_epoch_1.json": samples[0], "header.json": header };
    const zipped = zipSync(
      Object.fromEntries(Object.entries(entries).map(([name, part]) => [name, Buffer.from(JSON.stringify(part))])),
    );
    const space = workspace({
      "a.json": JSON.stringify(log),
      "a.eval": zipped,
      "again.json": logFile("a", [Q7], "rerun"),
    });
    await space.ok(["audit", "a.json", "a.eval"]);
    expect(await auditors(space)).toMatchObject([{ name: "a", answered: 1 }]);
    await space.ok(["audit", "again.json"]);
    expect(await auditors(space)).toMatchObject([{ name: "a", answered: 2 }]);
  });

  test("a log with more questions makes the next release, and the first log's answers come along", async () => {
    const more = [Q7, { ...Q7, id: "q8", input: "Which is no square?" }];
    const space = workspace({ "a.json": logFile("a", [Q7]), "b.json": logFile("b", more) });
    await space.ok(["audit", "a.json"]);
    await space.ok(["audit", "b.json"]);
    const found = (await auditors(space)).map(({ name, answered, carried }) => [name, answered, carried]);
    expect(found.sort()).toEqual([
      ["a", 1, 1],
      ["b", 2, 0],
    ]);
    await space.ok(["verify"]);
  });
});

describe.concurrent("a log", () => {
  test("stays in the vault while a person audits blind, and is filed at reveal", async () => {
    const space = workspace({ "a.json": logFile("a", [{ ...Q7, reply: "Surely seven.\nANSWER: B" }]) });
    expect((await space.run(["audit", "a.json", "--auditor", "human:kim"])).code).toBe(3);
    expect(space.outsideVault()).not.toContain("Surely seven");
    await space.ok(["reveal", "r1", "--close-out", "kim", "--reason", "away"]);
    expect(await auditors(space)).toContainEqual(expect.objectContaining({ name: "a", answered: 1 }));
  });

  const archive = readFileSync(join(LOGS, "inspect", "quiz-strong.eval"));
  test.each([
    ["has no samples", { "a.json": logFile("a", []) }, ["a.json"], /a\.json: this log has no samples/],
    ["is cut off", { "a.eval": archive.subarray(0, 9000) }, ["a.eval"], /a\.eval: it is cut off or damaged/],
    ["has a sample with no input", { "a.json": logFile("a", [{ id: 1 }]) }, ["a.json"], /record 1: input is missing/],
    ["is a data set", { "d.csv": "question,answer\nq,1\n" }, ["d.csv", "--auditor", "log:d.csv"], /is not an eval log/],
    [
      "is about other questions under the same ids",
      { "d.csv": "id,question,answer\nq7,Why?,1\n", "a.json": logFile("a", [Q7]) },
      ["d.csv", "a.json"],
      /text differs.*"q7"/,
    ],
  ])("that %s is refused with the cause", async (_name, files, args, message) => {
    const { code, stderr } = await workspace(files).run(["audit", ...args]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
});
