import { createPrivateKey } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { verify } from "../dist/index.js";
import { signReceipt } from "../src/ledger/receipt.js";
import { canonical, sha256 } from "../src/protocol/canonical.js";
import { workspace } from "./support/command.js";
import { withDatabase } from "./support/ledger.js";
import { WORKED_PROBLEMS } from "./support/tasks.js";

const space = workspace({ "task.jsonl": WORKED_PROBLEMS });
let lines: string[];
let copies = 0;

beforeAll(async () => {
  await space.ok(["audit", "task.jsonl"]);
  await space.ok(["rule", "d1", "--by", "human:carol", "--finding", "faulty", "--reason", "85 - 17 is 68."]);
  await space.ok(["export", "bundle", "--out", "bundle"]);
  lines = space.read("bundle/ledger.jsonl").trimEnd().split("\n");
});

function copyOf(folder: string) {
  const copy = `copy-${++copies}`;
  cpSync(space.path(folder), space.path(copy), { recursive: true });
  return copy;
}

const failure = async (folder: string) => (await verify({ path: space.path(folder) })).checks.find(({ ok }) => !ok);

const changed = (line: string) => line.replace(/"time":"\d{4}/, '"time":"1999');

describe("a bundle", () => {
  test("verifies offline, and says how far that goes", async () => {
    const { stdout } = await space.ok(["verify", "bundle"]);
    expect(stdout).toContain("Chronology: self-signed");
    expect(stdout).toContain("cannot prove");
    expect(existsSync(space.path("bundle", "vault"))).toBe(false);
  });

  test("opens like the study, and cannot be added to", async () => {
    expect(await space.json(["disputes", "--study", "bundle"])).toEqual(await space.json(["disputes"]));
    const { code, stderr } = await space.run(["audit", "task.jsonl", "--study", "bundle"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("VAULT_MISSING")]);
  });

  test("is not written over another folder", async () => {
    space.write("papers/draft.txt", "mine");
    for (const out of ["papers", "study", "task.jsonl"])
      expect((await space.run(["export", "bundle", "--out", out])).code).toBe(2);
  });

  test.each([
    ["changing", (all, at) => all.with(at, changed(all[at]))],
    ["dropping", (all, at) => all.toSpliced(at, 1)],
    [
      "swapping",
      (all, at) => (at + 1 < all.length ? all.toSpliced(at, 2, all[at + 1], all[at]) : all.toSpliced(at, 1)),
    ],
  ])("fails at the right place after %s any entry", async (_name, tamper) => {
    const copy = copyOf("bundle");
    for (const at of lines.keys()) {
      space.write(`${copy}/ledger.jsonl`, `${tamper(lines, at).join("\n")}\n`);
      expect(await failure(copy)).toMatchObject({
        seq: at + 1,
        text: expect.stringMatching(new RegExp(`ntry ${at + 1}\\b`)),
      });
    }
  });

  test.each([
    ["a changed key", "keys/r1.key", (text) => text.replace("FAULTY", "VALID "), "not the file that was revealed"],
    ["a key re-saved with CRLF", "keys/r1.key", (text) => text.replaceAll("\n", "\r\n"), "CRLF"],
    ["a ledger re-saved with CRLF", "ledger.jsonl", (text) => text.replaceAll("\n", "\r\n"), "CRLF"],
    ["a forged receipt", "receipt.txt", (text) => text.replace(/\n\d+\n/, "\n3\n"), "not signed"],
    ["an empty ledger", "ledger.jsonl", () => "", "Entry 1 is missing"],
  ])("fails with %s", async (_name, file, tamper, cause) => {
    const copy = copyOf("bundle");
    space.write(`${copy}/${file}`, tamper(space.read(`${copy}/${file}`)));
    const { code, stdout } = await space.run(["verify", copy]);
    expect([code, stdout]).toEqual([1, expect.stringContaining(cause)]);
  });

  test.each([
    ["a changed key", "keys/r1.key", (text) => `${text}x`],
    ["a changed last entry", "ledger.jsonl", (text) => text.replace("85 - 17 is 68", "85 - 17 is 78")],
  ])("with %s gives no report", async (_name, file, tamper) => {
    const copy = copyOf("bundle");
    space.write(`${copy}/${file}`, tamper(space.read(`${copy}/${file}`)));
    expect(await space.run(["report", "--study", copy])).toMatchObject({ code: 1, stdout: "" });
  });

  test("is not vouched for by its own receipt", async () => {
    expect((await space.json(["verify", "bundle", "--receipt", "bundle/receipt.txt"])).chronology.level).toBe(
      "self-signed",
    );
  });

  test.each([
    [
      "its spot checks left out",
      (all) =>
        all.slice(
          0,
          all.findIndex(({ dispute }) => dispute === "d3"),
        ),
      "fewer spot checks",
    ],
    [
      "a quote that is not in its item",
      (all) => JSON.parse(JSON.stringify(all).replace('"claim":"47', '"claim":"48')),
      "quotes its item",
    ],
    ["a ruling by an auditor", (all) => all.with(-1, { ...all.at(-1), actor: "checker" }), "cannot adjudicate"],
    [
      "a chosen spot check",
      (all) => all.map((entry) => (entry.dispute === "d3" ? { ...entry, label: (entry.label % 10) + 1 } : entry)),
      "permanent order",
    ],
    [
      "a key other than the file's",
      (all) => JSON.parse(JSON.stringify(all).replace("not multiplied", "rightly")),
      "differ from the key file",
    ],
  ])("fails with %s, even when its owner signs it afresh", async (_name, forge, cause) => {
    const copy = copyOf("bundle");
    const entries = forge(lines.map((line) => JSON.parse(line)));
    let head = { seq: 0, hash: entries[0].prev };
    const forged = entries.map((entry) => {
      const line = canonical({ ...entry, seq: head.seq + 1, prev: head.hash });
      head = { seq: head.seq + 1, hash: sha256(line) };
      return line;
    });
    space.write(`${copy}/ledger.jsonl`, forged.join("\n"));
    space.write(
      `${copy}/receipt.txt`,
      signReceipt(entries[0], head, createPrivateKey(space.read("study/vault/signing-key.pem"))),
    );
    expect((await failure(copy)).text).toContain(cause);
  });

  test("from a newer format version is refused", async () => {
    const copy = copyOf("bundle");
    space.write(`${copy}/ledger.jsonl`, lines.join("\n").replace('"format":1,', '"format":2,'));
    const { code, stderr } = await space.run(["verify", copy]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("Upgrade Corrigenda")]);
  });
});

