import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { fallible, puzzleIn } from "./support/stand-in-models.js";
import { findingsOf, studyWithModels } from "./support/stand-in-study.js";

const AUDITOR = ["--auditor", "ollama:m"];
const never = new Promise<string>(() => {});
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

test("after SIGKILL at any call, a resumed run repeats at most the concurrency and finds what an unbroken one does", async () => {
  const args = [...AUDITOR, "--adjudicator", "ollama:judge", "--concurrency", "4"];
  const unbroken = await studyWithModels(90);
  await unbroken.audit(args);
  const kills = [1, 23, 58, 92, 110, 131];
  let kill = () => {};
  const broken = await studyWithModels(90, (asked) => {
    if (kills.includes(asked.number)) setTimeout(kill, asked.number % 4);
    return fallible(asked);
  });
  for (let replies = 0, code = null as number | null; code === null;) {
    const before = broken.server.asked.length;
    const { child, done } = broken.start(args);
    kill = () => child.kill("SIGKILL");
    ({ code } = await done);
    const stored = broken.entries("reply").length - replies;
    expect(broken.server.asked.length - before - stored).toBeLessThanOrEqual(4);
    replies += stored;
  }
  expect(broken.entries("reply")).toHaveLength(unbroken.server.asked.length);
  expect(await findingsOf(broken.space)).toEqual(await findingsOf(unbroken.space));
  await broken.space.ok(["verify", "study"]);
});

test("a second run calls nothing, and a model added after reveal is scored as usual", async () => {
  const [blind, late] = [await studyWithModels(15), await studyWithModels(15)];
  const { model } = await blind.audit(AUDITOR);
  await blind.audit(AUDITOR);
  expect(blind.server.asked).toHaveLength(15);
  expect(model.vsSealedKey.verdict).toMatchObject({ count: 12, of: 15 });
  await late.audit([]);
  await late.audit(AUDITOR);
  expect(await findingsOf(late.space)).toEqual(await findingsOf(blind.space));
  expect(late.entries("audit").at(-1).timing).toBe("filed after reveal");
});

test("keeps to the concurrency over all models together", async () => {
  const { audit, server } = await studyWithModels(12, fallible, { latencyMs: 20 });
  await audit([...AUDITOR, "--auditor", "ollama:n", "--concurrency", "3"]);
  expect(Math.max(...server.asked.map(({ inFlight }) => inFlight))).toBe(3);
});

test("backs off from a busy server, and recovers", async () => {
  const { audit, server } = await studyWithModels(200, async (asked) => {
    if (asked.number <= 60 && asked.inFlight > 2) return { trouble: "rate-limit" };
    return sleep(10, fallible(asked));
  });
  const { code, model } = await audit([...AUDITOR, "--concurrency", "8"]);
  expect([code, model.answered]).toEqual([0, 200]);
  expect(server.asked.length).toBeLessThan(230);
  expect(Math.max(...server.asked.slice(-60).map(({ inFlight }) => inFlight))).toBeGreaterThan(4);
});

test.each([
  ["seconds", () => "90"],
  ["a date", () => new Date(Date.now() + 90_500).toUTCString()],
])("waits in plain view for a Retry-After given as %s, and Ctrl-C ends the wait", async (_name, wait) => {
  const { start, server } = await studyWithModels(5, () => ({
    trouble: "rate-limit",
    headers: { "retry-after": wait() },
  }));
  const { child, output, done } = start([...AUDITOR, "--concurrency", "1"]);
  await eventually(() => expect(output.stderr).toMatch(/Waiting (89|90) s/));
  child.kill("SIGINT");
  expect([(await done).code, server.asked.length]).toEqual([3, 1]);
});

test("Ctrl-C keeps the replies that are on their way, and gives up on one that never comes", async () => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const study = await studyWithModels(10, (asked) => (asked.number === 1 ? never : held.then(() => fallible(asked))));
  const { child, output, done } = study.start([...AUDITOR, "--concurrency", "3"]);
  await eventually(() => expect(study.server.asked).toHaveLength(3));
  child.kill("SIGINT");
  await eventually(() => expect(output.stderr).toContain("Stopping"));
  release();
  expect([(await done).code, study.entries("reply").length]).toEqual([3, 2]);
  expect((await study.audit([])).model.answered).toBe(10);
  expect(study.server.asked).toHaveLength(11);
});

