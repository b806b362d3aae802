import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { jsonLines, workspace } from "./support/command.js";
import { type Client, formWith, type Served, served } from "./support/workbench.js";

const TASK = jsonLines([
  { id: "SOURCE-ID-1", problem: "Add.", steps: ["Take 2 and 3.", "They make six."], verdict: "VALID" },
  {
    id: "SOURCE-ID-2",
    problem: "Halve.",
    steps: ["Take 8.", "Half is five."],
    verdict: "FAULTY",
    defects: [{ step: 2, note: "KEY-MARKER" }],
  },
]);
const faulting = (note: string) =>
  [1, 2].map((item) => `ITEM ${item}\nVERDICT: FAULTY\nSTEP 1: FAULTY - ${note}`).join("\n\n");

const ACTING = ["", "role=facilitator", "role=author&by=Writer", "role=adjudicator&by=human:Judge"];
const EXPORTS = "errata.jsonl errata.csv errata.md report.html report.md report.json dataset bundle".split(" ");
const FACILITATORS: [string, string][] = [
  ...["/overview", "/links", "/report", "/game", ...EXPORTS.map((what) => `/export/${what}?all=true`)].map((path) => [
    "GET",
    path,
  ]),
  ...[
    "/preview",
    "/audit",
    "/audit/estimate",
    "/rounds/r1/reveal",
    "/spot-checks",
    "/links",
    "/game",
    "/game/reading",
    "/disputes/d1/objection",
  ].map((path) => ["POST", path]),
  ["DELETE", "/job"],
  ["DELETE", "/links/0"],
];
const SHARED: [string, string, object?][] = [
  ...["/session", "/turns", "/sheets"].map((path) => ["GET", path]),
  ...[
    "/queue?show=all&",
    "/queue?search=marker&",
    "/queue/rows?ids=d1,d2&",
    "/queue/next?ids=d1&",
    "/estimates?",
    "/disputes/d1?",
    "/disputes/d2?",
    "/disputes/d3?",
  ].flatMap((path) => ACTING.map((acting) => ["GET", path + acting])),
  ["POST", "/sheets/r1"],
  ["POST", "/sheets/r1/audit", { entries: [] }],
  ["POST", "/disputes/d1/ruling", {}],
  ["POST", "/disputes/d1/response", {}],
  ...["Ann", "Bob", "Writer"].flatMap((by) =>
    [undefined, "auditor", "author", "adjudicator"].flatMap((role) => [
      ["POST", "/packet", { round: "r1", by, role }],
      ["POST", "/reply", { round: "r1", by, role, text: "ITEM 1\nVERDICT: FAULTY", dryRun: true }],
    ]),
  ),
];

async function everyReply(client: Client) {
  const replies = [];
  for (const [method, path, body] of [...SHARED, ...FACILITATORS]) replies.push(await client.call(method, path, body));
  return { statuses: new Set(replies.map(({ status }) => status)), text: replies.map(({ text }) => text).join("\n") };
}

