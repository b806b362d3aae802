import { describe, expect, test } from "vitest";
import { respond } from "../dist/index.js";
import { jsonLines, workspace } from "./support/command.js";
import { WORKED_PROBLEMS } from "./support/tasks.js";

async function audited(plan = "spotChecks: 2\n", task = WORKED_PROBLEMS) {
  const space = workspace({ "plan.yaml": plan, "task.jsonl": task });
  await space.ok(["plan", "plan.yaml"]);
  await space.ok(["audit", "task.jsonl"]);
  const rule = (id, by, finding, ...more) =>
    space.json(["rule", id, "--by", by, "--finding", finding, "--reason", "Worked through.", ...more]);
  return { ...space, rule, keyErrors: async () => (await space.json(["report"])).keyErrors };
}

describe("a round by hand", () => {
  const space = workspace({
    "task.jsonl": jsonLines([
      { id: "a", problem: "Is 91 prime?", steps: ["91 is odd.", "So it is prime."], verdict: "VALID" },
    ]),
    "reply.txt": "VERDICT: FAULTY\nSTEP 2: FAULTY - 91 is 7 × 13.",
  });
  const ready = (async () => {
    await space.ok(["seal", "task.jsonl", "--author", "human:Alice"]);
    await space.ok(["packet", "r1", "--for", "relay:gpt-4o"]);
    await space.ok(["submit", "r1", "reply.txt", "--from", "relay:gpt-4o"]);
    await space.ok(["reveal", "r1"]);
  })();

  test.each([
    ["the author", "human:Alice"],
    ["the author under another name", "judge=relay:ALICE"],
    ["the auditor", "relay:gpt-4o"],
    ["the auditor by another route", "judge=openai:gpt-4o-2024-08-06"],
  ])("refuses a ruling by %s, and says why", async (_name, by) => {
    await ready;
    const { code, stderr } = await space.run(["rule", "d1", "--by", by, "--finding", "faulty", "--reason", "x"]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/NOT_INDEPENDENT.*(the author|an auditor) of round r1/)]);
  });

  test("takes a response only from the author, and a related ruling on top of the concession", async () => {
    await ready;
    expect((await space.run(["respond", "d1", "--by", "relay:gpt-4o", "--accept"])).stderr).toContain("NOT_THE_AUTHOR");
    expect(await space.json(["respond", "d1", "--by", "Alice", "--accept"])).toMatchObject({
      status: "decided",
      basis: "conceded",
    });
    expect(
      await space.json(["rule", "d1", "--by", "relay:gpt-5", "--finding", "faulty", "--reason", "7 × 13"]),
    ).toMatchObject({ basis: "related" });
    expect((await space.run(["packet", "r1", "--for", "relay:gpt-5", "--role", "auditor"])).stderr).toContain(
      "NOT_INDEPENDENT",
    );
  });
});

test("a ruling stands until an objection reopens it and another replaces it, and both stay on record", async () => {
  const study = await audited();
  const key = study.read("study/keys/r1.key");
  await study.rule("d1", "human:carol", "faulty", "--replace-step", "2=The new price is $68.");
  expect(
    (await study.run(["rule", "d1", "--by", "human:dan", "--finding", "valid", "--reason", "x"])).stderr,
  ).toContain("corrigenda object d1");
  const reopened = await study.json(["object", "d1", "--by", "human:erin", "--reason", "It was misread."]);
  expect(reopened).toMatchObject({ kind: "objection", item: "jacket", step: 2, status: "open" });
  expect((await study.keyErrors()).confirmed).toBe(1);
  await study.rule(reopened.id, "human:dan", "valid");
  expect((await study.keyErrors()).confirmed).toBe(0);
  const onJacket = (await study.json(["disputes"])).filter(
    ({ item, kind }) => item === "jacket" && kind !== "spot-check",
  );
  expect(onJacket.map(({ rulings }) => rulings[0].finding.kind).sort()).toEqual(["faulty", "valid"]);
  expect(study.read("study/keys/r1.key")).toBe(key);
  await study.ok(["verify"]);
});

test("an objection to a keyed step asks about a second defect", async () => {
  const study = await audited();
  const { id, question } = await study.json([
    "object",
    "r1",
    "tank",
    "--step",
    "2",
    "--by",
    "human:erin",
    "--reason",
    "Also the unit.",
  ]);
  expect(question).toContain("second defect");
  await study.rule(id, "human:carol", "faulty");
  expect((await study.keyErrors()).confirmed).toBe(1);
});

test("a panel decides once all have ruled, each only once, and a tie is unresolved", async () => {
  const study = await audited("panel: {size: 2}\n");
  expect(await study.rule("d1", "human:carol", "faulty")).toMatchObject({ status: "open", awaitedRulings: 1 });
  expect(
    (await study.run(["rule", "d1", "--by", "c2=human:carol", "--finding", "faulty", "--reason", "x"])).stderr,
  ).toContain("ALREADY_RULED");
  expect(await study.rule("d1", "human:dan", "valid")).toMatchObject({
    status: "decided",
    finding: { kind: "unresolved" },
  });
  expect((await study.keyErrors()).confirmed).toBe(0);
});

