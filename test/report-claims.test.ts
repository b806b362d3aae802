import { expect, test } from "vitest";
import { planSchema } from "../src/protocol/plan.js";
import { readStudy } from "../src/study/context.js";
import { pageData } from "../src/study/report/page.js";
import { revealRound } from "../src/study/round/revealing.js";
import { agreeing, buildStudy, FAULTY, faults, VALID, worked } from "./report-studies.js";
import { workspace } from "./support/command.js";

async function reportOn(script, plan = {}) {
  const study = workspace().path("study");
  await buildStudy(study, plan, script);
  return readStudy({ study }, (snapshot) => pageData(snapshot).report);
}

const unsupported = ({ claims }) => claims.filter(({ holds }) => !holds).map(({ id }) => id);
const claimNamed = ({ claims }, wanted) => claims.find(({ id }) => id === wanted);

test("a relayed game between two chat models has all eight limitations, and an intact commitment", async () => {
  const report = await reportOn((on) => {
    const confident = (record) =>
      faults(
        record.defects.map(({ step }) => step),
        { confidence: 0.9 },
      );
    on.round(worked([[], [2]]), { "relay:Claude": confident }, { author: "relay:GPT" });
    on.round(worked([[11]], {}, 20), { "relay:GPT": () => faults([3, 11]) }, { author: "relay:Claude" });
    on.concede("i1", 3, "Claude", "r2");
  });
  expect(unsupported(report)).toEqual([
    ...["chronology", "spot-check-order", "key-errors", "error-rate", "accuracy", "independent-adjudication"],
    ...["task-size", "fixed-tasks", "unfamiliar-items", "no-manual-relay", "unrelated-models", "no-self-reports"],
    "replicated",
  ]);
  expect(claimNamed(report, "commitment").holds).toBe(true);
  expect(report.finding).toContain("wrong on at least 1 of 3 items by its author's concession");
});

test("a study with a nonce, repeats and every item judged afresh supports what it has earned", async () => {
  const script = (on) => {
    const twice = (record, index) => Array(2).fill(index === 0 ? faults([1]) : agreeing(record));
    const round = on.round(worked(Array(100).fill([])), { "openai:a": twice }, { reveal: false });
    on.transaction.append({ type: "nonce", round, nonce: "4711", from: "an outsider" });
    revealRound(on.transaction, round, {});
    on.rule("i1", 1, FAULTY);
    on.spotCheck((item) => (item === "i1" ? { ...FAULTY, steps: [1] } : VALID));
  };
  const report = await reportOn(script, { spotChecks: 100, nonce: true, alternatives: ["The judge was tired."] });
  expect(unsupported(report)).toEqual(["chronology", "unfamiliar-items"]);
  expect(report.alternatives.at(-1)).toEqual({ text: "The judge was tired.", from: "researcher" });
});

const oneItem = (on, terms = {}) => on.round(worked([[]]), { "openai:gpt-a": () => faults([1]) }, terms);

test.each([
  [
    "commitment",
    "Key withheld: round r1",
    (on) => on.transaction.append({ type: "withheld", round: oneItem(on, { reveal: false }), reason: "Lost." }),
  ],
  [
    "commitment",
    "Mismatch",
    (on) => revealRound(on.transaction, oneItem(on, { reveal: false }), { bytes: Buffer.from("other") }),
  ],
  ["blind-audits", "retrospective", (on) => oneItem(on, { past: "2026-10-01" })],
  [
    "plan-followed",
    "1 deviation: “More checks.”",
    (on) => oneItem(on) && on.transaction.append({ type: "plan", plan: planSchema.parse({}), reason: "More checks." }),
  ],
  [
    "independent-adjudication",
    "1 by a related adjudicator",
    (on) => oneItem(on) && on.rule("i1", 1, { ...FAULTY, by: "openai:gpt-b" }),
  ],
  ["disputes-decided", "unresolved: 1", (on) => oneItem(on) && on.rule("i1", 1, { finding: "unresolved" })],
  ["unrelated-models", "one family (openai)", (on) => oneItem(on, { author: "relay:GPT-5" })],
])("%s does not hold, with the evidence “%s”", async (id, evidence, script) => {
  expect(claimNamed(await reportOn(script), id)).toMatchObject({
    holds: false,
    text: expect.stringContaining(evidence),
  });
});
