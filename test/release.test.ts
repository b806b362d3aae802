import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { jsonLines, type Workspace, workspace } from "./support/command.js";
import { standIn } from "./support/stand-in.js";

const sum = (id: string, step: string, more = {}) => ({
  id,
  problem: `Sum ${id}`,
  steps: [step],
  verdict: "VALID",
  ...more,
});
const SUMS = [sum("a", "2 + 2 = 5"), sum("b", "3 + 3 = 7"), sum("c", "4 + 4 = 8"), sum("d", "5 + 5 = 11")];

const disputes = async (space: Workspace, kind = (name) => name !== "spot-check") =>
  (await space.json(["disputes"])).filter((dispute) => kind(dispute.kind));
const standings = async (space: Workspace) =>
  (await disputes(space))
    .map(({ item, standing, rulings }) => `${item} ${standing}${rulings[0]?.carried ? " carried" : ""}`)
    .sort();
const rule = (space: Workspace, id: string, ...finding: string[]) =>
  space.ok(["rule", id, "--by", "human:kim", "--reason", "Worked it out.", ...finding]);
const supersessions = async (space: Workspace) =>
  (await space.json(["status"])).rounds.map(({ supersededBy }) => supersededBy);

async function ruledSums() {
  const space = workspace({ "sums.jsonl": jsonLines(SUMS) });
  await space.ok(["audit", "sums.jsonl"]);
  await rule(space, "d1", "--finding", "faulty");
  await rule(space, "d2", "--finding", "faulty");
  return space;
}

describe.concurrent("the next release", () => {
  test("carries the rulings of unchanged items, wherever they have moved, and asks again about edited ones", async () => {
    const space = await ruledSums();
    await space.ok(["respond", "d3", "--by", "source", "--accept"]);
    space.write("sums.jsonl", jsonLines([SUMS[3], sum("b", "3 + 3 = 8"), SUMS[2], { ...SUMS[0], id: "renamed" }]));
    await space.ok(["audit", "sums.jsonl"]);
    expect(await standings(space)).toEqual(["b open", "d conceded", "renamed ruled carried"]);
    expect((await space.json(["report"])).auditors).toMatchObject([{ name: "checker", answered: 4, carried: 3 }]);
    await space.ok(["verify"]);
  });

  test("keeps a decision that replaced another, and one that a spot check made", async () => {
    const space = await ruledSums();
    const { id } = await space.json(["object", "d1", "--by", "human:lee", "--reason", "Base 3.", "--finding", "valid"]);
    await rule(space, id, "--finding", "valid");
    const spotChecks = await disputes(space, (kind) => kind === "spot-check");
    await rule(space, spotChecks.find(({ item }) => item === "b").id, "--finding", "valid");
    await rule(space, spotChecks.find(({ item }) => item === "c").id, "--finding", "ambiguous");
    const more = Array.from({ length: 400 }, (_, index) => sum(`n${index}`, "1 + 1 = 2"));
    space.write("sums.jsonl", jsonLines([...SUMS, ...more]));
    await space.ok(["audit", "sums.jsonl"]);
    const { errata } = await space.json(["export", "errata"]);
    expect(errata.map(({ id, status, round, carried }) => [id, status, round, carried])).toEqual([
      ["b", "corrected", "r2", true],
      ["c", "retired", "r2", true],
    ]);
    await space.ok(["verify"]);
  });

  test("calls a model only for an item whose text changed, and never reopens what a correction settled", async () => {
    const server = await standIn(({ prompt }) => (prompt.includes("edited") ? "ANSWER: 9" : "ANSWER: 1"));
    const quiz = (...rows) => jsonLines(rows.map(([id, problem, answer]) => ({ id, problem, answer })));
    const space = workspace({ "quiz.jsonl": quiz(["a", "First?", "1"], ["b", "Second?", "2"], ["c", "Third?", "3"]) });
    const audit = () => space.ok(["audit", "quiz.jsonl", "--auditor", `compatible:m@${server.origin}/v1`]);
    await audit();
    await rule(space, (await disputes(space)).find(({ item }) => item === "b").id, "--answer", "4");
    space.write("quiz.jsonl", quiz(["a", "First, edited?", "1"], ["b", "Second?", "4"], ["c", "Third?", "1"]));
    await audit();
    await server.close();
    expect(server.asked.slice(3).map(({ prompt }) => prompt.includes("First, edited?"))).toEqual([true]);
    expect(await standings(space)).toEqual(["a open", "b ruled carried"]);
    await space.ok(["verify"]);
  });

  test("stays blind while the earlier round was waiting for a person", async () => {
    const space = workspace({ "sums.jsonl": jsonLines(SUMS) });
    await space.run(["audit", "sums.jsonl", "--auditor", "human:lee"]);
    space.write("sums.jsonl", jsonLines(SUMS.slice(1)));
    expect((await space.run(["audit", "sums.jsonl"])).code).toBe(3);
  });

  test.each([
    ["a renamed file with most items", "v2.jsonl", SUMS.slice(1), true],
    ["a file of the same name with one item in common", "v2/sums.jsonl", [SUMS[0], sum("x", "1 + 1 = 2")], true],
    ["another data set of the same name", "other/sums.jsonl", [sum("a", "1 + 1 = 2")], false],
    ["a small excerpt", "excerpt.jsonl", [SUMS[0]], false],
  ])("is recognised, or not, in %s", async (_name, file, records, isNext) => {
    const space = workspace({ "sums.jsonl": jsonLines(SUMS), [file]: jsonLines(records) });
    await space.ok(["audit", "sums.jsonl"]);
    await space.ok(["audit", file]);
    expect(await supersessions(space)).toEqual([isNext ? "r2" : null, null]);
  });

  test("resumes to the same result after being killed", async () => {
    const space = await ruledSums();
    const more = Array.from({ length: 1500 }, (_, index) => sum(`n${index}`, "1 + 1 = 2"));
    space.write("sums.jsonl", jsonLines([...SUMS, ...more]));
    for (let delay = 150; ; delay *= 1.6) {
      const { child, done } = space.start(["audit", "sums.jsonl"]);
      const ended = await Promise.race([done, sleep(delay)]);
      child.kill("SIGKILL");
      await done;
      if (ended) break;
    }
    expect(await standings(space)).toEqual(["a ruled carried", "b ruled carried", "d open"]);
    expect(await supersessions(space)).toEqual(["r2", null]);
    await space.ok(["verify"]);
  });
});
