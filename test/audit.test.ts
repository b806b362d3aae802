import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { audit, CorrigendaError, check, disputes, status, verify } from "../dist/index.js";
import { jsonLines, workspace } from "./support/command.js";
import { ledgerLines } from "./support/ledger.js";
import { sums, WORKED_PROBLEMS } from "./support/tasks.js";

const questions = (listed) =>
  listed
    .filter(({ kind }) => kind !== "spot-check")
    .map(({ id, item, step, kind, status }) => ({ id, item, step, kind, status }));

const EXPECTED = [
  { id: "d1", item: "jacket", step: 2, kind: "verdict", status: "open" },
  { id: "d2", item: "fence", step: 1, kind: "earlier-defect", status: "open" },
];

describe("the main job", () => {
  test("finds the wrong keys, shows their certificates and says what to do next", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
    const { stdout } = await space.ok(["audit", "task.jsonl"]);
    expect(stdout).toContain("47 + 38 = 75");
    expect(stdout).toMatch(/evaluated \d+ claims in 10 of 10 items/);
    expect(stdout).toContain("A dispute is not yet a finding");
    expect(stdout).toContain("corrigenda rule --by");
    expect(questions(await space.json(["disputes"]))).toEqual(EXPECTED);
  });

  test("gives the same through the library", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
    const study = space.path("study");
    const result = await audit({ files: [space.path("task.jsonl")], study });
    expect(result.finished).toBe(true);
    expect(questions(await disputes({ study }))).toEqual(EXPECTED);
    expect((await status({ study })).rounds[0]).toMatchObject({
      items: 10,
      commitment: { status: "verified" },
      disputes: { open: 2 },
    });
    expect((await verify({ path: study })).ok).toBe(true);
    await expect(status({ study: space.path("nowhere") })).rejects.toBeInstanceOf(CorrigendaError);
  });

  test("leaves a revealed key whose hash and size are the commitment", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
    await space.ok(["audit", "task.jsonl"]);
    const key = readFileSync(space.path("study", "keys", "r1.key"));
    const { commitment } = (await space.json(["status"])).rounds[0];
    expect(commitment).toEqual({
      sha256: createHash("sha256").update(key).digest("hex"),
      bytes: key.length,
      status: "verified",
    });
    expect(key.toString()).toMatch(/^\{[^\r]*\}$/);
  });

  test("changes nothing when it is run again, even on a renamed copy", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS, "copy.jsonl": WORKED_PROBLEMS.replaceAll("\n", "\r\n") });
    const first = await space.ok(["audit", "task.jsonl"]);
    const before = space.outsideVault();
    expect((await space.ok(["audit", "task.jsonl"])).stdout).toBe(first.stdout);
    await space.ok(["audit", "copy.jsonl"]);
    expect(space.outsideVault() === before).toBe(true);
  });

  test("suggests commands that name the study in use", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
    const { stdout } = await space.ok(["audit", "task.jsonl", "--study", "my study"]);
    expect(stdout).toContain('corrigenda rule --by human:YOUR-NAME --study "my study"');
  });

  test("refuses a bad file with its name and line, and writes nothing", async () => {
    const space = workspace({ "task.jsonl": `${jsonLines(sums(2))}{"id": "broken\n` });
    const { code, stderr } = await space.run(["audit", "task.jsonl"]);
    expect(code).toBe(2);
    expect(stderr).toMatch(/task\.jsonl(:|, line )3/);
    expect(existsSync(space.path("study"))).toBe(false);
  });

  test("resumes to the same disputes after being killed", async () => {
    const space = workspace({ "task.jsonl": jsonLines(sums(6000, 500)) });
    const start = performance.now();
    await space.ok(["audit", "task.jsonl", "--study", "unbroken"]);
    const unbrokenMs = performance.now() - start;
    for (const share of [0.2, 0.35, 0.5, 0.4, 0.55]) {
      const { child, done } = space.start(["audit", "task.jsonl"]);
      await sleep(share * unbrokenMs);
      child.kill("SIGKILL");
      await done;
    }
    await space.ok(["audit", "task.jsonl"]);
    const resumed = questions(await space.json(["disputes"]));
    expect(resumed).toHaveLength(12);
    expect(resumed).toEqual(questions(await space.json(["disputes", "--study", "unbroken"])));
    await space.ok(["verify"]);
  });

  test("makes one round and one audit an item when three processes run it at once", async () => {
    const space = workspace({ "task.jsonl": jsonLines(sums(1500, 100)) });
    await Promise.all([1, 2, 3].map(() => space.ok(["audit", "task.jsonl"])));
    const { rounds } = await space.json(["status"]);
    expect(rounds).toMatchObject([{ auditors: [{ answered: 1500 }], disputes: { open: 15 } }]);
    await space.ok(["verify"]);
  });
});

