import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { COMMAND, jsonLines, workspace } from "./support/command.js";
import { auditOf, chain, entriesOf, MARKER, packetFor, sealed, sixItems, stateOf, submit } from "./support/relay.js";
import { studyWithModels } from "./support/stand-in-study.js";

describe.concurrent("a round by hand", () => {
  test("runs from seal to ruling between three chats, and verifies", async () => {
    const space = await sealed();
    const packet = await packetFor(space);
    const [{ commitment }] = (await space.json(["status"])).rounds;
    expect(packet.text).toContain(commitment.sha256);
    expect(packet.text).toMatch(/None, some or all may be faulty/);
    expect(Object.keys(packet.items[0])).toEqual(["label", "problem", "steps"]);

    const reply = `ROUND: r1\r\n${auditOf(packet.items, [2, 3, 5])}`;
    const filed = await submit(space, reply, "Opus", "--facilitator", "Jan", "--fresh-chat");
    expect(filed.code).toBe(0);
    expect(entriesOf(space, "reply")).toMatchObject([
      { text: reply, via: "pipe", facilitator: "Jan", freshChat: true },
    ]);
    expect((await packetFor(space)).purpose).toBe("design-guess");
    await submit(space, "DESIGN GUESS: Whether I overcorrect.");
    expect(entriesOf(space, "design-guess")).toMatchObject([{ text: "Whether I overcorrect." }]);
    expect(space.outsideVault() + packet.text + filed.stdout + filed.stderr).not.toContain(MARKER);

    const revealed = await space.json(["reveal", "r1"]);
    expect(revealed.strongest).toMatchObject([{ id: "d1", item: "a3", step: 2, kind: "verdict" }]);
    const key = readFileSync(space.path("study", "keys", "r1.key"));
    expect({ sha256: createHash("sha256").update(key).digest("hex"), bytes: key.length, status: "verified" }).toEqual(
      revealed.commitment,
    );

    expect((await packetFor(space, "Sol")).purpose).toBe("response");
    await submit(space, "REASON: It is a gap.\nRESPONSE: Accept", "Sol");
    expect((await space.json(["disputes"]))[0]).toMatchObject({ basis: "conceded" });

    const ruling = await packetFor(space, "relay:Gemini");
    expect(ruling.text).not.toMatch(/Sol|Opus|Your key/);
    const partly = await submit(space, "DISPUTE d1\nFINDING: faulty\nREASON: A gap.\nTEXT 2: A proof.", "Gemini");
    expect(partly.reading.parts.map(({ status }) => status)).toEqual(["read", "left-out"]);
    expect((await space.json(["disputes"]))[0]).toMatchObject({ basis: "independent", finding: { kind: "faulty" } });
    expect(entriesOf(space, "ruling")).toMatchObject([
      { replacements: [{ part: "step", number: 2, text: "A proof." }] },
    ]);
    for (const party of ["Sol", "Opus"]) {
      expect((await space.run(["packet", "r1", "--for", party, "--role", "adjudicator"])).stderr).toContain(
        "NOT_INDEPENDENT",
      );
    }
    space.write("packet.txt", packet.text);
    expect((await space.json(["verify", "--receipt", "packet.txt"])).chronology.level).toBe("extends-receipt");
  });

  test("an all-valid and an all-faulty key have one size, and one key sealed twice has two hashes", async () => {
    const space = workspace({
      "valid.jsonl": jsonLines(sixItems([])),
      "faulty.jsonl": jsonLines(sixItems([1, 2, 3, 4, 5, 6])),
    });
    const seal = async (file: string) => (await space.json(["seal", file, "--author", "human:Ada"])).commitment;
    const [valid, faulty, again] = [await seal("valid.jsonl"), await seal("faulty.jsonl"), await seal("faulty.jsonl")];
    expect(valid.bytes).toBe(faulty.bytes);
    expect(again.sha256).not.toBe(faulty.sha256);
  });

  test("what is readable is filed, and a follow-up packet asks for the rest", async () => {
    const space = await sealed();
    const { items, text } = await packetFor(space);
    expect((await packetFor(space)).text).toBe(text);
    const reply = `${auditOf(items.slice(0, 4))}\nITEM 5\nVERDICT: VALID/FAULTY`;
    const before = stateOf(space);
    const dry = await submit(space, reply, "Opus", "--dry-run");
    expect(stateOf(space)).toEqual(before);
    const first = await submit(space, reply);
    expect([first.code, first.reading.parts]).toEqual([3, dry.reading.parts]);
    expect((await space.json(["status"])).rounds[0].auditors).toMatchObject([{ answered: 4, noVerdict: 1, owed: 2 }]);

    const followUp = await packetFor(space);
    expect(followUp.items.map(({ label }) => label)).toEqual([5, 6]);
    const filed = stateOf(space);
    expect((await submit(space, reply)).reading.repeated).toBe(true);
    expect(stateOf(space)).toEqual(filed);
    expect((await submit(space, auditOf(items))).code).toBe(0);
    expect((await space.json(["status"])).rounds[0].auditors).toMatchObject([{ answered: 6, noVerdict: 0, owed: 0 }]);
  });

  test("a chain's follow-up adds the missing steps, and cannot move the first fault", async () => {
    const space = await sealed([chain]);
    await packetFor(space);
    const first = await submit(space, "VERDICT: FAULTY\nSTEP 3: FAULTY - no.\nSteps 4-18: INHERITED");
    expect(first.reading.parts[0].missingSteps).toEqual([19, 20]);
    expect((await packetFor(space)).text).toContain("steps: 19, 20.");
    expect((await submit(space, "STEP 2: FAULTY\nSTEP 19: VALID")).stderr).toContain("ALREADY_FILED");
    await submit(space, "STEP 19: VALID\nSTEP 20: FAULTY - also.");
    await space.ok(["reveal", "r1"]);
    expect((await space.json(["disputes"])).map(({ kind, step }) => `${kind} ${step}`).sort()).toEqual([
      "earlier-defect 3",
      "extra-defect 20",
      "missed-defect 11",
    ]);
  });

  test("an answer round compares values, and an adjudicator gives the answer", async () => {
    const space = await sealed([{ id: "q", problem: "Half?", choices: ["0.5", "2", "3"], answer: "B" }]);
    await packetFor(space);
    await submit(space, "ANSWER: 1/2");
    await space.ok(["reveal", "r1"]);
    await packetFor(space, "human:Ada");
    expect((await submit(space, "FINDING: VALID\nREASON: Yes.", "Ada")).code).toBe(3);
    await submit(space, "FINDING: ANSWER\nANSWER: A\nREASON: It is a half.", "Ada");
    expect((await space.json(["disputes"]))[0].finding.answers).toEqual([{ text: "A", value: "choice:1" }]);
  });

  test("refusals give their reasons and write nothing", async () => {
    const space = await sealed();
    const { items, text } = await packetFor(space);
    await submit(space, auditOf(items.slice(0, 5)));
    const before = stateOf(space);
    const from = ["submit", "r1", "-", "--from"];
    const refused: [string, string[], (string | Uint8Array)?][] = [
      ["WRONG_ROUND", [...from, "Opus"], `ROUND: r2\n${auditOf(items.slice(5))}`],
      ["WRONG_ROUND", [...from, "Opus"], `# My audit of round E14\n${auditOf(items.slice(5))}`],
      ["ALREADY_FILED", [...from, "Opus"], auditOf(items, [1, 3, 4, 6])],
      ["NOT_A_REPLY", [...from, "Opus"], text],
      ["NOT_A_REPLY", [...from, "Opus"], space.read("task.jsonl")],
      ["NOT_A_REPLY", [...from, "Opus"], "- problem: Sum.\n  steps: [One.]\n  verdict: VALID"],
      ["NOT_A_REPLY", [...from, "Opus"], "id;question;answer\n1;Sum.;2"],
      ["NOT_A_REPLY", [...from, "Opus", "--reading", "task.jsonl"], "Some prose."],
      ["NOT_A_REPLY", [...from, "Opus"], space.read("task.jsonl").split("\n")[1]],
      [
        "NOT_A_REPLY",
        [...from, "Opus"],
        JSON.stringify(
          sixItems().map(({ id, ...record }) => record),
          null,
          2,
        ),
      ],
      ["NOT_A_REPLY", [...from, "Opus"], space.read("study/vault/r1.key").split("\n").slice(1, 3).join("\n")],
      ["NOT_A_REPLY", [...from, "Opus"], "Write 6 items. Exactly 2 of the 6 items must be faulty, and 4 valid."],
      ["BAD_ACTOR", ["packet", "r1", "--for", "relay:NAME"]],
      ["EMPTY_REPLY", [...from, "Opus"], " \n"],
      ["WOULD_OVERWRITE", ["packet", "r1", "--for", "human:Bo", "--out", "."]],
      ["NO_PACKET", [...from, "relay:Opsu"], auditOf(items)],
      ["LIMIT_EXCEEDED", [...from, "Opus"], "x".repeat(8 * 2 ** 20 + 1)],
      ["BAD_ENCODING", [...from, "Opus"], Buffer.from("\ufeffVERDICT: VALID", "utf16le")],
      ["NOT_THE_KEY", ["reveal", "r1", "--key", "task.jsonl"]],
      ["AUDITS_PENDING", ["reveal", "r1"]],
      ["REASON_NEEDED", ["reveal", "r1", "--close-out", "Opus"]],
      ["NOT_REVEALED", ["packet", "r1", "--for", "Sol"]],
      ["NOT_BLIND", ["packet", "r1", "--for", "Other=relay:sol"]],
      ["WOULD_OVERWRITE", ["packet", "r1", "--for", "human:Bo", "--out", "task.jsonl"]],
      ["ROUND_EXISTS", ["seal", "task.jsonl", "--author", "Sol", "--round", "R1"]],
      ["BAD_ROUND_ID", ["packet", "../r2", "--for", "Sol"]],
    ];
    const results = await Promise.all(refused.map(([, args, input]) => space.run(args, { input })));
    expect(results.map(({ code, stderr }) => `${code} ${/error (\w+)/.exec(stderr)?.[1]}`)).toEqual(
      refused.map(([code]) => `2 ${code}`),
    );
    expect(stateOf(space)).toEqual(before);
  });

  test("a paste cannot land in the wrong round, or carry another round's key into the ledger", async () => {
    const second = `PROBLEM: Add one and one.\nStep 1: It is three.\nVerdict: FAULTY\nStep 1: FAULTY - ${MARKER}`;
    const space = await sealed([chain], { "second.txt": second });
    await packetFor(space);
    await space.ok(["seal", "second.txt", "--author", "Sol"]);
    expect((await space.run(["submit", "r2", "-", "--from", "Opus"], { input: "VERDICT: VALID" })).stderr).toContain(
      "NO_PACKET",
    );
    await submit(space, "VERDICT: VALID");
    await space.ok(["reveal", "r1"]);
    await packetFor(space, "Sol");
    expect((await submit(space, `${second.replaceAll("\n", "\r\n")}\r\n`, "Sol")).stderr).toContain("NOT_A_REPLY");
    expect((await submit(space, second.replace("one and one", "two"), "Sol")).stderr).toContain("NOT_A_REPLY");
    expect((await submit(space, "RESPONSE: ACCEPT\nFINDING: FAULTY", "Sol")).reading.parts).toMatchObject([
      { status: "unreadable" },
    ]);
    expect(space.outsideVault()).not.toContain(MARKER);
  });

  test("an audit may repeat its problem, as a task does", async () => {
    const space = await sealed([chain]);
    await packetFor(space);
    const replies = [
      JSON.stringify({ id: 1, problem: chain.problem, verdict: "FAULTY", defects: chain.defects }),
      JSON.stringify({ id: "1", problem: "a gap", verdict: "FAULTY", steps: ["VALID", "FAULTY"] }),
      `id: 1\nproblem: ${chain.problem}\nverdict: FAULTY\nsteps:\n  - step: 11\n    status: FAULTY`,
      `**Problem:** ${chain.problem}\n**Verdict:** FAULTY`,
    ];
    const results = await Promise.all(replies.map((reply) => submit(space, reply, "Opus", "--dry-run")));
    expect(results.map(({ reading }) => reading?.parts[0].status)).toEqual(replies.map(() => "read"));
  });

  test.skipIf(process.platform === "win32")("Ctrl-C stops a command that waits for a paste", async () => {
    const child = spawn(process.execPath, [COMMAND, "seal", "-", "--author", "human:Ada"], { cwd: workspace().folder });
    // More than a pipe holds, so the write ends only once the command is reading.
    child.stdin.on("error", () => {}).write("x".repeat(2 ** 20), () => child.kill("SIGINT"));
    expect(await once(child, "exit")).toEqual([3, null]);
  });

  test("a reply that counts its items from 0 is filed under none", async () => {
    const space = await sealed();
    const { items } = await packetFor(space);
    const { reading } = await submit(space, auditOf(items.map((item) => ({ ...item, label: item.label - 1 }))));
    expect(reading.parts.filter(({ status }) => status === "read")).toEqual([]);
  });

  test("a packet or a receipt that was kept as JSON still vouches for the ledger", async () => {
    const space = await sealed();
    space.write("packet.json", JSON.stringify(await packetFor(space)));
    space.write("receipt.json", JSON.stringify(await space.json(["receipt"])));
    const { chronology } = await space.json(["verify", "--receipt", "packet.json", "--receipt", "receipt.json"]);
    expect(chronology.level).toBe("extends-receipt");
  });

  test("a refused seal creates no study", async () => {
    const space = workspace({
      "task.jsonl": jsonLines(sixItems()),
      "prose.txt": `The flaw is ${MARKER}, I think.\nYes, it is.`,
    });
    for (const args of [
      ["task.jsonl", "--author", "checker"],
      ["prose.txt", "--author", "human:Ada"],
    ]) {
      const { code, stderr } = await space.run(["seal", ...args]);
      expect([code, stderr.includes(MARKER), existsSync(space.path("study"))]).toEqual([2, false, false]);
    }
  });

  test("a silent auditor is closed out, and one who files after reveal is not blind", async () => {
    const space = await sealed();
    const { items } = await packetFor(space);
    await space.ok(["reveal", "r1", "--close-out", "Opus", "--reason", "The chat was lost."]);
    expect((await space.run(["packet", "r1", "--for", "Opus"])).stderr).toContain("CLOSED_OUT");
    await submit(space, auditOf(items));
    expect((await space.json(["status"])).rounds[0].auditors).toMatchObject([{ answered: 6, timings: ["not blind"] }]);
  });

  test.skipIf(process.platform !== "linux")("the clipboard carries a packet out and a reply in", async () => {
    const space = await sealed([chain]);
    space.write("bin/xsel", '#!/bin/sh\ncase "$*" in *--input*) cat > clip ;; *) cat clip ;; esac\n');
    chmodSync(space.path("bin", "xsel"), 0o755);
    const env = { PATH: `${space.path("bin")}:${process.env.PATH}`, WAYLAND_DISPLAY: undefined };
    await space.ok(["packet", "r1", "--for", "relay:Opus", "--copy"], { env });
    expect(entriesOf(space, "packet")).toMatchObject([{ text: space.read("clip") }]);
    space.write("clip", "Round 2: Ann wins.\nVERDICT: VALID");
    await space.ok(["submit", "r1", "--paste", "--from", "Opus"], { env });
    expect(entriesOf(space, "reply")).toMatchObject([{ via: "clipboard" }]);
  });

  test("an author is asked in secret, sent back with the cause, and sealed", async () => {
    const space = workspace();
    const asked = await space.ok(["packet", "r1", "--for", "relay:Sol", "--role", "author", "--items", "2"]);
    const packet = () => space.read("study/vault/r1.packet.txt");
    const [quota, faulty] = /Exactly (\d) of/.exec(packet()) ?? [];
    const item = (number: number) =>
      `**ITEM ${number}**\nPROBLEM: Add ${number}.\nNote: it is whole.\nTEXT 1: One.\n\nTEXT 2: So $\\frac{1}{2}$.\n${number <= Number(faulty) ? `VERDICT: FAULTY\nSTEP 2: FAULTY - ${MARKER}` : "VERDICT: VALID"}\n`;
    const short = await submit(space, item(1), "Sol");
    expect(short.code).toBe(3);
    expect((await packetFor(space, "Sol")).text).toBeNull();
    expect(packet()).toContain("it has 1 item, and 2 were asked for");
    expect(packet()).toContain(quota);
    const whole = await submit(space, item(1) + item(2), "Sol");
    expect((await submit(space, item(1) + item(2), "Sol")).reading.repeated).toBe(true);
    expect((await packetFor(space)).items).toContainEqual({
      label: expect.any(Number),
      problem: "Add 2.\nNote: it is whole.",
      steps: ["One.", "So $\\frac{1}{2}$."],
    });
    expect([space.outsideVault(), asked.stdout, short.stdout, whole.stdout].join()).not.toMatch(
      new RegExp(`${MARKER}|Exactly \\d`),
    );
    await space.ok(["reveal", "r1", "--close-out", "Opus", "--reason", "Gone."]);
    expect(entriesOf(space, "reply").map(({ text }) => text)).toEqual([item(1), item(1) + item(2)]);
  });
});

