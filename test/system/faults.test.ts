import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { status, verify } from "../../dist/index.js";
import { COMMAND, jsonLines, workspace } from "../support/command.js";
import { ledgerLines } from "../support/ledger.js";
import { sums } from "../support/tasks.js";

const KILLS = Number(process.env.KILLS ?? 200);
const RULING = "--by human:carol --finding faulty --reason checked";
const FILES = {
  "task.jsonl": jsonLines(sums(800, 20)),
  "six.jsonl": jsonLines(sums(906, 3).slice(900)),
  "plan.yaml": "spotChecks: 3\n",
  "reply.txt": [1, 2, 3, 4, 5, 6].map((item) => `ITEM ${item}\nVERDICT: FAULTY\nSTEP 1: FAULTY - no\n`).join(""),
};

/** Every command that writes, in an order in which each can follow the last. */
const WRITES = [
  "plan plan.yaml",
  "audit task.jsonl",
  "respond d1 --by source --accept",
  `rule d2 ${RULING}`,
  "object d2 --by human:erin --reason doubt",
  "spot-check --more 200",
  "seal six.jsonl --author human:ada --round six",
  "packet six --for relay:ben",
  "submit six reply.txt --from relay:ben",
  "reveal six",
  "play --player generator --player checker",
  "link add human:carol --role adjudicator",
  "report",
  "export errata --out study/errata.csv",
  "export dataset --out study/corrected.jsonl",
  "export bundle --out study/bundle",
].map((command) => command.split(" "));

/** A command that had finished its work when it was killed may refuse to do it twice. */
const DONE_ALREADY = /NO_RESPONSE_DUE|ALREADY_(RULED|OPEN|REVEALED)|ROUND_EXISTS/;

test(`killed at ${KILLS} random moments, every writing command leaves a study that verifies, and can be run again`, async () => {
  const space = workspace(FILES);
  const restore = (from: string, to: string) => {
    rmSync(space.path(to), { recursive: true, force: true });
    cpSync(space.path(from), space.path(to), { recursive: true });
  };
  const shares = await fc.sample(fc.integer({ min: 300, max: 1000 }), { seed: 9, numRuns: KILLS, unbiased: true });
  mkdirSync(space.path("study"));
  let acknowledged: string[] = [];
  for (const [index, command] of WRITES.entries()) {
    restore("study", "before");
    const start = performance.now();
    await space.ok(command);
    const milliseconds = performance.now() - start;
    restore("study", "after");
    for (const share of shares.filter((_, kill) => kill % WRITES.length === index)) {
      restore("before", "study");
      const { child, done } = space.start(command);
      await sleep((milliseconds * share) / 1000);
      child.kill("SIGKILL");
      await done;
      const afterKill = await verify({ path: space.path("study") }).catch((error) => error);
      expect(afterKill.ok ?? (index === 0 && afterKill.code === "NO_STUDY"), `${command[0]} at ${share}‰`).toBe(true);
      const { code, stderr } = await space.run(command);
      expect(code === 0 || DONE_ALREADY.test(stderr), `${command.join(" ")} at ${share}‰: ${stderr}`).toBe(true);
      expect((await verify({ path: space.path("study") })).ok).toBe(true);
      expect(ledgerLines(space.path("study", "ledger.db")).slice(0, acknowledged.length)).toEqual(acknowledged);
    }
    restore("after", "study");
    acknowledged = ledgerLines(space.path("study", "ledger.db"));
  }
});

test("twelve writers at once lose nothing", async () => {
  const space = workspace(FILES);
  await space.ok(["audit", "task.jsonl"]);
  const rulings = Array.from({ length: 11 }, (_, index) => space.ok(`rule d${index + 1} ${RULING}`.split(" ")));
  await Promise.all([...rulings, space.ok(["audit", "six.jsonl"])]);
  expect((await status({ study: space.path("study") })).rounds[0].disputes.ruled).toBe(11);
  await space.ok(["verify"]);
});

test("a reader that closes the pipe gets no error, and the work is done", async () => {
  const space = workspace(FILES);
  for (const command of [
    ["audit", "task.jsonl"],
    ["disputes", "--json"],
    ["preview", "task.jsonl", "--json"],
  ]) {
    const { child, done } = space.start(command);
    child.stdout.destroy();
    expect(await done).toMatchObject({ code: 0, stderr: expect.not.stringMatching(/error|EPIPE/i) });
  }
  await space.ok(["verify"]);
});

