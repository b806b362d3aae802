/** Opt-in. Serve any real model, and name it: CORRIGENDA_TEST_MODEL=compatible:MODEL@http://127.0.0.1:8080/v1 */
import { expect, test } from "vitest";
import { jsonLines, workspace } from "./support/command.js";
import { entriesOf } from "./support/stand-in-study.js";

const spec = process.env.CORRIGENDA_TEST_MODEL ?? "";
const SLOW_MODEL_MS = 1_200_000;

test.skipIf(!spec).each([
  [
    "reasoning",
    [
      { problem: "Is 91 prime?", steps: ["91 is odd.", "So 91 is prime."], verdict: "FAULTY", defects: [{ step: 2 }] },
      { problem: "What is 3 + 4 * 2?", steps: ["4 * 2 = 8.", "3 + 8 = 11."], verdict: "VALID" },
    ],
  ],
  [
    "answer",
    [
      { problem: "Which city is the capital of France?", choices: ["Rome", "Paris", "Madrid"], answer: "B" },
      { problem: "What is 2 + 2?", answer: "4" },
    ],
  ],
])(
  "a real model audits a round of kind %s, and every reply is on record with its outcome",
  async (_kind, items) => {
    const space = workspace({ "task.jsonl": jsonLines(items) });
    const settings = ["--no-checker", "--max-tokens", "300", "--temperature", "0", "--concurrency", "1"];
    const { auditors, rounds } = await space.json(["audit", "task.jsonl", "--auditor", spec, ...settings]);
    expect([auditors[0].answered + auditors[0].noVerdict, rounds[0].commitment.status]).toEqual([2, "verified"]);
    for (const { text, model, finishReason, usage } of entriesOf(space, "reply")) {
      expect([text, model, finishReason, usage.input, usage.output].filter(Boolean)).toHaveLength(5);
    }
    await space.ok(["verify", "study"]);
  },
  SLOW_MODEL_MS,
);
