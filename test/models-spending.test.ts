import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { ROOT } from "./support/command.js";
import type { Asked } from "./support/stand-in.js";
import { fallible, isRuling, puzzleIn } from "./support/stand-in-models.js";
import { studyWithModels } from "./support/stand-in-study.js";

const AUDITOR = ["--auditor", "openai:gpt-4o"];
const JUDGE = ["--adjudicator", "anthropic:claude-sonnet-4-5"];
const using = (input: number, output: number) => (asked: Asked) => ({
  text: fallible(asked),
  usage: { input, output },
});
const costOf = (replies: { cost: number }[]) => replies.reduce((sum, { cost }) => sum + cost, 0);

test.each([
  ["replies that run to their limit", 500, 4096],
  ["short replies", 500, 1000],
  ["a server that bills for more than it was sent", 60_000, 100],
])("a cost cap holds across resumes with 8 calls in flight and %s", async (_name, input, output) => {
  const { audit, entries } = await studyWithModels(200, using(input, output), { latencyMs: 5 });
  for (const cap of [0.5, 0.5, 1]) {
    const { code, result } = await audit([...AUDITOR, "--max-cost", String(cap)]);
    expect([code, result.unfinished[0].code]).toEqual([3, "BUDGET_REACHED"]);
    expect(costOf(entries("reply"))).toBeLessThanOrEqual(cap);
    expect(costOf(entries("reply"))).toBeGreaterThan(cap - 0.16);
  }
  expect(entries("reply")[0].cost).toBeCloseTo((input * 2.5 + output * 10) / 1e6, 9);
});

test("a cap on calls covers auditors and adjudicators together, across resumes", async () => {
  const { audit, server } = await studyWithModels(15);
  for (const cap of [4, 4, 17]) {
    expect((await audit([...AUDITOR, ...JUDGE, "--max-calls", String(cap)])).code).toBe(3);
    expect(server.asked).toHaveLength(cap);
  }
  expect(server.asked.filter(isRuling)).toHaveLength(2);
  const { code, result } = await audit([...AUDITOR, ...JUDGE, "--max-calls", "33"]);
  expect([code, result.keyErrors.open, server.asked.length]).toEqual([0, 0, 33]);
});

test("an attempt that was dropped may be billed, so it counts against a cap", async () => {
  const { audit, server } = await studyWithModels(9, (asked) =>
    asked.number % 2 ? { hangUp: true } : fallible(asked),
  );
  const { code, model } = await audit([...AUDITOR, "--max-calls", "4", "--concurrency", "1"]);
  expect([code, server.asked.length, model.answered]).toEqual([3, 4, 2]);
});

test("two runs at once, each with its own model, pay for no call twice", async () => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const { start, server, entries } = await studyWithModels(12, (asked) => held.then(() => fallible(asked)));
  const first = start(AUDITOR);
  await vi.waitFor(() => expect(server.asked).toHaveLength(8), { timeout: 60_000 });
  const second = start(["--auditor", "ollama:m"]);
  await vi.waitFor(() => expect(second.output.stderr).toContain("Another run"), { timeout: 60_000 });
  release();
  expect([(await first.done).code, (await second.done).code]).toEqual([expect.toBeOneOf([0, 3]), 0]);
  expect([server.asked.length, entries("reply").length]).toEqual([24, 24]);
});

test("calls that were in flight at a kill still count", async () => {
  const study = await studyWithModels(20, (asked) => (asked.number <= 4 ? new Promise(() => {}) : fallible(asked)));
  const args = [...AUDITOR, "--max-calls", "10", "--concurrency", "4"];
  const { child, done } = study.start(args);
  await vi.waitFor(() => expect(study.server.asked).toHaveLength(4), { timeout: 60_000 });
  child.kill("SIGKILL");
  await done;
  expect([(await study.audit(args)).model.answered, study.server.asked.length]).toEqual([6, 10]);
});

test("earlier replies with no price are not free under a later cap", async () => {
  const { audit, server, local } = await studyWithModels(10, using(100_000, 0));
  await audit(["--auditor", local, "--sample", "5"]);
  expect((await audit([...AUDITOR, "--max-cost", "1"])).stderr).toContain("NO_PRICE");
  expect((await audit([...AUDITOR, "--max-cost", "1", "--price", "2,2"])).code).toBe(3);
  expect(server.asked).toHaveLength(5);
});