describe("a study", () => {
  function tampered(sql: string) {
    const copy = copyOf("study");
    withDatabase(space.path(copy, "ledger.db"), (database) => database.exec(sql));
    return copy;
  }

  test.each([
    [
      "a changed entry",
      () => "UPDATE entries SET line = replace(line, '85 - 17', '86 - 17') WHERE type = 'ruling'",
      () => lines.length,
    ],
    ["a dropped entry", () => "DELETE FROM entries WHERE seq = 9", () => 9],
    ["a dropped last entry", () => `DELETE FROM entries WHERE seq = ${lines.length}`, () => lines.length],
    [
      "swapped entries",
      () => "UPDATE entries SET seq = -seq WHERE seq IN (5, 6); UPDATE entries SET seq = 11 + seq WHERE seq < 0",
      () => 5,
    ],
  ])("fails with %s, and says where", async (_name, sql, seq) => {
    expect(await failure(tampered(sql()))).toMatchObject({ seq: seq() });
  });

  test("is not signed afresh once its last entry is gone", async () => {
    const copy = tampered(`DELETE FROM entries WHERE seq = ${lines.length}`);
    const { code, stderr } = await space.run([
      "rule",
      "d2",
      "--by",
      "human:carol",
      "--finding",
      "valid",
      "--reason",
      "x",
      "--study",
      copy,
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("STUDY_DAMAGED")]);
  });

  test.each([
    "DELETE FROM disputes WHERE number = 2",
    `UPDATE summary SET study = replace(study, '"confirmed":1', '"confirmed":0')`,
    "UPDATE entries SET label = 99 WHERE type = 'ruling'",
  ])("fails when an index lies, until it is rebuilt: %s", async (sql) => {
    const copy = tampered(sql);
    expect(await failure(copy)).toMatchObject({ id: "indexes" });
    await space.ok(["verify", copy, "--reindex"]);
  });

  test("verifies and reads without its vault", async () => {
    const copy = copyOf("study");
    rmSync(space.path(copy, "vault"), { recursive: true });
    await space.ok(["verify", copy]);
    await space.ok(["status", "--study", copy]);
  });

  test.each(["signing-key.pem", "r1.release.json"])("names a damaged file of its vault: %s", async (name) => {
    const copy = copyOf("study");
    space.write(`${copy}/vault/${name}`, "junk");
    const { code, stderr } = await space.run(["audit", "task.jsonl", "--study", copy]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`${name} is damaged`)]);
  });

  test("says that a damaged database is damaged", async () => {
    const copy = copyOf("study");
    space.write(`${copy}/ledger.db`, readFileSync(space.path(copy, "ledger.db")).fill(0x5a, 4096));
    for (const command of ["verify", "status"]) {
      const { code, stdout, stderr } = await space.run([command, "--study", copy]);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("damaged")]);
    }
  });

  test("says so too when only a page of entries is damaged", async () => {
    const copy = copyOf("study");
    const bytes = readFileSync(space.path(copy, "ledger.db"));
    const pageSize = bytes.readUInt16BE(16);
    const page = Math.floor(bytes.lastIndexOf('"type":"key"') / pageSize) * pageSize;
    space.write(`${copy}/ledger.db`, bytes.fill(0x5a, page, page + pageSize));
    for (const command of ["verify", "report"]) {
      const { code, stdout, stderr } = await space.run([command, "--study", copy]);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("damaged")]);
    }
  });

  test.each([
    ["empty", (copy) => space.write(`${copy}/ledger.db`, "")],
    ["gone", (copy) => rmSync(space.path(copy, "ledger.db"))],
  ])("whose ledger is %s keeps its keys from a new study", async (_name, lose) => {
    const copy = copyOf("study");
    const key = readFileSync(space.path(copy, "vault", "r1.key"));
    lose(copy);
    for (const command of [["verify"], ["status"], ["audit", "task.jsonl"]]) {
      const { code, stdout, stderr } = await space.run([...command, "--study", copy]);
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining("its ledger is missing or empty")]);
    }
    expect(readFileSync(space.path(copy, "vault", "r1.key")).equals(key)).toBe(true);
  });
});