describe("blindness", () => {
  const marked = sums(40).map((record, index) =>
    index < 20
      ? { ...record, id: `MARKER-${index}`, verdict: "FAULTY", defects: [{ step: 1, note: "MARKER" }] }
      : record,
  );

  test("keeps ids, notes and file order in the vault until reveal", async () => {
    const space = workspace({ "MARKER.jsonl": jsonLines(marked) });
    const { code, stdout } = await space.run(["audit", "MARKER.jsonl", "--auditor", "human:bob", "--json"]);
    expect(code).toBe(3);
    expect(stdout + space.outsideVault()).not.toContain("MARKER");
    const items = ledgerLines(space.path("study", "ledger.db"))
      .map((line) => JSON.parse(line).item?.problem)
      .filter(Boolean);
    expect(items).not.toEqual(marked.map(({ problem }) => problem));
    expect(items.toSorted()).toEqual(marked.map(({ problem }) => problem).toSorted());
    expect(space.read("study/vault/.gitignore")).toBe("*\n");
    if (process.platform !== "win32") expect(statSync(space.path("study", "vault")).mode & 0o777).toBe(0o700);
  });

  test("holds worked solutions back while their answers are a sealed key", async () => {
    const space = workspace({
      "task.jsonl": jsonLines([{ question: "What is 6 times 7?", answer: "It is 6 * 7 = 42 exactly.\n#### 42" }]),
    });
    expect((await space.run(["audit", "task.jsonl", "--auditor", "human:bob"])).code).toBe(3);
    expect(space.outsideVault()).not.toContain("42 exactly");
  });
});

describe("check", () => {
  test("fails on what the key lacks, as file:line: message, and makes no study", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
    const { code, stdout } = await space.run(["check", "task.jsonl"]);
    expect(code).toBe(1);
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => line.split(": ")[0]),
    ).toEqual(["task.jsonl:3", "task.jsonl:6"]);
    expect(existsSync(space.path("study"))).toBe(false);
  });

  test("passes a file whose key records its defects", async () => {
    const space = workspace({ "task.jsonl": WORKED_PROBLEMS.split("\n").slice(6).join("\n") });
    const { stdout } = await space.ok(["check", "task.jsonl", "--json"]);
    expect(JSON.parse(stdout.split("\n")[1])).toMatchObject({ id: "savings", findings: [{ step: 2, known: true }] });
  });

  test("keeps file order on a file large enough for every core", async () => {
    const records = sums(40_000, 1000);
    const space = workspace({ "task.jsonl": jsonLines(records) });
    const [ids, flagged] = [[], []];
    for await (const { id, findings } of check({ files: [space.path("task.jsonl")] })) {
      ids.push(id);
      if (findings.length > 0) flagged.push(id);
    }
    expect(ids).toEqual(records.map(({ id }) => id));
    expect(flagged).toEqual(Array.from({ length: 40 }, (_, index) => `s${1000 * (index + 1)}`));
  });
});