describe.concurrent("the plan", () => {
  test("prints as YAML that reads back as itself, without creating a study", async () => {
    const space = workspace();
    const { stdout } = await space.ok(["plan"]);
    expect([existsSync(space.path("study")), stdout.includes("&")]).toEqual([false, false]);
    expect((await space.json(["plan", "-"], { input: stdout })).changed).toEqual([]);
    const input =
      "title: 'A: b'\nactors:\n  - {spec: 'relay:Sol', role: player}\n  - generator\nprompts:\n  answer: |\n    One\n    # two\n";
    const { yaml } = await space.json(["plan", "-"], { input });
    expect((await space.json(["plan", "-"], { input: yaml })).changed).toEqual([]);
  });

  test.each([
    ["spotchek: 3", "there is no setting spotchek"],
    ["panel: {size: 0}", "panel, size"],
    ["actors: [{spec: gpt}]", "neither an actor"],
    ["actors: [checker, checker]", "twice"],
    ["a: [", "not valid YAML"],
  ])("%j is refused", async (input, message) => {
    const space = workspace();
    const { code, stderr } = await space.run(["plan", "-"], { input });
    expect([code, existsSync(space.path("study"))]).toEqual([2, false]);
    expect(stderr).toContain(message);
  });

  test("brings its checker, prompt and nonce to a round, and a later change is a deviation", async () => {
    const plan = "actors: [{spec: checker, roles: [auditor]}]\nnonce: true\nprompts: {reasoning: Be strict.}\n";
    const space = workspace({
      "task.jsonl": jsonLines([...sixItems(), { id: "x", problem: "Sum.", steps: ["2 + 2 = 5"], verdict: "VALID" }]),
    });
    await space.ok(["plan", "-"], { input: plan });
    await space.ok(["seal", "task.jsonl", "--author", "relay:Sol"]);
    const { text, items } = await packetFor(space);
    expect(text).toContain("Be strict.");
    await submit(space, auditOf(items));
    expect((await space.run(["reveal", "r1"])).stderr).toContain("NONCE_NEEDED");
    const revealed = await space.json(["reveal", "r1", "--nonce", "heads", "--nonce-from", "Bo"]);
    expect(revealed.strongest).toMatchObject([{ item: "x", raisedBy: ["checker"] }]);
    const input = `${plan}spot_checks: 4`;
    expect((await space.run(["plan", "-"], { input })).stderr).toContain("REASON_NEEDED");
    const amended = await space.json(["plan", "-", "--reason", "A narrower interval."], { input });
    expect(amended).toMatchObject({
      changed: ["spotChecks"],
      drawn: 3,
      deviations: [{ reason: "A narrower interval." }],
    });
  });
});

test("reveal first lets the plan's models file, and can be resumed at a cap", async () => {
  const { space, local, server } = await studyWithModels(sixItems(), () => "VERDICT: VALID");
  await space.ok(["plan", "-"], { input: JSON.stringify({ actors: [{ spec: local, roles: ["auditor"] }] }) });
  await space.ok(["seal", "task.jsonl", "--author", "relay:Sol"]);
  expect((await space.run(["reveal", "r1", "--max-calls", "2"])).code).toBe(3);
  expect((await space.json(["reveal", "r1"])).strongest).toHaveLength(2);
  expect(server.asked).toHaveLength(6);
});