test("an ambiguous item is retired from both sets of scores, and a maintainer's ruling is related", async () => {
  const study = await audited();
  expect(await study.rule("d1", "human:carol", "ambiguous", "--related")).toMatchObject({ basis: "related" });
  const [{ vsSealedKey, vsAdjudicatedKey }] = (await study.json(["report"])).auditors;
  expect([vsSealedKey.verdict.of, vsAdjudicatedKey.verdict.of]).toEqual([9, 9]);
});

test("an answer is ruled by letter or text, and must be one of the choices", async () => {
  const study = await audited(
    "spotChecks: 0\n",
    jsonLines([{ id: "q", problem: "Colour of the sky?", choices: ["red", "blue"], answer: "green" }]),
  );
  const ruling = ["rule", "d1", "--by", "human:carol", "--reason", "Look up."];
  expect((await study.run([...ruling, "--answer", "teal"])).stderr).toContain("not one of the item's 2 choices");
  expect(await study.json([...ruling, "--answer", "blue"])).toMatchObject({
    kind: "lint",
    finding: { answers: [{ value: "choice:2" }] },
  });
});

test("more spot checks take the next items of the same order", async () => {
  const study = await audited();
  const drawn = async () =>
    (await study.json(["disputes"])).filter(({ kind }) => kind === "spot-check").map(({ item }) => item);
  const first = await drawn();
  await study.ok(["spot-check", "--more", "50"]);
  const all = await drawn();
  expect([all.slice(0, 2), new Set(all).size]).toEqual([first, 10]);
  await study.ok(["verify"]);
});

test("rule with no id walks through the disputes, with no names", async () => {
  const study = await audited("spotChecks: 0\n");
  const { code, stdout, stderr } = await study.run(["rule", "--by", "human:carol"], {
    input: "x\nf\n\nf\nIt is 68.\ns\n",
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining("1 ruling recorded; 1 left")]);
  expect(stdout).toMatch(/▶ 2\..*argument 1.*Is step 2 faulty\?/s);
  expect(stdout).not.toMatch(/\bkey\b|checker|earlier-defect/);
  expect(await study.json(["disputes"])).toMatchObject([
    { status: "decided", reason: "It is 68." },
    { status: "open" },
  ]);
});

test("control characters in an item, a name or a reason cannot drive the terminal", async () => {
  const hostile = "\u001b[2J\u009b1m\u202e\u0007\r";
  const study = await audited(
    "spotChecks: 1\n",
    jsonLines([{ id: `a${hostile}`, problem: hostile, steps: [`${hostile} So 2 + 2 = 5.`], verdict: "VALID" }]),
  );
  const commands = [
    ["check", "task.jsonl"],
    ["preview", "task.jsonl"],
    ["audit", "task.jsonl"],
    ["disputes", "d1"],
    ["disputes", "--json"],
    ["rule", "--by", "human:x"],
    ["rule", "d1", "--by", "human:c", "--finding", "faulty", "--reason", hostile],
    ["report"],
    ["status", `--${hostile}`],
    ["disputes", hostile],
  ];
  for (const command of commands) {
    const { stdout, stderr } = await study.run(command);
    expect(stdout + stderr).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
    expect(stdout + stderr).not.toBe("");
  }
});

test("an author cannot close a dispute by accepting their own key", async () => {
  const study = await audited();
  expect((await study.run(["respond", "d1", "--by", "source", "--accept", "--finding", "valid"])).stderr).toContain(
    "NOT_A_CONCESSION",
  );
});

test("a misspelt stance is not taken for a contest", async () => {
  const study = (await audited()).path("study");
  await expect(respond({ study, dispute: "d1", by: "source", stance: "acept" })).rejects.toMatchObject({
    code: "USAGE",
  });
});

test("a panel that names different first steps leaves a spot check unresolved", async () => {
  const study = await audited("panel: {size: 2}\nspotChecks: 10\n");
  const { id } = (await study.json(["disputes"])).find(({ item, kind }) => item === "tank" && kind === "spot-check");
  await study.rule(id, "human:carol", "faulty", "--step", "1");
  expect((await study.rule(id, "human:dan", "faulty", "--step", "2")).finding.kind).toBe("unresolved");
});

test("once a deviation shrinks the panel, a member who has ruled can close the dispute", async () => {
  const study = await audited("panel: {size: 3}\n");
  for (const by of ["human:carol", "human:dan"]) await study.rule("d1", by, "faulty");
  study.write("plan.yaml", "panel: {size: 2}\n");
  await study.ok(["plan", "plan.yaml", "--reason", "The third has left."]);
  expect(await study.rule("d1", "human:carol", "faulty")).toMatchObject({
    status: "decided",
    finding: { kind: "faulty" },
  });
  await study.ok(["verify"]);
});

test("sealing the same items again does not make their author independent", async () => {
  const study = workspace({ "task.jsonl": WORKED_PROBLEMS });
  for (const author of ["human:ada", "human:zed"]) await study.ok(["seal", "task.jsonl", "--author", author]);
  await study.ok(["reveal", "r2"]);
  expect(
    (await study.run(["rule", "d1", "--by", "human:ada", "--finding", "valid", "--reason", "x"])).stderr,
  ).toContain("the author of round r1");
});