test("a dry run estimates without a key, a call or a study, and later only what is left", async () => {
  const { audit, server, space } = await studyWithModels(40);
  const { result } = await audit([...AUDITOR, "--dry-run"], { OPENAI_API_KEY: "" });
  expect([result.calls, server.asked, existsSync(space.path("study"))]).toEqual([40, [], false]);
  expect(result.models[0].mostCost).toBeGreaterThan(result.cost);
  await audit([...AUDITOR, "--sample", "10"]);
  const rest = (await audit([...AUDITOR, "--dry-run"])).result;
  expect(rest.models).toMatchObject([{ calls: 30, measured: true }]);
  const { result: full } = await audit(AUDITOR);
  expect(rest.cost / (full.status.spending[0].cost * 0.75)).toBeCloseTo(1, 0);
});

test("a large run with no cap asks first, and a no writes nothing", async () => {
  const { server, space, local } = await studyWithModels(600);
  const { audit: auditInProcess } = await import(pathToFileURL(join(ROOT, "dist", "index.js")).href);
  const confirm = vi.fn(async () => false);
  const options = { files: [space.path("task.jsonl")], study: space.path("study"), auditors: [local], confirm };
  await expect(auditInProcess(options)).rejects.toMatchObject({ code: "DECLINED" });
  expect(confirm).toHaveBeenCalledWith(expect.objectContaining({ calls: 600, cost: null }));
  expect([server.asked, existsSync(options.study)]).toEqual([[], false]);
  await auditInProcess({ ...options, sample: 2 });
  expect([confirm.mock.calls.length, server.asked.length]).toEqual([1, 2]);
});

test("a sample is the same items for every model and repeat, is scored, and counts towards the full run", async () => {
  const { audit, server } = await studyWithModels(30);
  const args = [...AUDITOR, "--auditor", "ollama:m", "--repeats", "2"];
  const trial = await audit([...args, "--sample", "5"]);
  expect([trial.code, trial.model.answered, new Set(server.asked.map(puzzleIn)).size]).toEqual([0, 10, 5]);
  expect(trial.model.vsSealedKey).not.toBeNull();
  expect([(await audit(args)).model.answered, server.asked.length]).toEqual([60, 120]);
});

test("a dry run on an edited file counts only the edited items", async () => {
  const { audit, space, server } = await studyWithModels(10);
  await audit(AUDITOR);
  space.write("task.jsonl", space.read("task.jsonl").replace("Puzzle 4:", "Puzzle 4, again:"));
  expect((await audit([...AUDITOR, "--dry-run"])).result.calls).toBe(1);
  expect([(await audit(AUDITOR)).code, server.asked.length]).toEqual([0, 11]);
});

test("an author's calls count while they are held in the vault, and its failures are not shown", async () => {
  const { space, server } = await studyWithModels(1, ({ number, prompt }) =>
    number === 1 ? { status: 400, body: prompt.slice(prompt.indexOf("Exactly")) } : "No task.",
  );
  const play = () =>
    space.run(["play", "--player", "ollama:a", "--player", "ollama:b", "--max-calls", "2"], { env: server.env });
  const failed = await play();
  expect([failed.code, failed.stderr + space.outsideVault()]).toEqual([3, expect.not.stringContaining("Exactly")]);
  for (const _ of [1, 2])
    expect([(await play()).stderr, server.asked.length]).toEqual([expect.stringContaining("BUDGET_REACHED"), 3]);
});

test("--top sends only the strongest disputes, and no more on a second run", async () => {
  const lone = (asked: Asked) => (asked.model === "m" && puzzleIn(asked) <= 20 ? "I am not sure." : fallible(asked));
  const { audit, server } = await studyWithModels(30, lone);
  const args = [...AUDITOR, "--auditor", "ollama:m", ...JUDGE, "--top", "2"];
  expect([(await audit(args)).code, (await audit(args)).code]).toEqual([0, 0]);
  expect(server.asked.filter(isRuling).map(puzzleIn).sort()).toEqual([25, 30]);
});

test("a panel is filled by its members, and an unreadable ruling is not paid for twice", async () => {
  const mute = (asked: Asked) => (asked.model === "b" && puzzleIn(asked) === 5 ? "Hmm." : fallible(asked));
  const { audit, server, entries } = await studyWithModels(10, mute);
  const args = [...AUDITOR, "--adjudicator", "ollama:a", "--adjudicator", "ollama:b", "--top", "9"];
  expect((await audit(args)).stderr).toContain("no ruling");
  const { result } = await audit(args);
  expect([server.asked.filter(isRuling).length, entries("ruling").length, result.keyErrors.open]).toEqual([4, 3, 1]);
});
