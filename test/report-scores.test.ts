import { expect, test } from "vitest";
import { wilson } from "../src/stats/rate.js";
import {
  agreeing,
  answers,
  buildStudy,
  FAULTY,
  faults,
  NO_VERDICT,
  questions,
  VALID,
  worked,
} from "./report-studies.js";
import { workspace } from "./support/command.js";

async function reported(script, plan = {}) {
  const space = workspace();
  await buildStudy(space.path("study"), plan, script);
  return { space, report: await space.json(["report"]) };
}

const counts = (scores) =>
  Object.fromEntries(
    Object.entries(scores).flatMap(([name, rate]) => (rate?.of >= 0 ? [[name, `${rate.count}/${rate.of}`]] : [])),
  );
const byId = (outcomes) => (record) => outcomes[record.id] ?? agreeing(record);

test("24 of 24 prints as agreement with the sealed key, 86.2% to 100%", async () => {
  const { space } = await reported((on) => {
    for (const [author, auditor] of ["AB", "BA", "AB", "BA"])
      on.round(worked([[], [2], [], [1], [], [3]]), { [`relay:${auditor}`]: agreeing }, { author: `relay:${author}` });
  });
  const { stdout } = await space.ok(["report"]);
  expect(stdout).toContain("Agreement with the sealed key");
  expect(stdout).toMatch(/auditors together +24 of 24, 100% \(86\.2% to 100%\)/);
  expect(stdout).toMatch(/A +12 of 12, 100% \(75\.8% to 100%\)/);
});

test("both keys score the same unretired items, and an open dispute keeps the sealed label", async () => {
  const said = {
    i1: faults([2]),
    i2: faults([1]),
    i3: faults([4]),
    i4: faults([1, 3]),
    i5: faults([]),
    i7: NO_VERDICT,
  };
  const { report } = await reported((on) => {
    on.round(worked([[], [], [], [3], [2], [2, 4], [1], []]), { "openai:a": byId(said) });
    on.rule("i1", 2, FAULTY);
    on.rule("i2", 1, { finding: "ambiguous" });
    on.rule("i4", 1, FAULTY);
    on.rule("i5", 2, FAULTY);
  });
  const [auditor] = report.auditors;
  expect(auditor).toMatchObject({ answered: 7, noVerdict: 1, upheld: 2 });
  expect(counts(auditor.vsSealedKey)).toEqual({
    verdict: "3/6",
    detection: "2/3",
    firstStep: "1/3",
    falseAlarms: "2/3",
    stepPrecision: "3/6",
    stepRecall: "3/4",
  });
  expect(counts(auditor.vsAdjudicatedKey)).toEqual({
    verdict: "4/6",
    detection: "3/4",
    firstStep: "3/4",
    falseAlarms: "1/2",
    stepPrecision: "5/6",
    stepRecall: "5/6",
  });
  expect([auditor.vsSealedKey.f1, auditor.vsAdjudicatedKey.f1]).toEqual([expect.closeTo(1 / 3), expect.closeTo(0.6)]);
  // Only i7, with no verdict, moves the sealed bounds; the open dispute on i3 moves the adjudicated ones too.
  expect(auditor.vsSealedKey.bounds.verdict).toEqual({ worst: 3 / 7, best: 4 / 7 });
  expect(auditor.vsAdjudicatedKey.bounds).toMatchObject({
    verdict: { worst: 4 / 7, best: 6 / 7 },
    falseAlarms: { worst: 1 / 2, best: 0 },
    firstStep: { worst: 3 / 5, best: 5 / 6 },
  });
  expect(report.keyErrors).toMatchObject({ confirmed: 3, conceded: 0, retired: 1, open: 1, estimate: null });
});

test("steps after a first-error key's defect count in no step score", async () => {
  const { report } = await reported((on) =>
    on.round(worked([[2]], { firstErrorOnly: true }), { "openai:a": () => faults([2, 4]) }),
  );
  expect(counts(report.auditors[0].vsSealedKey)).toMatchObject({ stepPrecision: "1/1", falseAlarms: "0/0" });
  expect(report.auditors[0].vsSealedKey.f1).toBeNull();
});

