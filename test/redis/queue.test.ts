import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { workspace } from "../support/command.js";
import { KEYS, type standIn } from "../support/stand-in.js";
import { fallible } from "../support/stand-in-models.js";
import { kill, ownRedis } from "../support/stand-in-redis.js";
import { findingsOf, studyWithModels } from "../support/stand-in-study.js";

const MODEL = "openai:gpt-4o";
const JUDGE = "google:gemini-2.5-pro";
const NO_KEYS = { OPENAI_API_KEY: "", GEMINI_API_KEY: "" };
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 90_000, interval: 10 });

async function queued(items: number, answer?: Parameters<typeof standIn>[0], password?: string) {
  const redis = await ownRedis(password);
  onTestFinished(redis.kill);
  const study = await studyWithModels(items, answer);
  const elsewhere = workspace();
  async function startWorker(...models: string[]) {
    const args = ["worker", "--queue", redis.url, ...models.flatMap((model) => ["--model", model])];
    const worker = elsewhere.start(args, { env: study.server.env });
    onTestFinished(() => kill(worker.child));
    await eventually(() => expect(worker.output.stderr).toContain("Serving"));
    return worker;
  }
  const flags = ["--auditor", MODEL, "--queue", redis.url];
  function coordinate(...more: string[]) {
    const run = study.start([...flags, ...more], NO_KEYS);
    onTestFinished(() => kill(run.child));
    return run;
  }
  const reach = (calls: number) => eventually(() => expect(study.server.asked.length).toBeGreaterThanOrEqual(calls));
  return { ...study, redis, elsewhere, startWorker, coordinate, reach };
}

const slowly = (asked: Parameters<typeof fallible>[0]) => sleep(60, fallible(asked));

test("a run by queue gives the scores and disputes of a live one, and leaves no job behind", async () => {
  const live = await studyWithModels(40);
  await live.audit(["--auditor", MODEL, "--adjudicator", JUDGE]);
  const { space, redis, elsewhere, startWorker, coordinate } = await queued(40, fallible, "hunter2-secret");
  const [worker] = await Promise.all([startWorker(MODEL), startWorker(MODEL, JUDGE)]);
  const { code, stdout, stderr } = await coordinate("--adjudicator", JUDGE).done;
  expect([code, await findingsOf(space)]).toEqual([0, await findingsOf(live.space)]);
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  expect(await client.keys("*:corrigenda-*:corrigenda-*")).toEqual([]);
  worker.child.kill("SIGINT");
  const stopped = await worker.done;
  expect([stopped.code, readdirSync(elsewhere.folder)]).toEqual([0, []]);
  expect(stdout + stderr + stopped.stderr + space.outsideVault()).not.toContain("hunter2");
});

test("with a worker, the coordinator and Redis each killed half-way, every item ends with exactly one audit", async () => {
  const { space, redis, entries, startWorker, coordinate, reach } = await queued(160, slowly);
  const worker = await startWorker(MODEL);
  const first = coordinate("--no-checker", "--concurrency", "12");
  await reach(30);
  await kill(worker.child);
  await startWorker(MODEL);
  await reach(60);
  await kill(first.child);
  const second = coordinate("--no-checker", "--concurrency", "12");
  await reach(100);
  await redis.kill();
  await redis.start();
  expect((await second.done).code).toBe(0);
  const labels = entries("audit").map(({ label }) => label);
  expect([labels.length, new Set(labels).size, entries("packet").length]).toEqual([160, 160, 160]);
  await space.ok(["verify", "study"]);
});

test("replies that come while the coordinator is away are collected, not paid for again", async () => {
  const { server, startWorker, coordinate, reach } = await queued(10);
  const first = coordinate();
  await eventually(() => expect(first.output.stderr).toContain("corrigenda worker --queue"));
  first.child.kill("SIGINT");
  expect((await first.done).code).toBe(3);
  await startWorker(MODEL);
  await reach(10);
  expect([(await coordinate("--max-calls", "10").done).code, server.asked.length]).toEqual([0, 10]);
});

test("a cap holds across resumes", async () => {
  const { server, startWorker, coordinate } = await queued(20);
  await startWorker(MODEL);
  for (const cap of [5, 5, 12]) {
    expect([(await coordinate("--max-calls", String(cap)).done).code, server.asked.length]).toEqual([3, cap]);
  }
});

test("all workers share one rate limit", async () => {
  const { server, startWorker, coordinate, reach } = await queued(10);
  await Promise.all([startWorker(MODEL), startWorker(MODEL)]);
  coordinate("--rate", "1");
  await reach(1);
  await sleep(1_000);
  expect(server.asked).toHaveLength(1);
});

test("a worker calls only its own models, whatever a job says", async () => {
  const { server, redis, startWorker, coordinate } = await queued(1);
  const { output, done } = coordinate();
  await startWorker("openai:gpt-4.1");
  await eventually(() => expect(output.stderr).toContain("No worker"));
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  const [job = ""] = await client.keys("*:corrigenda-*:corrigenda-*");
  await client.hset(job, "data", (await client.hget(job, "data"))?.replace("gpt-4o", "o1-pro") ?? "");
  await startWorker(MODEL);
  expect([(await done).stderr, server.asked]).toEqual([expect.stringContaining("calls only gpt-4o"), []]);
});

test("a worker's bad key stops the run, and reaches neither Redis nor the study", async () => {
  const { space, redis, startWorker, coordinate } = await queued(5, () => ({ trouble: "bad-key" }));
  await startWorker(MODEL);
  const { code, stderr } = await coordinate().done;
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  const [events = ""] = await client.keys("*:events");
  const seen = JSON.stringify(await client.xrange(events, "-", "+"));
  expect([code, stderr, seen]).toEqual([3, expect.stringContaining("KEY_REFUSED"), expect.stringContaining("[key]")]);
  expect(stderr + seen + space.outsideVault()).not.toContain(KEYS.OPENAI_API_KEY);
});

test("a quota that lasts for hours pauses the run, and does not hold the queue", async () => {
  const { startWorker, coordinate } = await queued(20, () => ({ status: 429, headers: { "retry-after": "7200" } }));
  await startWorker(MODEL);
  expect(await coordinate().done).toMatchObject({ code: 3, stderr: expect.stringContaining("QUOTA_EXHAUSTED") });
});

test("Ctrl-C ends the coordinator and a worker while Redis is down", async () => {
  const { redis, startWorker, coordinate, reach } = await queued(200, slowly);
  const runs = [await startWorker(MODEL), coordinate()];
  await reach(5);
  await redis.kill();
  for (const { output } of runs) await eventually(() => expect(output.stderr).toContain("has trouble"));
  for (const { child } of runs) child.kill("SIGINT");
  await eventually(() => expect(runs.map(({ child }) => child.exitCode)).toEqual([0, 3]));
});

test("a Redis that does not answer is found before anything is written", async () => {
  const { space, redis, coordinate } = await queued(1);
  await redis.kill();
  const { code, stderr } = await coordinate().done;
  expect([code, stderr, existsSync(space.path("study"))]).toEqual([2, expect.stringContaining("NO_REDIS"), false]);
});
