import { expect, test } from "vitest";
import { fewestMarked, mostMarked } from "../src/stats/hypergeometric.js";
import { object } from "../src/study/adjudication/object.js";
import { rule } from "../src/study/adjudication/rule.js";
import { readStudy } from "../src/study/context.js";
import { estimateTrail } from "../src/study/report/estimates.js";
import { pageData } from "../src/study/report/page.js";
import { answers, buildStudy, questions, VALID } from "./report-studies.js";
import { workspace } from "./support/command.js";

const WRONG = { answers: ["2"] };
const disagreesOnAll = { "openai:a": () => answers("2") };
const keyErrorsOf = (study) => readStudy({ study }, (snapshot) => pageData(snapshot).report.keyErrors);

/** 200 questions, each disputed, and 20 spot checks. `script` gets the ids of the drawn items and of the others. */
async function checked(script) {
  const study = workspace().path("study");
  await buildStudy(study, { spotChecks: 20 }, (on) => {
    on.round(questions(200), disagreesOnAll);
    const drawn = on.transaction.disputes().flatMap(({ kind, item }) => (kind === "spot-check" ? [item] : []));
    script(
      on,
      drawn,
      questions(200).flatMap(({ id }) => (drawn.includes(id) ? [] : [id])),
    );
  });
  return { study, keyErrors: await keyErrorsOf(study) };
}

function interval(floor, drawn, [fewestFound, mostFound], tail = 0.025) {
  const sample = { population: 200 - floor, drawn };
  return {
    low: (floor + fewestMarked({ ...sample, found: fewestFound }, tail)) / 200,
    high: (floor + mostMarked({ ...sample, found: mostFound }, tail)) / 200,
  };
}

test("ruled disputes give a floor and no estimate, and the outlook is what clean checks then give", async () => {
  const confirmTen = (on, others) => others.slice(0, 10).map((item) => on.rule(item, null, WRONG));
  const { keyErrors } = await checked((on, _, others) => confirmTen(on, others));
  expect(keyErrors).toMatchObject({ confirmed: 10, open: 190, estimate: null, unsampledRounds: ["r1"] });
  expect(keyErrors.outlook).toEqual([
    { spotChecks: 30, high: interval(10, 30, [0, 0]).high },
    { spotChecks: 100, high: interval(10, 100, [0, 0]).high },
    { spotChecks: 200, high: 10 / 200 },
  ]);
});

test("errors that disputes confirmed are counted, and leave the sample even when drawn", async () => {
  const { keyErrors, study } = await checked((on, drawn, others) => {
    for (const item of [...drawn.slice(0, 2), ...others.slice(0, 8)]) on.rule(item, null, WRONG);
    on.spotCheck((_, index) => (index < 3 ? WRONG : VALID));
  });
  expect(keyErrors).toMatchObject({ confirmed: 11, spotChecks: { ruled: 20, wrong: 1, right: 17 } });
  expect(keyErrors.estimate).toEqual({ value: (10 + 190 / 18) / 200, ...interval(10, 18, [1, 1]) });
  const trail = await readStudy({ study }, (snapshot) => estimateTrail(snapshot, "r1"));
  expect([trail.length, trail.at(-1)]).toEqual([18, { spotChecks: 20, ...keyErrors.estimate }]);
});

test.each([
  ["unresolved", { finding: "unresolved" }],
  ["passed over", undefined],
])("a check that is %s widens the interval, and those not reached do not", async (_, hard) => {
  const { keyErrors } = await checked((on) =>
    on.spotCheck((_, index) => (index >= 12 ? undefined : index < 2 ? hard : VALID)),
  );
  expect(keyErrors.spotChecks).toMatchObject({ wrong: 0, right: 10, unresolved: 2 });
  expect(keyErrors.estimate).toEqual({ value: 0, ...interval(0, 12, [0, 2]) });
});

test("checks that are all unresolved give no estimate", async () => {
  const { keyErrors } = await checked((on) => on.spotCheck(() => ({ finding: "unresolved" })));
  expect(keyErrors.estimate).toBeNull();
});

test("ruling on a dispute because its check found it wrong cannot lower the upper end", async () => {
  const { keyErrors } = await checked((on, drawn) => {
    on.spotCheck((_, index) => (index < 4 ? WRONG : VALID));
    for (const item of drawn.slice(0, 4)) on.rule(item, null, WRONG);
  });
  expect(keyErrors.estimate.high).toBe(interval(0, 20, [4, 4]).high);
});

test("an objection that overturns a spot check stays in the sample", async () => {
  const { study } = await checked((on) => on.spotCheck(() => VALID));
  const dispute = await readStudy({ study }, (snapshot) =>
    snapshot.disputes().find(({ kind }) => kind === "spot-check"),
  );
  const { id: first } = await readStudy({ study }, (snapshot) =>
    snapshot.disputes().find(({ item }) => item === dispute.item),
  );
  await rule({ study, dispute: first, by: "human:Judge", reason: "Seems right.", ...VALID });
  const { id } = await object({ study, dispute: dispute.id, by: "human:Ada", reason: "It is 2.", ...WRONG });
  await rule({ study, dispute: id, by: "human:Judge", reason: "So it is.", ...WRONG });
  expect((await keyErrorsOf(study)).estimate).toEqual({ value: 1 / 20, ...interval(0, 20, [1, 1]) });
});

test("once every item is judged, the rate is known exactly", async () => {
  const study = workspace().path("study");
  await buildStudy(study, { spotChecks: 8 }, (on) => {
    on.round(questions(8), {});
    on.spotCheck((_, index) => (index < 2 ? WRONG : VALID));
  });
  expect((await keyErrorsOf(study)).estimate).toEqual({ value: 0.25, low: 0.25, high: 0.25 });
});

test.each([
  ["one round's checks say nothing about another round", ["r1"], (interval(0, 20, [0, 0]).high + 1) / 2],
  ["rounds sampled apart share the chance of a miss", ["r1", "r2"], interval(0, 20, [0, 0], 0.0125).high],
])("%s", async (_, sampled, high) => {
  const study = workspace().path("study");
  await buildStudy(study, { spotChecks: 20 }, (on) => {
    for (const _round of [1, 2]) on.round(questions(200), {});
    for (const round of sampled) on.spotCheck(() => VALID, round);
  });
  expect((await keyErrorsOf(study)).estimate).toEqual({ value: 0, low: 0, high: expect.closeTo(high, 12) });
});

test("an error that the last release's spot checks found is known in advance, and is no part of the new sample", async () => {
  const study = workspace().path("study");
  await buildStudy(study, { spotChecks: 100 }, (on) => {
    const supersedes = on.round(questions(200), {});
    on.spotCheck((_, index) => (index < 40 ? WRONG : undefined));
    on.spotCheck(() => VALID, on.round(questions(200), {}, { supersedes }));
  });
  expect(await keyErrorsOf(study)).toMatchObject({
    confirmed: 40,
    spotChecks: { wrong: 0 },
    estimate: { value: 0.2, low: 0.2 },
  });
});