test("a first-error key that lost its only defect may still come out either way", async () => {
  const { report } = await reported((on) => {
    on.round(worked([[2]], { firstErrorOnly: true }), { "openai:a": () => faults([]) });
    on.rule("i1", 2, VALID);
  });
  expect(report.auditors[0].vsAdjudicatedKey).toMatchObject({
    verdict: { count: 0, of: 1 },
    bounds: { verdict: { worst: 0, best: 1 } },
  });
});

test("repeats are clustered by item", async () => {
  const { report } = await reported((on) => on.round(questions(6), { "openai:a": () => Array(5).fill(answers("1")) }));
  expect(report.auditors[0].vsSealedKey.verdict).toEqual({ ...wilson(6, 6), count: 30, of: 30 });
});

test("adjudication can reverse the ranks, and two auditors are compared item by item", async () => {
  const { report, space } = await reported((on) => {
    on.round(questions(10), {
      "openai:keyed": (_, index) => answers(index === 9 ? "7" : "1"),
      "google:right": (_, index) => answers(index < 3 ? "2" : index === 9 ? "7" : "1"),
    });
    for (const item of ["q1", "q2"]) on.rule(item, null, { answers: ["2"] });
  });
  expect(report.auditors.map(({ rank, upheld }) => [rank.vsSealedKey, rank.vsAdjudicatedKey, upheld])).toEqual([
    [1, 2, 0],
    [2, 1, 2],
  ]);
  expect(report.comparisons).toMatchObject([
    {
      items: 10,
      vsSealedKey: { onlyFirstAgrees: 3, onlySecondAgrees: 0, p: expect.closeTo(0.25), sameError: { count: 1, of: 1 } },
      vsAdjudicatedKey: { onlyFirstAgrees: 1, onlySecondAgrees: 2, expectedByChance: 0.6 },
    },
  ]);
  // Values 1, 2 and 7 occur 15, 3 and 2 times, and three of the ten pairs differ.
  expect(report.agreement).toEqual([
    { kind: "answer", items: 10, alpha: expect.closeTo(1 - (19 * 3) / (45 + 30 + 6)) },
  ]);
  expect((await space.ok(["report"])).stdout).toMatch(/google:right .* 2 → 1/);
});

test("a log's own score stands beside ours, with the answers that were read differently", async () => {
  const logged = [
    { outcome: answers("1"), logged: { run: "run", reply: "1", scoredCorrect: true } },
    { outcome: answers("1.0"), logged: { run: "run", reply: "It is 1.0", scoredCorrect: false } },
    { outcome: NO_VERDICT, logged: { run: "run", reply: "Hm.", scoredCorrect: false } },
  ];
  const { report, space } = await reported((on) =>
    on.round(questions(3), { "m=log:run.json": (_, index) => logged[index] }),
  );
  expect(report.auditors[0]).toMatchObject({
    labels: ["recorded earlier"],
    vsSealedKey: { verdict: { count: 2, of: 2 } },
    logged: {
      score: { count: 1, of: 3 },
      readDifferently: 1,
      differences: [{ item: "q2", read: "1.0", scoredCorrect: false }],
    },
  });
  expect((await space.ok(["report"])).stdout).toMatch(/q2 \(m\) +wrong +1\.0 .*\s+Reply: It is 1\.0/);
});

