import { describe, expect, test } from "vitest";
import { adjudicate } from "./adjudicated-key.js";
import { nextQuestion } from "./disputes.js";
import { addToDossier, openDossier } from "./dossier.js";

const PANEL = { size: 1, rule: "majority" };
const keyed = (steps: number[], firstErrorOnly?: true) => ({
  verdict: steps.length ? "FAULTY" : "VALID",
  defects: steps.map((step) => ({ step })),
  firstErrorOnly,
});

/** An item of five steps. An audit is written as one letter a step: Valid, Faulty, Inherited, or "." for unspoken. */
function item(key, ...audits: string[]) {
  const dossier = openDossier({ round: "r1", label: 1, item: { problem: "?", steps: ["a", "b", "c", "d", "e"] } });
  let seq = 0;
  const add = (entry) => addToDossier(dossier, { seq: ++seq, ...entry });
  const ask = (question) => add({ type: "dispute", dispute: `d${dossier.disputes.length + 1}`, ...question });
  const openOwed = () => {
    for (let question = nextQuestion(dossier); question; question = nextQuestion(dossier)) ask(question);
  };
  for (const [index, letters] of audits.entries()) {
    const statuses = { V: "VALID", F: "FAULTY", I: "INHERITED" };
    const steps = [...letters].flatMap((letter, at) =>
      letter === "." ? [] : [{ step: at + 1, status: statuses[letter] }],
    );
    const audit = { verdict: letters.includes("F") ? "FAULTY" : "VALID", steps };
    add({ type: "audit", actor: `a${index}`, repeat: 1, outcome: { status: "judged", audit } });
  }
  add({ type: "key", key });
  openOwed();
  return {
    ask,
    questions: () => dossier.disputes.map(({ kind, step }) => `${kind} ${step}`),
    concede: (dispute, kind) => add({ type: "response", dispute, accepts: { kind, steps: [] } }),
    rule(dispute, kind, { steps = [], panel = PANEL, basis = "independent" } = {}) {
      add({ type: "ruling", dispute, actor: `j${seq}`, finding: { kind, steps }, reason: "why", basis, panel });
      openOwed();
    },
    result() {
      const { key: amended, basis, retired, unlabelled } = adjudicate(dossier, key);
      return { steps: amended.defects.map(({ step }) => step), basis, retired, unlabelled };
    },
  };
}

test.each([
  ["agreement", keyed([3]), ["..F.."], []],
  ["a fault in a valid item", keyed([]), [".F.F."], ["verdict 2", "verdict 4"]],
  ["a fault against a first-error key", keyed([], true), [".F.F."], ["verdict 2"]],
  ["a faulty item passed", keyed([2, 4]), ["....."], ["verdict 2", "verdict 4"]],
  ["earlier faults", keyed([4]), ["F.FF."], ["earlier-defect 1", "earlier-defect 3"]],
  ["a later fault", keyed([2]), [".F.F."], ["extra-defect 4"]],
  ["a later fault against a first-error key", keyed([2], true), [".F.F."], []],
  ["a keyed step before the auditor's first", keyed([2], true), ["...F."], ["missed-defect 2"]],
  ["a keyed step called inherited", keyed([2, 4]), [".FII."], ["missed-defect 4"]],
  ["a keyed step left unspoken", keyed([2, 4]), [".F..."], []],
  ["one question from two auditors", keyed([]), [".F...", "VFIII"], ["verdict 2"]],
])("the disputes for %s", (_name, key, audits, questions) => {
  expect(item(key, ...audits).questions()).toEqual(questions);
});

