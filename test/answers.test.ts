import { describe, expect, test } from "vitest";
import { jsonLines, workspace } from "./support/command.js";
import { standIn } from "./support/stand-in.js";

describe.concurrent("a key's lints", () => {
  const ask = (more: object) => ({ problem: "Which?", ...more });
  test.each([
    [
      "a keyed choice that appears twice",
      [ask({ choices: ["12", "11", "13", "12"], answer: 3 }), ask({ choices: ["red", "blue"], answer: 0 })],
      /"12" appears twice/,
    ],
    ["a key that is no choice", [ask({ choices: ["red", "blue"], answer: "green" })], /not among the choices/],
    [
      "one item with two keys, in any order of its choices",
      [ask({ choices: ["red", "blue"], answer: "A" }), ask({ choices: ["blue", "red"], answer: "A" })],
      /Item 1 is the same item with another key/,
    ],
    ["a formula with another value", [ask({ formula: "( 6.0 - 2.0 ) * 3.0", answer: "11" })], /formula .* gives 12/],
    ["a formula that is another number", [ask({ formula: "8.0", answer: "9" })], /formula 8.0 gives 8/],
  ])("find %s", async (_name, records, message) => {
    const { code, stdout, stderr } = await workspace({ "set.jsonl": jsonLines(records) }).run(["check", "set.jsonl"]);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test("pass one key written in two ways, a rounded key, and repeated choices that are not keyed", async () => {
    const records = [
      ...[ask({ answer: "1,000" }), ask({ answer: "$1000.0" })],
      { problem: "Share?", formula: "10 / 3", answer: "3.33" },
      { problem: "Colour?", choices: ["red", "red", "blue"], answer: "C" },
    ];
    expect((await workspace({ "set.jsonl": jsonLines(records) }).run(["check", "set.jsonl"])).code).toBe(0);
  });

  test("give a formula's dispute a certificate that verifies", async () => {
    const space = workspace({ "set.jsonl": jsonLines([ask({ formula: "6 * 7", answer: "41" })]) });
    await space.ok(["audit", "set.jsonl"]);
    expect((await space.json(["disputes"]))[0]).toMatchObject({
      kind: "lint",
      certificates: [{ claim: "6 * 7 = 41" }],
    });
    await space.ok(["verify"]);
  });
});

describe.concurrent("an answer round", () => {
  async function audited(file: string, content: string, reply: string) {
    const server = await standIn(() => reply);
    const space = workspace({ [file]: content });
    const { stderr } = await space.ok(["audit", file, "--auditor", `compatible:m@${server.origin}/v1`]);
    await server.close();
    const disputes = (await space.json(["disputes"])).filter(({ kind }) => kind !== "spot-check");
    return { space, stderr, disputes, prompts: server.asked.map(({ prompt }) => prompt) };
  }

  test("does not give the key away by a leading space, says so, and keeps the choices' order", async () => {
    const records = Array.from({ length: 20 }, (_, index) => ({
      problem: `Question ${index}?`,
      choices: ["red", " blue", "Both of the above"],
      answer: "B",
    }));
    const { stderr, prompts } = await audited("set.jsonl", jsonLines(records), "ANSWER: B");
    expect(stderr).toContain("gives the key away");
    expect(prompts).toHaveLength(20);
    for (const prompt of prompts) expect(prompt).toMatch(/A(\W+)red\n.*B\1blue\n.*C\1Both of the above/);
  });

  test("keeps every cell of a CSV row as text", async () => {
    const csv = "id,question,A,B,C,answer\n007,Wheels on a sled?,None,NA,1/2,A\n";
    const { disputes, prompts } = await audited("set.csv", csv, "ANSWER: 0.5");
    expect(prompts[0]).toMatch(/None\n.*NA\n.*1\/2/);
    expect(disputes).toMatchObject([{ item: "007", kind: "answer" }]);
  });

  test("retires an item that is ruled ambiguous, until an objection reopens it", async () => {
    const record = { problem: "B has two times more than A's 5. How many has B?", answer: "10" };
    const { space } = await audited("set.jsonl", jsonLines([record]), "ANSWER: 15");
    await space.ok(["rule", "d1", "--by", "human:kim", "--finding", "ambiguous", "--reason", "It reads both ways."]);
    expect((await space.json(["export", "errata"])).errata).toMatchObject([{ status: "retired", newKey: null }]);
    const { id } = await space.json(["object", "d1", "--by", "human:lee", "--answer", "15", "--reason", "More adds."]);
    await space.ok(["rule", id, "--by", "human:kim", "--answer", "15", "--reason", "So it does."]);
    expect((await space.json(["export", "errata"])).errata).toMatchObject([{ status: "corrected", newKey: "15" }]);
    expect((await space.json(["disputes"])).flatMap(({ rulings }) => rulings)).toHaveLength(2);
  });
});