test("scores split by round, format, group and author, and the headline F1 is the groups' mean", async () => {
  const records = worked([[], [1], [], [1]]).map((record, index) => ({
    ...record,
    group: index < 2 ? "easy" : "hard",
  }));
  const { report } = await reported((on) => {
    on.round(records, { "openai:a": byId({ i4: faults([]) }) }, { author: "human:Ada" });
    on.round(worked([[11]], {}, 20), { "openai:a": () => faults([3, 11]) }, { author: "human:Bo" });
    on.concede("i1", 3, "Bo", "r2");
  });
  const [{ splits, meanGroupF1 }] = report.auditors;
  expect(splits.map(({ by, name, vsSealedKey }) => `${by} ${name} ${counts(vsSealedKey).verdict}`)).toEqual([
    ...["round r1 3/4", "round r2 1/1", "format chain 1/1", "format short 3/4"],
    ...["group easy 2/2", "group hard 1/2", "author Ada 3/4", "author Bo 1/1"],
  ]);
  expect(meanGroupF1.vsSealedKey).toBe(0.5);
  expect(report.authors).toMatchObject([
    { name: "Ada", amended: { count: 0, of: 4 } },
    { name: "Bo", amended: { count: 1, of: 1 } },
  ]);
  expect(report.keyErrors).toMatchObject({ confirmed: 0, conceded: 1 });
});

test("confidence is scored against each key", async () => {
  const { report } = await reported((on) => {
    on.round(worked([[]]), { "openai:a": () => faults([2], { confidence: 0.9 }) });
    on.rule("i1", 2, FAULTY);
  });
  expect(report.auditors[0].calibration).toMatchObject({
    vsSealedKey: { brier: expect.closeTo(0.81) },
    vsAdjudicatedKey: { brier: expect.closeTo(0.01) },
  });
});

test("a record in two companion rounds, or in a superseded release, counts once", async () => {
  const records = worked([[], [], []], { answer: "1" });
  const { report } = await reported((on) => {
    const old = on.round(records, { "openai:a": (_, index) => answers(index === 2 ? "5" : "1") }, { kind: "answer" });
    on.rule("i3", null, { answers: ["5"] }, old);
    const asked = on.round(
      records,
      { "openai:a": (_, index) => answers(index === 0 ? "2" : "1") },
      { kind: "answer", supersedes: old },
    );
    const read = on.round(records, { "openai:a": byId({ i1: faults([2]) }) }, { companion: asked });
    on.rule("i1", null, { answers: ["2"] }, asked);
    on.rule("i1", 2, FAULTY, read);
  });
  // i3 by its carried ruling, and i1 in both rounds.
  expect(report.keyErrors).toMatchObject({ items: 3, confirmed: 2 });
  expect(report.rounds.map(({ keyErrors }) => keyErrors?.confirmed)).toEqual([undefined, 2, 1]);
  expect(counts(report.auditors[0].vsSealedKey).verdict).toBe("2/3");
});

test("every model of a long leaderboard is printed with its rank, and ties share one", async () => {
  const models = Array.from({ length: 30 }, (_, index) => [`openai:m${index}`, () => answers(index < 29 ? "1" : "2")]);
  const { space } = await reported((on) => on.round(questions(2), Object.fromEntries(models)));
  const { stdout } = await space.ok(["report"]);
  expect(stdout.match(/ 1 → 1$/gm)).toHaveLength(29);
  expect(stdout).toMatch(/openai:m29 +0 of 2.* 30 → 30/);
});

test("auditors who met other groups are not ranked against each other", async () => {
  const records = questions(4).map((record, index) => ({ ...record, group: index < 2 ? "sums" : "words" }));
  const only = (group, answer) => (record) => (record.group === group ? answers(answer) : []);
  const { report } = await reported((on) =>
    on.round(records, { "openai:a": only("sums", "1"), "openai:b": only("sums", "2"), "openai:c": only("words", "2") }),
  );
  expect(report.auditors.map(({ rank }) => [rank.vsSealedKey, rank.of])).toEqual([
    [1, 2],
    [2, 2],
    [1, 1],
  ]);
});

test("a faulty step in a worked solution is not reported as a wrong answer", async () => {
  const { space } = await reported((on) => {
    on.round(worked([[], []]), { "openai:a": ({ id }) => faults(id === "i1" ? [2] : []) });
    on.rule("i1", 2, FAULTY);
  });
  const { stdout } = await space.ok(["report", "--format", "markdown"]);
  expect(stdout).toContain("wrong on at least 1 of 2 worked solutions");
  expect(stdout).toContain("the final answer may still be right. No revealed round audits final answers.");
});
