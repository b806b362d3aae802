import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { jsonLines, type Workspace, workspace } from "./support/command.js";
import { entriesOf, MARKER, packetFor, sealed, sixItems, submit } from "./support/relay.js";

const sha256 = (bytes: string | Uint8Array) => createHash("sha256").update(bytes).digest("hex");
const ITEMS =
  "ITEM 1\nPROBLEM: Find gcd(84, 30).\nTEXT 1: 6 divides both.\nTEXT 2: 12 divides neither.\nTEXT 3: So it is 6.\n";
const KEY = `ITEM 1\nVERDICT: FAULTY\nSTEP 3: FAULTY - does not follow, ${MARKER}`;

async function sealKept(space: Workspace, keyFile: string, items = "items.txt") {
  const { sha256, bytes } = await space.json(["hash", keyFile]);
  return space.json([
    "seal",
    items,
    "--author",
    "relay:Sol",
    "--sha256",
    sha256.toUpperCase(),
    "--bytes",
    String(bytes),
  ]);
}

describe.concurrent("hash", () => {
  const original = `a "b"\né x²`;

  test.each([
    [original.replace("\n", "\r\n"), ["CRLF"]],
    [`\ufeff${original}`, ["BOM"]],
    [`${original}\n`, ["final LF"]],
    [original.normalize("NFD"), ["Unicode form"]],
    [original.replace('"b"', "“b”"), ["curly quotes"]],
    [original.replace(" ", "\u00a0"), ["no-break spaces"]],
    [original.replace("²", "2"), ["changed content"]],
  ])("names why %j misses its commitment", async (input, causes) => {
    const { code, stdout } = await workspace().run(["hash", "-", "--sha256", sha256(original), "--json"], { input });
    expect([code, JSON.parse(stdout).diagnosis.causes]).toEqual([1, causes]);
  });

  test("--prepare salts and pads, and never replaces a prepared key", async () => {
    const space = workspace({ "a.txt": "VERDICT: VALID", "b.txt": KEY });
    const prepare = (...args: string[]) => space.json(["hash", "--prepare", ...args]);
    const [a, again, b] = [await prepare("a.txt"), await prepare("a.txt", "--out", "again"), await prepare("b.txt")];
    expect([a.bytes, a.sha256 === again.sha256]).toEqual([b.bytes, false]);
    expect((await space.run(["hash", "a.txt", "--prepare"])).code).toBe(2);
    expect(sha256(space.read("a.txt.prepared"))).toBe(a.sha256);
  });
});

describe.concurrent("a key that its author keeps", () => {
  test("stays out of packets unless prepared, and is read only once that is confirmed", async () => {
    const space = workspace({ "items.txt": ITEMS, "key.txt": KEY });
    await sealKept(space, "key.txt");
    expect((await packetFor(space)).text).not.toContain(sha256(KEY));
    expect((await submit(space, `${KEY.replaceAll("\n", "\r\n")}\r\n`)).stderr).toContain("NOT_A_REPLY");
    await submit(space, "VERDICT: VALID");
    const before = entriesOf(space);
    const asked = await space.run(["reveal", "r1", "--key", "key.txt"]);
    expect([asked.code, entriesOf(space)]).toEqual([3, before]);
    expect(asked.stderr).not.toContain("step 3");
    expect(space.read("study/vault/r1.reading.txt")).toBe("Item 1: faulty at step 3\n");
    const revealed = await space.json(["reveal", "r1", "--key", "key.txt", "--yes", "--reading-by", "Jan"]);
    expect(revealed).toMatchObject({ commitment: { status: "verified" }, strongest: [{ step: 3 }] });
    expect(entriesOf(space, "reveal")).toMatchObject([{ reading: { by: "Jan" } }]);
    expect(space.read("study/keys/r1.key")).toBe(KEY);
  });

  test("may be a prepared task file, whose ids come back at reveal", async () => {
    const items = sixItems().map(({ id, problem, steps }) => ({ id, problem, steps }));
    const space = workspace({ "items.jsonl": jsonLines(items), "key.jsonl": jsonLines(sixItems().reverse()) });
    await space.ok(["hash", "key.jsonl", "--prepare"]);
    const { commitment } = await sealKept(space, "key.jsonl.prepared", "items.jsonl");
    const packet = await packetFor(space);
    expect(packet.text).toContain(commitment.sha256);
    expect(packet.items.map(({ problem }) => problem)).toEqual(items.map(({ problem }) => problem));
    await submit(space, items.map((_, index) => `ITEM ${index + 1}: VALID`).join("\n"));
    const { strongest } = await space.json(["reveal", "r1", "--key", "key.jsonl.prepared"]);
    expect(strongest.map(({ item }) => item)).toEqual(["a2", "a5"]);
  });

  test("may hold only ids and answers", async () => {
    const space = workspace({
      "items.csv": "id,question\nq1,Half of 1?\nq2,Twice 1?\n",
      "key.jsonl": '{"id":"q2","answer":"2"}\n{"id":"q1","answer":"1/2"}',
    });
    await sealKept(space, "key.jsonl", "items.csv");
    await space.ok(["reveal", "r1", "--key", "key.jsonl", "--yes"]);
    expect(entriesOf(space, "key").map(({ key }) => key.answers[0].text)).toEqual(["1/2", "2"]);
  });

  test("may be any bytes, with a reading", async () => {
    const space = workspace({ "items.txt": ITEMS, "key.bin": Buffer.from([0xff, 0, 1, 0xfe]), "reading.txt": KEY });
    await sealKept(space, "key.bin");
    expect((await space.run(["reveal", "r1", "--key", "key.bin", "--yes"])).stderr).toContain("--reading FILE");
    await space.ok(["reveal", "r1", "--key", "key.bin", "--reading", "reading.txt"]);
    expect(entriesOf(space, "reveal")).toMatchObject([{ status: "verified", reading: { text: KEY } }]);
    await space.ok(["verify"]);
  });

  test("can be withheld, and revealed after all", async () => {
    const space = workspace({ "items.txt": ITEMS, "key.txt": KEY });
    await sealKept(space, "key.txt");
    expect((await space.json(["reveal", "r1", "--withheld", "--reason", "Lost."])).commitment.status).toBe("withheld");
    expect((await space.json(["reveal", "r1", "--key", "key.txt", "--yes"])).commitment.status).toBe("verified");
  });
});

