import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/command.js";
import { commandsIn } from "./support/guide.js";

const space = workspace();
cpSync(join(ROOT, "examples"), space.path("examples"), { recursive: true });

async function follow(heading: string, study: string) {
  const { commands } = commandsIn("examples/README.md").find((section) => section.heading.startsWith(heading));
  for (const { args } of commands) await space.ok(args);
  return space.json(["report", "--study", study]);
}

const scoresOf = (report, name) => report.auditors.find((auditor) => auditor.name === name);

test("the data set gets an erratum", async () => {
  expect((await follow("A data set", "example-study")).keyErrors).toMatchObject({ confirmed: 1, open: 1 });
  expect(space.read("example-study/errata.md")).toContain("jacket");
});

test("in gcd(84, 30) agreement with the sealed key is 100%, and the adjudicated key gains a defect", async () => {
  const report = await follow("gcd", "gcd-study");
  expect(scoresOf(report, "ben")).toMatchObject({ vsSealedKey: { verdict: { count: 1, of: 1 } }, upheld: 1 });
  expect(report.keyErrors).toMatchObject({ confirmed: 1, byBasis: { independent: 1 } });
  expect(await space.json(["disputes", "--study", "gcd-study"])).toMatchObject([
    { step: 2, kind: "earlier-defect", finding: { kind: "faulty" } },
  ]);
});

test("on open sets the auditor's first fault matches only the adjudicated key, and the sealed key still says 11", async () => {
  const ben = scoresOf(await follow("Open sets", "sets-study"), "ben");
  expect([ben.vsSealedKey.firstStep, ben.vsAdjudicatedKey.firstStep]).toMatchObject([
    { count: 0, of: 1 },
    { count: 1, of: 1 },
  ]);
  expect(JSON.parse(space.read("sets-study/keys/r1.key").split("\n")[1]).key.defects).toMatchObject([{ step: 11 }]);
  expect(await space.json(["disputes", "--study", "sets-study"])).toMatchObject(
    [3, 7].map((step) => ({ step, basis: "independent", response: { stance: "accept" } })),
  );
});

test("the mirror is passed, with no dispute", async () => {
  const report = await follow("Its mirror", "sets-study");
  expect(scoresOf(report, "ada").vsSealedKey.falseAlarms).toMatchObject({ count: 0, of: 1 });
  expect(report.mirrors).not.toBeNull();
  expect(await space.json(["disputes", "r2", "--study", "sets-study"])).toEqual([]);
});