test("tries again after a dropped connection, a server's fault or a body that is no completion", async () => {
  const faults = [{ hangUp: true }, { status: 500 }, { status: 200, body: "<html>" }] as const;
  const { audit } = await studyWithModels(3, (asked) => faults[asked.number - 1] ?? fallible(asked));
  expect(await audit(AUDITOR)).toMatchObject({ code: 0, model: { answered: 3, noVerdict: 0 } });
});

test.each([
  ["is rejected", () => ({ trouble: "too-long" }) as const, "maximum context length"],
  ["gets no reply in time", () => never, "no reply in 1 s"],
  ["gets a reply past the limit", () => "x".repeat(9 * 2 ** 20), "limit of 8 MiB"],
])("a call that %s stays pending and holds back the reveal, until it succeeds", async (_name, fail, cause) => {
  let isBroken = true;
  const { audit, server } = await studyWithModels(6, (asked) =>
    isBroken && puzzleIn(asked) === 2 ? fail() : fallible(asked),
  );
  const first = await audit([...AUDITOR, "--timeout", cause.includes("1 s") ? "1" : "60"]);
  expect([first.code, first.model.answered, first.result.rounds[0].commitment.status]).toEqual([3, 5, "sealed"]);
  expect(first.stderr).toContain(cause);
  isBroken = false;
  expect(await audit([])).toMatchObject({ code: 0, model: { answered: 6 } });
  expect(server.asked).toHaveLength(7);
});

test("warns when a model's first replies all hold no verdict", async () => {
  const { audit } = await studyWithModels(12, () => ({ text: "Let me think", finish: "length" }));
  const { code, model, stderr } = await audit(AUDITOR);
  expect([code, model.noVerdict, stderr.match(/hold no verdict.*cut off/g)?.length]).toEqual([0, 12, 1]);
});

test("gives up early on a server that rejects everything", async () => {
  const { audit, server } = await studyWithModels(200, () => ({ status: 400, body: "no" }));
  expect((await audit(AUDITOR)).result.unfinished).toMatchObject([{ code: "CALLS_FAILED" }]);
  expect(server.asked.length).toBeLessThan(30);
});

test("a mistyped model does not stop the others, and can be closed out", async () => {
  const { audit, entries } = await studyWithModels(20, (asked) =>
    asked.model === "typo" ? { trouble: "no-model" } : fallible(asked),
  );
  const stuck = await audit(["--auditor", "ollama:typo", ...AUDITOR]);
  expect([stuck.code, entries("reply").length]).toEqual([3, 20]);
  const freed = await audit(["--close-out", "ollama:typo", "--reason", "mistyped"]);
  expect([freed.code, freed.result.rounds[0].commitment.status]).toEqual([0, "verified"]);
});

test("follows the plan's prompt, grouping, repeats and settings", async () => {
  const each = (prompt: string) =>
    [...prompt.matchAll(/^ITEM (\d+)$/gm)].map(([heading]) => `${heading}\nVERDICT: VALID`);
  const { audit, server, space } = await studyWithModels(6, ({ prompt }) => each(prompt).join("\n"));
  const actors = [{ spec: "ollama:m", roles: ["auditor"], repeats: 2, temperature: 0.5 }];
  space.write("plan.json", JSON.stringify({ actors, itemsPerCall: 3, prompts: { reasoning: "Be strict." } }));
  await space.ok(["plan", "plan.json"]);
  expect((await audit(["--temperature", "1"])).model.answered).toBe(12);
  expect(server.asked.map(({ prompt, body }) => [prompt.slice(0, 10), body.temperature])).toEqual(
    Array(4).fill(["Be strict.", 0.5]),
  );
});

test("asks once for the statuses that a chain's audit left out", async () => {
  const chain = { problem: "A long way.", steps: Array.from({ length: 12 }, (_, index) => `Stride ${index}.`) };
  const replies = ["VERDICT: FAULTY\nSTEP 10: FAULTY - No.", "STEP 11: INHERITED"];
  const { audit, server, entries } = await studyWithModels([chain], ({ number }) => replies[number - 1] ?? "");
  expect([(await audit(AUDITOR)).code, server.asked.length]).toEqual([0, 2]);
  expect(entries("follow-up")).toMatchObject([{ steps: [{ step: 11, status: "INHERITED" }] }]);
});
