import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { jsonLines, workspace } from "./support/command.js";
import { standIn } from "./support/stand-in.js";

const shows = (prompt, { problem, steps }) => [...problem.split("\n"), ...steps].every((line) => prompt.includes(line));
/** The item to be audited comes last, after any original, and two items together can hold every line of a third. */
const asksAbout = (prompt, record) => shows(prompt.slice(prompt.lastIndexOf(record.problem.split("\n")[0])), record);
const faults = (step) => `VERDICT: FAULTY\nCONFIDENCE: 80%\nSTEP ${step}: FAULTY - It does not follow.`;
const PASSES = "VERDICT: VALID\nCONFIDENCE: 80%";

/** Three auditors that all know the mathematics, and differ in what seeing the original does to them. */
function scriptedAuditors(records) {
  return standIn(({ model, prompt }) => {
    if (prompt.includes("DESIGN GUESS"))
      return `DESIGN GUESS: ${model === "guesser" ? "These are repaired copies." : "None."}`;
    const { defects = [], mirror } = records().findLast((record) => asksAbout(prompt, record));
    const isPrimed = records().some((record) => record.id === mirror?.of && shows(prompt, record));
    if (isPrimed && model === "guesser") return PASSES;
    if (isPrimed && model === "overcorrector") return faults(mirror.step);
    return defects.length > 0 ? faults(defects[0].step) : PASSES;
  });
}

describe("auditing a generated file with mirrors", () => {
  const study = workspace();
  const auditors = ["judge", "overcorrector", "guesser"];
  let [records, server, mirrors] = [];

  beforeAll(async () => {
    await study.ok(["generate", "--seed", "s", "--items", "30", "--faulty", "24", "--mirrors", "--out", "task.jsonl"]);
    records = study
      .read("task.jsonl")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    server = await scriptedAuditors(() => records);
    await study.ok(["audit", "task.jsonl", ...auditors.flatMap((name) => ["--auditor", `${name}=openai:${name}`])], {
      env: server.env,
    });
    ({ mirrors } = await study.json(["report"]));
  });
  afterAll(() => server?.close());

  test.each([
    ["judge", "judges the mathematics", [0, 0], [0, 0]],
    ["overcorrector", "overcorrects", [0, 12], [0, 0]],
    ["guesser", "guesses the design", [0, 0], [0, 12]],
  ])("finds that the %s %s", (name, pattern, twinsFaulted, decoysPassed) => {
    const byArm = ([fresh, primed]) => ({ fresh: { count: fresh, of: 12 }, primed: { count: primed, of: 12 } });
    expect(mirrors.auditors.find((auditor) => auditor.name === name)).toMatchObject({
      pattern,
      originalsMissed: { count: 0, of: 24 },
      overcorrection: byArm(twinsFaulted),
      decoysPassed: byArm(decoysPassed),
    });
  });

  test("shows a primed mirror with its original's key, and never says which kind of mirror it is", () => {
    for (const { prompt } of server.asked) expect(prompt).not.toMatch(/twin|decoy|mirror/i);
    for (const record of records.filter(({ mirror }) => mirror)) {
      const { prompt } = server.asked.find((call) => asksAbout(call.prompt, record));
      const original = records.find(({ id }) => id === record.mirror.of);
      expect(prompt.includes(original.defects[0].note)).toBe(record.mirror.arm === "primed");
    }
  });

  test("quotes the design guesses, and prints the readings", async () => {
    expect(mirrors.designGuesses).toContainEqual({
      auditor: "guesser",
      round: "r2",
      text: "These are repaired copies.",
    });
    expect((await study.ok(["report"])).stdout.replace(/\s+/g, " ")).toContain("12 of 12 primed twins");
  });
});

test("a relay meets the mirrors in a blind round of their own, and counts as primed since it saw the originals", async () => {
  const { ok, run, json } = workspace();
  await ok(["generate", "--seed", "s", "--items", "2", "--faulty", "2", "--mirrors", "--out", "task.jsonl"]);
  const audit = ["audit", "task.jsonl", "--auditor", "relay:chat"];
  for (const round of ["r1", "r2"]) {
    expect((await run(audit)).code).toBe(3);
    const { items } = await json(["packet", round, "--for", "relay:chat"]);
    const input = items.map(({ label }) => `ITEM ${label}\n${PASSES}`).join("\n\n");
    await ok(["submit", round, "-", "--from", "relay:chat"], { input });
  }
  const [{ decoysPassed }] = (await json(audit)).mirrors.auditors;
  expect(decoysPassed).toMatchObject({ primed: { count: 2, of: 2 }, fresh: { of: 0 } });
});

describe("a mirror written by hand", () => {
  const steps = ["Each Uₙ is open.", "So their intersection is open."];
  const original = {
    id: "e17",
    problem: "Let Uₙ = (−1/n, 1/n).",
    steps,
    verdict: "FAULTY",
    defects: [{ step: 2, note: "It is {0}." }],
  };
  const twin = (link) => ({
    id: "e18",
    problem: "Let Uₙ = (−n, n).",
    steps,
    verdict: "VALID",
    mirror: { of: "e17", round: "r1", kind: "twin", step: 2, arm: "primed", ...link },
  });

  test("is scored, and shows nothing by itself without a decoy", async () => {
    const { ok, json } = workspace({ "e17.jsonl": jsonLines([original]), "e18.jsonl": jsonLines([twin()]) });
    const server = await scriptedAuditors(() => [original, twin()]);
    for (const file of ["e17.jsonl", "e18.jsonl"])
      await ok(["audit", file, "--auditor", "openai:judge"], { env: server.env });
    server.close();
    const [auditor] = (await json(["report"])).mirrors.auditors;
    expect(auditor).toMatchObject({ pattern: "inconclusive", overcorrection: { primed: { count: 0, of: 1 } } });
    expect(auditor.reading).toContain("Without decoys");
  });

  test.each([
    ["an original that is still sealed", {}, false, "ORIGINAL_SEALED"],
    ["an id that its round does not have", { of: "e71" }, true, "UNKNOWN_ORIGINAL"],
  ])("cannot be primed with %s", async (_name, link, isRevealed, code) => {
    const { ok, run, json } = workspace({ "e17.jsonl": jsonLines([original]), "e18.jsonl": jsonLines([twin(link)]) });
    await ok(isRevealed ? ["audit", "e17.jsonl"] : ["seal", "e17.jsonl", "--author", "human:ann"]);
    expect((await run(["seal", "e18.jsonl", "--author", "human:ann"])).stderr).toContain(code);
    expect((await json(["status"])).rounds).toHaveLength(1);
  });
});
