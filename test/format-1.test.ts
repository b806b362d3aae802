import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/command.js";
import { ledgerLines, withDatabase } from "./support/ledger.js";

const FIXTURE = join(ROOT, "test", "fixtures", "format-1");
const expected = JSON.parse(readFileSync(join(FIXTURE, "expected.json"), "utf8"));

function copy() {
  const space = workspace();
  cpSync(FIXTURE, space.folder, { recursive: true });
  return space;
}

test.concurrent.each([
  ["study", "study", ""],
  ["study whose indexes are of an older version", "study", "PRAGMA user_version = 1; DROP TABLE disputes"],
  ["bundle", "bundle", ""],
])("a %s in format version 1 verifies, and opens whole", async (_name, folder, sql) => {
  const space = copy();
  withDatabase(space.path("study", "ledger.db"), (database) => database.exec(sql));
  await space.ok(["verify", folder, "--regenerate"]);
  const disputes = await space.json(["disputes", "--study", folder]);
  expect(disputes.sort((a, b) => a.id.slice(1) - b.id.slice(1))).toMatchObject(expected.disputes);
  expect(await space.json(["report", "--study", folder])).toMatchObject(expected.report);
  await space.ok(["export", "bundle", "--out", "again", "--study", folder]);
  expect(space.read("again/ledger.jsonl")).toBe(space.read("bundle/ledger.jsonl"));
});

test("a study from a newer version is refused, and left as it is", async () => {
  const space = copy();
  const database = space.path("study", "ledger.db");
  withDatabase(database, (opened) =>
    opened.exec(`UPDATE entries SET line = replace(line, '"format":1,', '"format":2,') WHERE seq = 1`),
  );
  const before = ledgerLines(database);
  for (const command of ["status", "verify", "report", "spot-check --more 1"]) {
    const { code, stderr } = await space.run(command.split(" "));
    expect([code, stderr]).toEqual([2, expect.stringContaining("Upgrade Corrigenda")]);
  }
  expect(ledgerLines(database)).toEqual(before);
});