describe("the adjudicated key", () => {
  test("takes a concession, until a ruling replaces it", () => {
    const one = item(keyed([4]), ".F.F.");
    one.concede("d1", "faulty");
    expect(one.result()).toMatchObject({ steps: [2, 4], basis: "conceded" });
    one.rule("d1", "valid");
    expect(one.result()).toMatchObject({ steps: [4], basis: undefined });
  });

  test("keeps a ruling against a later concession or an unresolved reopening", () => {
    const one = item(keyed([]), ".F...");
    one.rule("d1", "faulty");
    one.ask({ kind: "objection", step: 2 });
    one.concede("d2", "valid");
    one.rule("d2", "unresolved");
    expect(one.result()).toMatchObject({ steps: [2], basis: "independent" });
  });

  test("asks about the whole item when a first-error key loses its only defect", () => {
    const one = item(keyed([2], true), ".....");
    one.rule("d1", "valid");
    expect(one.questions()).toEqual(["verdict 2", "verdict null"]);
    expect(one.result()).toMatchObject({ steps: [2], unlabelled: true, basis: "independent" });
    one.rule("d2", "faulty", { steps: [4, 5] });
    expect(one.result()).toMatchObject({ steps: [4], unlabelled: false });
  });

  test("asks about an auditor's next fault once its first is cleared", () => {
    const one = item(keyed([], true), ".F.F.");
    one.rule("d1", "valid");
    expect(one.questions()).toEqual(["verdict 2", "verdict 4"]);
  });

  test.each([
    ["faulty", [3, 3]],
    ["valid", [3]],
  ])("finding a second defect %s leaves the first in place", (finding, steps) => {
    const one = item(keyed([3]));
    one.ask({ kind: "objection", step: 3, further: "d1", objection: { reason: "also" } });
    one.rule("d1", finding);
    expect(one.result().steps).toEqual(steps);
  });

  test("is not amended by a spot check that names only the key's first fault", () => {
    const one = item(keyed([2, 4]));
    one.ask({ kind: "spot-check", step: null });
    one.rule("d1", "faulty", { steps: [2] });
    expect(one.result()).toMatchObject({ steps: [2, 4], basis: undefined });
  });

  test.each([
    ["majority", ["faulty", "faulty"], 3, []],
    ["majority", ["faulty", "valid", "faulty"], 3, [2]],
    ["majority", ["faulty", "valid"], 2, []],
    ["unanimity", ["faulty", "valid", "faulty"], 3, []],
    ["unanimity", ["faulty", "faulty"], 2, [2]],
  ])("under %s, rulings %j of a panel of %i give the defects %j", (rule, findings, size, steps) => {
    const one = item(keyed([]), ".F...");
    for (const finding of findings) one.rule("d1", finding, { panel: { size, rule } });
    expect(one.result().steps).toEqual(steps);
  });

  test.each([
    ["before", ["d1", "d2"]],
    ["after", ["d2", "d1"]],
  ])("keeps a defect that was upheld %s a spot check that missed it", (_name, order) => {
    const one = item(keyed([]), ".F...");
    one.ask({ kind: "spot-check", step: null });
    for (const id of order) one.rule(id, id === "d1" ? "faulty" : "valid");
    expect(one.result()).toMatchObject({ steps: [2], basis: "independent" });
  });

  test("keeps a concession that a ruling leaves unresolved", () => {
    const one = item(keyed([]), ".F...");
    one.concede("d1", "faulty");
    one.rule("d1", "unresolved");
    expect(one.result()).toMatchObject({ steps: [2], basis: "conceded" });
  });

  test("keeps a second defect when a third is rejected", () => {
    const one = item(keyed([3]));
    for (const [id, finding] of [
      ["d1", "faulty"],
      ["d2", "valid"],
    ]) {
      one.ask({ kind: "objection", step: 3, further: id, objection: { reason: id } });
      one.rule(id, finding);
    }
    expect(one.result().steps).toEqual([3, 3]);
  });

  test("retires an ambiguous item", () => {
    const one = item(keyed([]), ".F...");
    one.rule("d1", "ambiguous", { basis: "related" });
    expect(one.result()).toMatchObject({ retired: true, basis: "related" });
  });
});
