import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { jsonLines, type Workspace } from "./support/command.js";
import { type Answer, wordAnswer } from "./support/stand-in.js";
import { type Dialect, dialectAt, type Json } from "./support/stand-in-dialects.js";
import { fallible } from "./support/stand-in-models.js";
import { findingsOf, studyWithModels } from "./support/stand-in-study.js";

const ACTORS = ["--auditor", "openai:gpt-4o", "--temperature", "0"];
const NO_KEY = { OPENAI_API_KEY: "" };

const requestsIn = (space: Workspace, name: string): Json[] =>
  space
    .read(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** What the batch service would return for one request. */
function resultOf({ custom_id, url, body }: Json, answer?: Exclude<Answer, { hangUp: true }>) {
  const dialect = dialectAt(url) as Dialect;
  const asked = dialect.read(body, url, {});
  const reply = wordAnswer(dialect, asked, answer ?? fallible(asked));
  return {
    id: "batch_req_1",
    custom_id,
    response: { status_code: reply.status, body: JSON.parse(reply.body) },
    error: null,
  };
}

async function batched(items: number, args = ACTORS) {
  const study = await studyWithModels(items);
  const out = async (more: string[] = []) => ({
    ...(await study.audit([...args, "--batch-out", "calls.jsonl", ...more], NO_KEY)),
    requests: requestsIn(study.space, "calls.jsonl"),
  });
  const file = (results: unknown[] | string, more: string[] = []) => {
    study.space.write("results.jsonl", typeof results === "string" ? results : jsonLines(results));
    return study.audit([...args, "--batch-in", "results.jsonl", ...more], NO_KEY);
  };
  return { ...study, out, file };
}

test("batch files send the same bodies as live calls, and give the same scores and disputes for half the price", async () => {
  const args = [...ACTORS, "--adjudicator", "openai:gpt-4.1"];
  const live = await studyWithModels(20);
  const { result } = await live.audit(args);
  const { out, file, space, server } = await batched(20, args);
  const { code, requests } = await out();
  const bodies = (calls: Json[]) => calls.map(({ body }) => JSON.stringify(body).replace(/ITEM \d+/, "")).sort();
  expect([code, bodies(requests)]).toEqual([3, bodies(live.server.asked.slice(0, 20))]);
  expect(
    (
      await file(
        requests.reverse().map((request) => resultOf(request)),
        ["--batch-out", "rulings.jsonl"],
      )
    ).code,
  ).toBe(3);
  const last = await file(requestsIn(space, "rulings.jsonl").map((request) => resultOf(request)));
  expect([last.code, server.asked]).toEqual([0, []]);
  expect(await findingsOf(space)).toEqual(await findingsOf(live.space));
  expect(last.result.status.spending[0].cost).toBeCloseTo(result.status.spending[0].cost / 2, 5);
  await space.ok(["verify", "study"]);
});

test("results may come in part, with errors and twice, and only what is missing is written again", async () => {
  const { out, file, entries } = await batched(8);
  const { requests } = await out();
  const [a, b, c, d, e] = requests;
  const expired = { custom_id: d.custom_id, response: null, error: { code: "batch_expired", message: "Too late." } };
  const part = [resultOf(a), resultOf(b), resultOf(a), resultOf(c, { trouble: "overloaded" }), expired];
  const cutShort = `\ufeff${jsonLines(part).replaceAll("\n", "\r\n")}${JSON.stringify(resultOf(e)).slice(0, 90)}`;
  for (const _ of [1, 2]) {
    const { code, stderr } = await file(cutShort);
    expect([code, entries("reply").length, entries("call-failed").length]).toEqual([3, 2, 2]);
    expect(stderr).toContain("results.jsonl:6");
  }
  const again = (await out()).requests;
  expect(again.slice(0, 4)).toEqual(requests.slice(4));
  expect([again.length, entries("packet").length]).toEqual([6, 10]);
  const { code, model } = await file([...again, ...requests].map((request) => resultOf(request)));
  expect([code, model.answered, entries("reply").length]).toEqual([0, 8, 8]);
});

test("a failed call that is sent again from the same file is filed", async () => {
  const { out, file } = await batched(1);
  const [request] = (await out()).requests;
  await file([resultOf(request, { trouble: "overloaded" })]);
  expect(await file([resultOf(request)])).toMatchObject({
    code: 0,
    result: { status: { spending: [{ calls: 2, failed: 1 }] } },
  });
});

test("a result that comes after a live call is counted, and does not replace the audit", async () => {
  const { out, file, audit, entries } = await batched(1);
  const [request] = (await out()).requests;
  await audit(ACTORS);
  await file([resultOf(request, "VERDICT: FAULTY\nSTEP 1: FAULTY - No.")]);
  expect([entries("reply").length, entries("dispute").filter(({ kind }) => kind !== "spot-check")]).toEqual([2, []]);
});

test("calls that are written out count against the caps", async () => {
  const { out } = await batched(10);
  expect((await out(["--max-calls", "4"])).requests).toHaveLength(4);
  expect((await out(["--max-calls", "6"])).requests).toHaveLength(6);
});

test("each model gets a file of its own", async () => {
  const { out, space } = await batched(3, [...ACTORS, "--auditor", "ollama:m"]);
  const { requests } = await out();
  const models = [requests, requestsIn(space, "calls-2.jsonl")].map((calls) => calls.map(({ body }) => body.model));
  expect(models).toEqual([Array(3).fill("gpt-4o"), Array(3).fill("m")]);
});

test("refuses the requests, and another study's results, in place of results", async () => {
  const [ours, theirs] = [await batched(2), await batched(2)];
  const { requests } = await ours.out();
  expect((await ours.file(requests)).stderr).toContain("NOT_RESULTS");
  const foreign = (await theirs.out()).requests.map((request) => resultOf(request));
  expect([(await ours.file(foreign)).code, ours.entries("reply")]).toEqual([2, []]);
});

test.each([
  [
    "a provider with another batch format",
    ["--auditor", "anthropic:claude", "--batch-out", "b.jsonl"],
    "NO_BATCH_FORMAT",
  ],
  ["to write over the data set", [...ACTORS, "--batch-out", "task.jsonl"], "WOULD_OVERWRITE"],
  ["results with no study", ["--batch-in", "task.jsonl"], "NO_STUDY"],
])("refuses %s before anything is written", async (_name, args, expected) => {
  const { audit, space } = await studyWithModels(2);
  expect([(await audit(args)).stderr, existsSync(space.path("study"))]).toEqual([
    expect.stringContaining(expected),
    false,
  ]);
});
