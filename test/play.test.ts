import { existsSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { play } from "../dist/index.js";
import { workspace } from "./support/command.js";
import { answerPacket } from "./support/player.js";
import { standIn } from "./support/stand-in.js";

const MODELS = ["--player", "a=openai:gpt-a", "--player", "b=anthropic:claude-b"];
const RELAYS = ["--player", "relay:ada", "--player", "relay:ben"];
const ONE_ROUND = "spotChecks: 0\nschedule:\n  - {format: short, items: 2}\n";

async function serving(answer = ({ prompt }) => answerPacket(prompt)) {
  const server = await standIn(answer);
  onTestFinished(server.close);
  return server;
}

describe("a game between models", () => {
  test("runs six rounds with the roles alternating, and an adjudicator confirms what the authors concede", async () => {
    const [space, { env, asked }] = [workspace({ "plan.yaml": "spotChecks: 0\n" }), await serving()];
    await space.ok(["plan", "plan.yaml"]);
    const report = await space.json(["play", ...MODELS, "--adjudicator", "google:gemini-c"], { env });
    expect(report.rounds.map(({ author, items, commitment }) => `${author} ${items} ${commitment.status}`)).toEqual(
      ["a 6", "b 6", "a 6", "b 6", "a 1", "b 1"].map((round) => `${round} verified`),
    );
    expect(report.keyErrors).toMatchObject({ confirmed: 6, open: 0, byBasis: { independent: 6 } });
    const blind = asked.filter(({ prompt }) => prompt.includes("CONFIDENCE: <"));
    expect(blind).toHaveLength(26);
    expect(blind.map(({ prompt }) => prompt).join()).not.toMatch(/KEY-MARKER|Exactly \d/);
    const calls = asked.length;
    await space.ok(["play"], { env });
    expect(asked).toHaveLength(calls);
    await space.ok(["verify"]);
    expect(existsSync(space.path("study", "report.html"))).toBe(true);
  });

  test("stops at a cap and resumes; with no adjudicator, disputes stay conceded", async () => {
    const [space, { env, asked }] = [workspace(), await serving()];
    expect((await space.run(["play", ...MODELS, "--max-calls", "12"], { env })).code).toBe(3);
    expect(asked).toHaveLength(12);
    expect((await space.json(["play"], { env })).keyErrors).toMatchObject({ confirmed: 0, conceded: 6 });
  });

  test("sends a malformed task back with the cause, and pauses after three", async () => {
    let isMalformed = true;
    const { env, asked } = await serving(({ prompt }) =>
      isMalformed ? "ITEM 1\nPROBLEM: KEY-MARKER\nTEXT 1: x\nVERDICT: VALID" : answerPacket(prompt),
    );
    const space = workspace({ "plan.yaml": ONE_ROUND });
    await space.ok(["plan", "plan.yaml"]);
    const { code, stdout, stderr } = await space.run(["play", ...MODELS], { env });
    expect([code, asked.length, stderr]).toEqual([3, 3, expect.stringContaining("TASK_MALFORMED")]);
    expect(asked[1].prompt).toContain("it has 1 item");
    expect(stdout + stderr + space.outsideVault()).not.toContain("KEY-MARKER");
    isMalformed = false;
    await space.ok(["play"], { env });
  });

  test("can have the generator as its author, and then regenerates", async () => {
    const [space, { env }] = [workspace(), await serving(() => "VERDICT: VALID")];
    const report = await space.json(["play", "--player", "generator", "--player", "openai:gpt-a"], { env });
    expect(report.rounds.map(({ author }) => author)).toEqual(Array(6).fill("generator"));
    const { checks } = await space.json(["verify", "--regenerate"]);
    expect(checks.filter(({ id, text }) => id === "regenerate" && text.includes(": same"))).toHaveLength(6);
  });
});

describe("a game between relays", () => {
  test("runs six rounds, one paste at a time, and never echoes a key before its reveal", async () => {
    const space = workspace();
    let turn = await space.run(["play", ...RELAYS, "--json"]);
    const purposes = [];
    while (turn.code === 3) {
      const { awaiting, rounds } = JSON.parse(turn.stdout);
      if (rounds.every(({ commitment }) => commitment.status === "sealed"))
        expect(turn.stdout + turn.stderr + space.outsideVault()).not.toMatch(/KEY-MARKER|Exactly \d/);
      purposes.push(`${awaiting.for} ${awaiting.purpose}`);
      const packet = awaiting.vaultFile ? readFileSync(space.path(awaiting.vaultFile), "utf8") : awaiting.text;
      turn = await space.run(["play", "--reply", "-", "--json"], { input: answerPacket(packet) });
    }
    expect([turn.code, turn.stderr]).toEqual([0, expect.any(String)]);
    const round = (author, auditor) => [
      `${author} task`,
      `${auditor} audit`,
      `${auditor} design-guess`,
      `${author} response`,
    ];
    expect(purposes).toEqual([1, 2, 3].flatMap(() => [...round("ada", "ben"), ...round("ben", "ada")]));
    expect(JSON.parse(turn.stdout).keyErrors.conceded).toBe(6);
    await space.ok(["verify"]);
  });

  test("can pass over a guess and a response, but not a task or an audit", async () => {
    const space = workspace({ "plan.yaml": ONE_ROUND });
    await space.ok(["plan", "plan.yaml"]);
    const study = space.path("study");
    let turn = await play({ study, players: ["relay:ada", "human:ben"], adjudicators: ["relay:cy"] });
    for (const purpose of ["task", "audit"]) {
      expect(turn.awaiting).toMatchObject({ purpose, canSkip: false });
      await expect(play({ study, skip: true })).rejects.toMatchObject({ code: "CANNOT_SKIP" });
      turn = await play({ study, text: answerPacket(turn.awaiting.text) });
    }
    expect((await play({ study, skip: true })).awaiting.purpose).toBe("response");
    turn = await play({ study, skip: true });
    expect(turn.awaiting).toMatchObject({ for: "cy", purpose: "ruling" });
    expect(await play({ study, text: answerPacket(turn.awaiting.text) })).toMatchObject({
      finished: true,
      keyErrors: { confirmed: 1 },
    });
    await expect(play({ study, text: "more" })).rejects.toMatchObject({ code: "NO_REPLY_AWAITED" });
  });

  test("says what to paste where", async () => {
    const { code, stdout, stderr } = await workspace().run(["play", ...RELAYS]);
    expect([code, stdout]).toEqual([3, expect.stringContaining("r1.packet.txt")]);
    expect(stderr).toMatch(/into ada's chat.*corrigenda play --reply FILE/s);
  });
});

test.each([
  ["one player", ["--player", "relay:ada"], "PLAYERS_NEEDED"],
  ["one player twice", ["--player", "relay:ada", "--player", "relay:ada"], "PLAYERS_NEEDED"],
  ["a player as adjudicator", [...RELAYS, "--adjudicator", "judge=human:Ben"], "NOT_INDEPENDENT"],
])("a game with %s is refused, and nothing is written", async (_name, args, code) => {
  const space = workspace();
  expect(await space.run(["play", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(code) });
  expect(existsSync(space.path("study"))).toBe(false);
});