describe("a receipt kept from before", () => {
  test("raises the level of chronology, even when an e-mail has quoted it", async () => {
    const own = workspace({ "task.jsonl": WORKED_PROBLEMS });
    await own.ok(["audit", "task.jsonl"]);
    own.write(
      "mail.txt",
      `You wrote:\r\n${(await own.ok(["receipt"])).stdout.replace(/^/gm, "> ").replaceAll("\n", "\r\n")}`,
    );
    await own.ok(["rule", "d1", "--by", "human:carol", "--finding", "faulty", "--reason", "It is 68."]);
    const { chronology, entries } = await own.json(["verify", "--receipt", "mail.txt"]);
    expect(chronology).toMatchObject({ level: "extends-receipt", witnessedTo: entries - 2 });
  });

  test.each([
    ["from scratch", false],
    ["from a backup, with the same signing key", true],
  ])("exposes a ledger rebuilt %s that verifies on its own", async (_name, fromBackup) => {
    const own = workspace({ "task.jsonl": WORKED_PROBLEMS });
    await own.ok(["audit", "task.jsonl"]);
    if (fromBackup) cpSync(own.path("study"), own.path("rebuilt"), { recursive: true });
    else await own.ok(["audit", "task.jsonl", "--study", "rebuilt"]);
    const ruling = ["rule", "d1", "--by", "human:carol", "--reason", "Checked.", "--finding"];
    await own.ok([...ruling, "faulty"]);
    await own.ok([...ruling, "valid", "--study", "rebuilt"]);
    own.write("kept.txt", (await own.ok(["receipt"])).stdout);
    await own.ok(["verify", "rebuilt"]);
    const { code, stdout } = await own.run(["verify", "rebuilt", "--receipt", "kept.txt"]);
    expect([code, stdout]).toEqual([1, expect.stringContaining("rebuilt")]);
  });
});
