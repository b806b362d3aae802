import { symlinkSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { jsonLines, type Workspace, workspace } from "./support/command.js";

const sum = (id: string, ...steps: string[]) => ({ id, problem: `Sum ${id}`, steps, verdict: "VALID" });
const SUMS = [sum("=1+1", "2 + 2 = 5"), sum("b", "3 + 3 = 10"), sum("c", "4 + 4 = 9"), sum("d", "5 + 5 = 10")];
const REASON = '@SUM(A1), "surely" <b>x</b> | *y*\n# z';

const rule = (space: Workspace, id: string, reason: string, ...finding: string[]) =>
  space.ok(["rule", id, "--by", "human:kim", "--reason", reason, ...finding]);

/** One key corrected, one false alarm, and one dispute open. */
async function ruledSums() {
  const space = workspace({ "sums.jsonl": jsonLines(SUMS) });
  await space.ok(["audit", "sums.jsonl"]);
  await rule(space, "d1", REASON, "--finding", "faulty");
  await rule(space, "d2", "It is in base 6.", "--finding", "valid");
  return space;
}

const failing = async (space: Workspace, file: string, errata: string) => {
  const { code, stdout } = await space.run(["check", file, "--errata", errata]);
  return [code, ...[...stdout.matchAll(/item (\S+?)[,:]/g)].map(([, id]) => id)];
};

describe.concurrent("export errata", () => {
  test("gives each decided change with its place, keys, ruling, certificate and the ledger's head", async () => {
    const space = await ruledSums();
    const { stderr } = await space.ok(["export", "errata", "--out", "errata.jsonl"]);
    expect(stderr).toContain("1 open dispute, and 1 dispute where the key stands");
    const erratum = JSON.parse(space.read("errata.jsonl"));
    expect(erratum).toMatchObject({
      ...{ file: "sums.jsonl", row: 1, id: "=1+1", status: "corrected", oldKey: "VALID", newKey: "FAULTY at step 1" },
      ...{ ruling: "faulty", reason: REASON, basis: "independent", certificates: [{ claim: "2 + 2 = 5" }] },
      contentHash: expect.stringMatching(/^[0-9a-f]{64}$/),
    });
    expect((await space.ok(["receipt"])).stdout).toContain(`${erratum.ledgerSeq}\n${erratum.ledgerHead}\n`);

    await space.ok(["export", "errata", "--out", "errata.csv"]);
    const { data } = Papa.parse(space.read("errata.csv"), { header: true, skipEmptyLines: true });
    expect(data).toMatchObject([{ id: "'=1+1", reason: `'${REASON}`, contentHash: erratum.contentHash }]);

    const { stdout } = await space.ok(["export", "errata", "--format", "md"]);
    expect(stdout).toContain("\\<b\\>x\\</b\\> \\| \\*y\\* \\# z\n");
  });

  test("makes one list of the two rounds of a data set", async () => {
    const records = [
      { problem: "Two and two?", steps: ["2 + 2 = 5"], answer: "5" },
      { problem: "Pick one.", steps: ["It is blue."], choices: ["red", "blue"], answer: "green" },
    ];
    const space = workspace({ "set.jsonl": jsonLines(records) });
    await space.ok(["audit", "set.jsonl"]);
    await rule(space, "d1", "It is blue.", "--answer", "blue");
    const { errata } = await space.json(["export", "errata", "--all", "--round", "r2"]);
    expect(errata).toMatchObject([
      { row: 1, round: "r2", status: "open" },
      { row: 2, round: "r1", oldKey: "green", newKey: "B", newChoice: "blue" },
    ]);
  });

  test("replaces earlier errata and nothing else", async () => {
    const space = await ruledSums();
    for (const _ of [1, 2]) await space.ok(["export", "errata", "--out", "study/errata.md"]);
    symlinkSync(space.path("study", "keys"), space.path("link"), "junction");
    for (const out of [
      "sums.jsonl",
      "study/keys/r1.key",
      "study/vault/new.csv",
      "link/r2.key",
      "study",
      "./study/ledger.new",
    ]) {
      const { code, stderr } = await space.run(["export", "errata", "--out", out, "--format", "csv"]);
      expect([out, code, stderr]).toEqual([out, 2, expect.stringContaining("WOULD_OVERWRITE")]);
    }
    expect(space.read("sums.jsonl")).toBe(jsonLines(SUMS));
  });

  test("is refused before reveal", async () => {
    const space = workspace({ "sums.jsonl": jsonLines(SUMS) });
    await space.run(["audit", "sums.jsonl", "--auditor", "human:lee"]);
    expect(await space.run(["export", "errata", "--all"])).toMatchObject({ code: 2, stdout: "" });
  });
});

describe.concurrent("check --errata", () => {
  test.each(["jsonl", "csv"])("accepts what a %s file lists, and checks an edited item afresh", async (format) => {
    const space = await ruledSums();
    const errata = `errata.${format}`;
    await space.ok(["export", "errata", "--out", errata]);
    expect(await failing(space, "sums.jsonl", errata)).toEqual([1, "b", "c"]);
    await space.ok(["export", "errata", "--out", errata, "--all"]);
    space.write("moved.jsonl", jsonLines(SUMS.toReversed().map((record, id) => ({ ...record, id }))));
    expect(await failing(space, "moved.jsonl", errata)).toEqual([0]);
    space.write("edited.jsonl", jsonLines([...SUMS.slice(0, 2), { ...SUMS[2], problem: "Reworded" }]));
    expect(await failing(space, "edited.jsonl", errata)).toEqual([1, "c"]);
  });

  test("accepts a lint until its key changes, and the later slips of a first-error item", async () => {
    const pick = { id: "p", problem: "Pick one.", choices: ["red", "blue"], answer: "=green" };
    const chain = { ...sum("s", "2 + 2 = 5", "3 + 3 = 7"), firstErrorOnly: true };
    const space = workspace({
      "set.jsonl": jsonLines([pick, chain]),
      "new.jsonl": jsonLines([{ ...pick, answer: "pink" }]),
    });
    await space.ok(["audit", "set.jsonl"]);
    await space.ok(["export", "errata", "--all", "--out", "errata.csv"]);
    expect(await failing(space, "set.jsonl", "errata.csv")).toEqual([0]);
    expect(await failing(space, "new.jsonl", "errata.csv")).toEqual([1, "p"]);
  });

  test("refuses a file that holds no errata", async () => {
    const { code, stderr } = await workspace({ "sums.jsonl": jsonLines(SUMS) }).run([
      "check",
      "sums.jsonl",
      "--errata",
      "sums.jsonl",
    ]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("sums.jsonl:1: this is no erratum")]);
  });
});
