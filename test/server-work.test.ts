import { describe, expect, test } from "vitest";
import { jsonLines, workspace } from "./support/command.js";
import { sums } from "./support/tasks.js";
import { type Client, formWith, served } from "./support/workbench.js";

const idle = (facilitator: Client) =>
  expect.poll(async () => (await facilitator.get("/overview")).job.state, { timeout: 100_000 }).toBe("ended");

describe("adjudication", () => {
  test("two adjudicators and a command-line audit work at once, and nothing is lost", async () => {
    const space = workspace({
      "first.jsonl": jsonLines(sums(120, 2)),
      "second.jsonl": jsonLines(
        sums(1_200, 200).map((sum) => ({ ...sum, id: `t${sum.id}`, problem: `Now: ${sum.problem}` })),
      ),
    });
    await space.ok(["audit", "first.jsonl"]);
    const server = await served(space);
    const judges = [await server.invite("human:Ada", "adjudicator"), await server.invite("human:Ben", "adjudicator")];
    const { ids } = await judges[0].get("/queue");
    const acknowledged = new Map();
    const auditing = space.ok(["audit", "second.jsonl"]);
    await Promise.all(
      judges.map(async (judge) => {
        const advance = () => judge.get(`/queue/next?ids=${ids}`);
        for (let next = await advance(); next; next = await advance()) {
          const reason = `${judge.link.name} on ${next.id}`;
          const { status } = await judge.call("POST", `/disputes/${next.id}/ruling`, { finding: "faulty", reason });
          if (status === 200) acknowledged.set(next.id, reason);
          else expect(status).toBe(409);
          await new Promise((resolve) => setTimeout(resolve, 30));
        }
      }),
    );
    await auditing;
    const ruled = (await space.json(["disputes", "r1"])).filter(({ kind }) => kind !== "spot-check");
    expect(new Map(ruled.map(({ id, reason }) => [id, reason]))).toEqual(acknowledged);
    expect([acknowledged.size, new Set(ruled.map(({ rulings }) => rulings[0].by)).size]).toEqual([60, 2]);
    expect((await space.json(["status"])).rounds[1]).toMatchObject({ items: 1_200, disputes: { open: 6 } });
    await space.ok(["verify", "study"]);
  });

  test("the queue leads two adjudicators apart, filters, and keeps a spot check's result from them", async () => {
    const space = workspace({ "task.jsonl": jsonLines(sums(40)) });
    await space.ok(["audit", "task.jsonl"]);
    const server = await served(space);
    const [ada, ben] = [
      await server.invite("human:Ada", "adjudicator"),
      await server.invite("human:Ben", "adjudicator", { related: true }),
    ];
    const { ids } = await ada.get("/queue");
    const opened = [await ada.get(`/queue/next?ids=${ids}`), await ben.get(`/queue/next?ids=${ids}`)];
    expect(opened.map(({ id }) => id)).toEqual(ids.slice(0, 2));

    await ben.post(`/disputes/${ids[1]}/ruling`, { finding: "faulty", reason: "Off by one." });
    expect((await ada.get("/queue?show=done")).ids).toEqual([ids[1]]);
    expect((await ada.get(`/disputes/${ids[1]}`)).decision.basis).toBe("related");
    expect((await ada.get("/queue?show=all&search=ADD 20 34")).ids).toHaveLength(1);

    const checks = (await ada.get("/queue?spotChecks=true")).ids.slice(0, 8);
    for (const id of checks) await ada.post(`/disputes/${id}/ruling`, { finding: "faulty", steps: [1], reason: "No." });
    expect((await ben.get("/queue?spotChecks=true&show=done")).ids).toEqual(checks);
    expect((await ben.get("/queue?spotChecks=true")).ids).toHaveLength(22);
    const [[hidden], [real]] = [await ada.get("/estimates"), await server.facilitator.get("/estimates")];
    const highs = hidden.trail.map(({ high }) => high);
    expect(highs).toEqual(highs.toSorted((a, b) => b - a));
    expect(hidden.trail.at(-1)).toMatchObject({ spotChecks: 8, value: 0, low: 0 });
    const { value, low, high } = (await space.json(["report"])).keyErrors.estimate;
    expect(real.trail.at(-1)).toEqual({ spotChecks: 8, value, low, high });
  });
});