test("a missing vault is named, and nothing is written without it", async () => {
  const space = workspace(FILES);
  await space.ok(["audit", "task.jsonl"]);
  rmSync(space.path("study", "vault"), { recursive: true });
  for (const command of [
    "audit six.jsonl",
    `rule d1 ${RULING}`,
    "seal six.jsonl --author human:ada",
    "play --player relay:a --player relay:b",
  ]) {
    expect(await space.run(command.split(" "))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("VAULT_MISSING"),
    });
  }
  expect(() => rmSync(space.path("study", "vault"), { recursive: true })).toThrow("ENOENT");
  await space.ok(["verify"]);
});

const canMount = (() => {
  const { folder } = workspace();
  return (
    spawnSync("mount", ["-t", "tmpfs", "tmpfs", folder]).status === 0 && spawnSync("umount", [folder]).status === 0
  );
})();

describe.skipIf(!canMount)("on a small disk of its own", () => {
  function onDisk(mebibytes: number) {
    const space = workspace(FILES);
    const disk = space.path("study");
    mkdirSync(disk);
    execFileSync("mount", ["-t", "tmpfs", "-o", `size=${mebibytes}m`, "tmpfs", disk]);
    onTestFinished(() => void execFileSync("umount", [disk]));
    return { ...space, disk };
  }

  test.each([0, 40, 200, 600, 1200])(
    "with %i KiB free, a full disk is named and the audit resumes",
    async (kibibytes) => {
      const space = onDisk(32);
      await space.ok(["audit", "six.jsonl"]);
      await space.ok(`rule d1 ${RULING}`.split(" "));
      const { bavail, bsize } = statfsSync(space.disk);
      writeFileSync(space.path("study", "ballast"), Buffer.alloc(bavail * bsize - kibibytes * 1024));
      expect(await space.run(["audit", "task.jsonl"])).toMatchObject({
        code: 3,
        stderr: expect.stringMatching(/DISK_(FULL|ERROR)/),
      });
      rmSync(space.path("study", "ballast"));
      await space.ok(["verify"]);
      const { status } = await space.json(["audit", "task.jsonl"]);
      expect(status.rounds).toMatchObject([{ disputes: { ruled: 1 } }, { commitment: { status: "verified" } }]);
    },
  );

  test("a read-only study can be read and verified, and says why it cannot be written to", async () => {
    const space = onDisk(32);
    await space.ok(["audit", "six.jsonl"]);
    execFileSync("mount", ["-o", "remount,ro", space.disk]);
    for (const command of ["status", "disputes", "report", "verify", "export bundle --out bundle"])
      await space.ok(command.split(" "));
    for (const command of [`rule d1 ${RULING}`, "audit task.jsonl", "audit task.jsonl --study study/new"]) {
      expect(await space.run(command.split(" "))).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("READ_ONLY"),
      });
    }
  });
});

describe("under a 256 MiB heap, input past a limit is refused by name", () => {
  const item = (steps: string[]) => jsonLines([{ problem: "p", steps }]);
  test.each([
    ["items in a round", "big.jsonl", () => item(["s"]).repeat(250_001), "audit big.jsonl", "250,000"],
    ["bytes in an item", "big.jsonl", () => item(["s".repeat(300 << 20)]), "audit big.jsonl", "1 MiB"],
    ["steps in an item", "big.jsonl", () => item(Array(1001).fill("s")), "check big.jsonl", "1,000"],
    ["bytes in a whole file", "big.yaml", () => "- a: b\n".repeat(39 << 20), "audit big.yaml", "256 MiB"],
    ["bytes in a reply", "big.txt", () => "x".repeat(300 << 20), "submit r1 big.txt --from relay:ben", "8 MiB"],
  ])("%s", (_name, file, content, command, limit) => {
    const space = workspace({ [file]: content() });
    const { status, stderr } = spawnSync(
      process.execPath,
      ["--max-old-space-size=256", COMMAND, ...command.split(" ")],
      { cwd: space.folder, encoding: "utf8" },
    );
    rmSync(space.path(file));
    expect([status, stderr]).toEqual([2, expect.stringContaining(limit)]);
  });
});