describe("who is given what", () => {
  const space = workspace({ "task.jsonl": TASK });
  let server: Served;
  let [ann, bob, judge, writer]: Awaited<ReturnType<Served["invite"]>>[] = [];

  beforeAll(async () => {
    await space.ok(["seal", "task.jsonl", "--author", "human:Writer"]);
    server = await served(space);
    ann = await server.invite("human:Ann", "auditor");
    bob = await server.invite("human:Bob", "auditor");
    judge = await server.invite("Judge", "adjudicator");
    writer = await server.invite("Writer", "author");
    await ann.post("/packet", { round: "r1" });
    await ann.post("/reply", { round: "r1", text: faulting("AUDIT-MARKER") });
  });

  test("before reveal, no route gives the key or another's audit to a participant", async () => {
    expect(space.outsideVault()).toContain("AUDIT-MARKER");
    for (const participant of [bob, judge, writer]) {
      const { text, statuses } = await everyReply(participant);
      expect(text).not.toMatch(/KEY-MARKER|AUDIT-MARKER|SOURCE-ID/);
      expect(statuses).toContain(200);
      expect(statuses).not.toContain(500);
    }
    expect(JSON.stringify(await bob.post("/sheets/r1"))).toContain("Half is five.");
  });

  test("before reveal, no route gives the key to the facilitator", async () => {
    const { text, statuses } = await everyReply(server.facilitator);
    expect(text).not.toMatch(/KEY-MARKER|SOURCE-ID/);
    expect(statuses).not.toContain(500);
  });

  test.each([
    ["no token", undefined],
    ["an unknown token", "not-a-token"],
  ])("every route refuses a request with %s", async (_name, token) => {
    expect((await everyReply(server.client(token))).statuses).toEqual(new Set([401]));
  });

  test("a participant gets none of the facilitator's routes, whatever their role", async () => {
    for (const participant of [bob, judge, writer]) {
      for (const [method, path] of FACILITATORS) expect((await participant.call(method, path)).status, path).toBe(403);
    }
  });

  test("an auditor who names another files under their own name", async () => {
    const filed = await bob.post("/reply", { round: "r1", by: "Ann", text: faulting("Not so."), dryRun: true });
    expect(filed.actor).toBe("Bob");
  });

  test.each([
    ["human:Ann", "adjudicator", "NOT_INDEPENDENT"],
    ["Other=human:Writer", "auditor", "NOT_BLIND"],
    ["openai:gpt-5", "adjudicator", "BAD_ACTOR"],
    ["log:task.jsonl", "auditor", "BAD_ACTOR"],
  ])("there is no link for %s as %s", async (by, role, code) => {
    const { text } = await server.facilitator.call("POST", "/links", { by, role });
    expect(JSON.parse(text).error.code).toBe(code);
  });

  test("after reveal, an adjudicator gets the arguments with no name, source id or kind", async () => {
    await server.facilitator.post("/rounds/r1/reveal", formWith({}, { closeOut: ["Bob"], reason: "Away." }));
    const other = await server.invite("human:Second", "adjudicator");
    const ruled = await other.post("/disputes/d1/ruling", { finding: "valid", reason: "It holds." });
    const { text } = await everyReply(judge);
    expect(text).toContain("AUDIT-MARKER");
    expect(text).toContain("It holds.");
    expect(text + JSON.stringify(ruled)).not.toMatch(/Ann|Bob|Writer|Second|SOURCE-ID|"from"|verdict|-defect/);
    for (const search of ["Ann", "SOURCE-ID", "key", "verdict"]) {
      expect((await judge.get(`/queue?show=all&search=${search}`)).ids).toEqual([]);
      expect((await server.facilitator.get(`/queue?show=all&search=${search}`)).ids).not.toEqual([]);
    }
  });

  test("after reveal, an auditor still gets neither disputes nor the key", async () => {
    expect((await everyReply(bob)).text).not.toMatch(/KEY-MARKER|AUDIT-MARKER|SOURCE-ID/);
  });

  test("a token is stored nowhere, and a link revoked on the command line stops at once", async () => {
    const vault = readdirSync(space.path("study", "vault")).map(
      (name) => name + readFileSync(space.path("study", "vault", name)),
    );
    for (const { token } of [server, judge.link]) expect(vault.join() + space.outsideVault()).not.toContain(token);
    await space.ok(["link", "revoke", judge.link.id]);
    expect((await judge.call("GET", "/queue")).status).toBe(401);
    expect((await space.json(["link", "list"])).map(({ name }) => name)).toEqual(["Ann", "Bob", "Writer", "Second"]);
  });

  test("a link made on the command line leads to the running server, and outlives it", async () => {
    const { url, token } = await space.json(["link", "add", "human:Third", "--role", "adjudicator"]);
    expect(url).toBe(`${server.origin}/#token=${token}`);
    expect((await server.stop()).code).toBe(0);
    const again = await served(space);
    expect(await again.client(token).get("/session")).toMatchObject({ name: "Third", role: "adjudicator" });
    expect((await again.client(server.token).call("GET", "/session")).status).toBe(401);
  });
});