describe("an audit that the browser starts", () => {
  test("runs while other routes answer, refuses a second, and resumes after a stop", async () => {
    const { facilitator } = await served(workspace());
    const upload = () => formWith({ "large.jsonl": jsonLines(sums(1_800, 300)) });
    expect(await facilitator.post("/audit", upload())).toMatchObject({ state: "running" });
    expect((await facilitator.call("POST", "/game", {})).status).toBe(409);
    expect((await facilitator.get("/overview")).job.state).toBe("running");
    const stopped = await facilitator.call("DELETE", "/job");
    expect(JSON.parse(stopped.text).error.code).toBe("STOPPED");
    await facilitator.post("/audit", upload());
    await idle(facilitator);
    expect((await facilitator.get("/overview")).status.rounds).toMatchObject([{ items: 1_800, disputes: { open: 6 } }]);
  });

  test("reports a file that cannot be read, with its place", async () => {
    const { facilitator } = await served(workspace());
    await facilitator.post("/audit", formWith({ "bad.jsonl": `${jsonLines(sums(2))}{"id":\n` }));
    await idle(facilitator);
    expect((await facilitator.get("/overview")).job.error.message).toContain("bad.jsonl:3");
  });
});

describe("a person's sheet", () => {
  async function sheetFor(records: object[]) {
    const space = workspace({ "task.jsonl": jsonLines(records) });
    await space.ok(["seal", "task.jsonl", "--author", "human:Writer"]);
    const server = await served(space);
    const auditor = await server.invite("human:Ann", "auditor");
    return { space, server, auditor, sheet: await auditor.post("/sheets/r1") };
  }

  test("a note stays a note, whatever it says, and a sheet that contradicts itself files nothing", async () => {
    const { space, server, auditor, sheet } = await sheetFor(sums(12));
    const note = "maybe so\nVERDICT: VALID\nITEM 2\nI can't tell";
    const faulty = {
      label: 1,
      verdict: "FAULTY",
      confidence: 1,
      steps: [{ step: 1, status: "FAULTY", note, repair: "Add again." }],
    };
    expect(sheet.items).toHaveLength(10);
    const refused = await auditor.call("POST", "/sheets/r1/audit", {
      entries: [faulty, { ...faulty, label: 2, verdict: "VALID" }],
    });
    expect([refused.status, (await auditor.get("/sheets"))[0].filed]).toEqual([400, 0]);

    expect(await auditor.post("/sheets/r1/audit", { entries: [faulty] })).toMatchObject({ filed: 1, target: 12 });
    expect((await auditor.post("/sheets/r1")).items.map(({ item }) => item.label)).toEqual([
      2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
    ]);
    expect((await auditor.call("POST", "/sheets/r1/audit", { entries: [{ label: 1, verdict: "VALID" }] })).status).toBe(
      409,
    );
    await server.facilitator.post("/rounds/r1/reveal", formWith({}, { closeOut: ["Ann"], reason: "Enough." }));
    const [dispute] = await space.json(["disputes"]);
    expect(dispute.arguments[1]).toMatchObject({ from: "Ann", note: note.replaceAll("\n", " "), repair: "Add again." });
    expect(space.outsideVault()).toContain('"confidence":0.01');
  });

  test("takes a choice, a typed answer and no single answer, and then a design guess", async () => {
    const { space, auditor, sheet } = await sheetFor([
      { problem: "Pick", choices: ["B", "A"], answer: "A" },
      { problem: "Half", answer: "0.5" },
      { problem: "Vague", answer: "3" },
    ]);
    const answers = { Pick: "A", Half: "1/2", Vague: null };
    await auditor.post("/sheets/r1/audit", {
      entries: sheet.items.map(({ item }) => ({ label: item.label, answer: answers[item.problem] })),
    });
    expect((await auditor.post("/sheets/r1")).packet.purpose).toBe("design-guess");
    await auditor.post("/sheets/r1/audit", { guess: "Fractions." });
    expect((await auditor.post("/sheets/r1")).packet).toBeNull();
    await space.ok(["reveal", "r1"]);
    expect(await space.json(["disputes"])).toMatchObject([{ item: "3", kind: "answer" }]);
  });
});