test("a mismatch is recorded and diagnosed, and the right file can still be revealed", async () => {
  const space = await sealed();
  space.write("resaved.key", space.read("study/vault/r1.key").replaceAll("\n", "\r\n"));
  const { code, stderr } = await space.run(["reveal", "r1", "--key", "resaved.key"]);
  expect(code).toBe(1);
  expect(stderr).toContain("CRLF");
  expect(space.outsideVault() + stderr).not.toContain(MARKER);
  expect((await space.json(["status"])).rounds[0].commitment.status).toBe("mismatch");
  expect((await space.json(["reveal", "r1"])).commitment.status).toBe("verified");
});

test("a past round in prose records a wrong key and a failed verification, apart", async () => {
  const key = `The first is flawed at its last step: ${MARKER}.\nRuling out 12 is not enough.`;
  const space = workspace({
    "task.md": "Here is my puzzle about 84 and 30, in three sentences.",
    "task-reading.txt": ITEMS,
    "sent.md": "Please audit this.",
    "audit.md": "The last step does not follow, and 84 is 12 times 7.",
    "audit-reading.txt": "VERDICT: FAULTY\nSTEP 2: FAULTY - 84 = 12 × 7\nSTEP 3: FAULTY - does not follow",
    "key.md": `${key}\n`,
    "key-reading.txt": KEY,
    "response.md": "You are right.",
    "response-reading.txt": "RESPONSE: ACCEPT",
  });
  const reading = (name: string) => ["--reading", `${name}-reading.txt`, "--facilitator", "Jan"];
  await space.ok([
    "seal",
    "task.md",
    "--round",
    "E11",
    "--author",
    "relay:Sol",
    "--past",
    "2025-10-01",
    "--sha256",
    sha256(key),
    ...reading("task"),
  ]);
  await space.ok(["packet", "E11", "--for", "relay:Opus", "--sent", "sent.md"]);
  await space.ok(["submit", "E11", "audit.md", "--from", "Opus", ...reading("audit")]);
  expect((await space.run(["reveal", "E11", "--key", "key.md"])).code).toBe(1);
  await space.ok(["reveal", "E11", "--accept-mismatch", "--reason", "It failed then too.", ...reading("key")]);
  await space.ok(["submit", "E11", "response.md", "--from", "Sol", ...reading("response")]);
  expect((await space.json(["status"])).rounds).toMatchObject([
    {
      past: "2025-10-01",
      commitment: { status: "mismatch", bytes: null },
      amended: { conceded: 1 },
      auditors: [{ timings: ["retrospective"] }],
    },
  ]);
  expect(
    entriesOf(space, "reply")
      .map(({ text, reading }) => [text, reading.by])
      .sort(),
  ).toEqual(["task.md", "audit.md", "response.md"].map((name) => [space.read(name), "Jan"]).sort());
  await space.ok(["verify"]);
});
