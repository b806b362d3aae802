import { expect, test } from "vitest";
import { readTask } from "../read.js";

async function read(...lines) {
  const bytes = Buffer.from(lines.map((line) => JSON.stringify(line)).join("\n"));
  const found = [];
  for await (const { records } of readTask([{ name: "log", bytes }])) found.push(...records);
  return found.map(({ record: { problem, choices, answer }, recorded }) => ({
    ...{ problem, choices, answer },
    said: recorded
      .map(({ auditor, reading }) => (recorded.length > 1 ? `${auditor}: ` : "") + (reading.answer ?? reading.cause))
      .join("; "),
  }));
}

/** The first request is the likeliest. */
const ranking = (doc, target, requests, acc) => ({
  ...{ doc_id: 0, doc, target, arguments: requests, resps: [], acc },
  filtered_resps: requests.map((_, index) => [index === 0 ? "-1.0" : "-inf", "False"]),
});
const continuing = (prompt, endings) => endings.map((ending) => [prompt, ` ${ending}`]);
const generating = (doc, target, prompt, reply) => ({
  ...{ doc_id: 0, doc, target, arguments: [[prompt, {}]] },
  ...{ resps: [[reply]], filtered_resps: [reply] },
});
const inspecting = (sample, params = {}) => ({
  ...{ version: 2, status: "success", eval: { task: "t", task_id: "1", model: "m" }, plan: { steps: [{ params }] } },
  samples: [{ id: 1, ...sample }],
});
const replying = (content) => ({ choices: [{ message: { content } }] });
const prompting = (vars, template, promptIdx = 0) => ({
  ...{ promptIdx, testIdx: 0, provider: { id: "m" }, vars, response: { output: "Oslo" }, success: true },
  prompt: { label: template, raw: template.replace(/\{\{(\w+)\}\}/g, (_, name) => vars[name]) },
  testCase: { assert: [{ type: "is-json" }, { type: "icontains-any", value: ["Oslo", "Christiania"] }] },
});

test.each([
  [
    "a passage and its question, without the worked example",
    [
      ranking(
        { question: "is it wet", passage: "It rains." },
        "1",
        continuing("Dry.\nQ: is it wet?\nno\n\nIt rains.\nQ: is it wet?", ["no", "yes"]),
        0,
      ),
    ],
    { problem: "It rains.\nis it wet", choices: ["no", "yes"], answer: "B", said: "A" },
  ],
  [
    "a numeric target that the score shows to be a choice's text",
    [ranking({ question: "Half of 2?" }, "1", continuing("Half of 2?", ["1", "2"]), 1)],
    { answer: "A", said: "A" },
  ],
  [
    "choices of several lines behind letters",
    [
      ranking(
        { question: "Which?", choices: ["x\ny", "z"] },
        "1",
        continuing("Which?\nA. x\ny\nB. z\nAnswer:", ["A", "B"]),
        0,
      ),
    ],
    { problem: "Which?", choices: ["x\ny", "z"], answer: "B" },
  ],
  [
    "two contexts as a sentence with a blank",
    [
      ranking(
        {},
        "won.",
        [
          ["Ann lost, so Ann", " won."],
          ["Ann lost, so Anton", " won."],
        ],
        0,
      ),
    ],
    { problem: "Ann lost, so _ won.", choices: ["Ann", "Anton"], answer: "B", said: "A" },
  ],
  [
    "choices inside the question's own field",
    [
      generating(
        { input: "Which?\nOptions:\n(A) x\n(B) y" },
        "(B)",
        "Q: Which?\nOptions:\n(A) x\n(B) y\nA:",
        "So the answer is (A).",
      ),
    ],
    { problem: "Which?", choices: ["x", "y"], answer: "(B)", said: "A" },
  ],
  [
    "a chat prompt, and a list of aliases",
    [
      generating(
        { question: 'Who wrote "It"?' },
        "['King', 'S. King']",
        [JSON.stringify([{ content: 'Who wrote "It"?' }])],
        "king",
      ),
    ],
    { problem: 'Who wrote "It"?', answer: ["King", "S. King"], said: "king" },
  ],
  [
    "the last turn of a conversation, with its picture",
    [
      inspecting({
        input: [
          ...[
            { role: "system", content: "Be brief." },
            { role: "user", content: "1 + 1?" },
            { role: "assistant", content: "2" },
          ],
          {
            role: "user",
            content: [
              { type: "image", image: "attachment://a" },
              { type: "text", text: "How many?" },
            ],
          },
        ],
        ...{ target: "3", attachments: { a: "data:…" } },
        output: replying([
          { type: "reasoning", reasoning: "ANSWER: 9" },
          { type: "text", text: "I count 4." },
        ]),
      }),
    ],
    { problem: expect.stringMatching(/^\[image \w{8}\]\nHow many\?$/), said: "4" },
  ],
  [
    "a question whose right choices must all be picked",
    [
      inspecting(
        {
          input: "Odd?",
          choices: ["1", "2", "3"],
          target: ["C", "A"],
          output: replying("ANSWER: A"),
          scores: { choice: { value: "I", answer: "A" } },
        },
        { multiple_correct: true },
      ),
    ],
    { problem: expect.stringContaining("C) 3"), choices: undefined, answer: "A, C", said: "A" },
  ],
  [
    "a sample whose call failed",
    [inspecting({ input: "Why?", target: "1", output: { choices: [] }, scores: {} })],
    { said: "" },
  ],
  [
    "a template that is part of the question, under two prompts",
    [
      prompting({ land: "Norway" }, "Capital of {{land}}?"),
      prompting({ land: "Norway" }, "Name {{land}}'s capital.", 1),
    ],
    { problem: "Capital of Norway?", answer: ["Oslo", "Christiania"], said: "m (prompt 1): Oslo; m (prompt 2): Oslo" },
  ],
  [
    "a short variable that the question needs",
    [prompting({ question: "Norway's capital?", year: "1950" }, "In {{year}}: {{question}}")],
    { problem: "In 1950: Norway's capital?" },
  ],
])("reads %s", async (_name, lines, record) => {
  expect(await read(...lines)).toMatchObject([record]);
});

test("a task that scores only likelihood is refused with that cause", async () => {
  await expect(read(ranking({ text: "a b" }, " b", [["a", " b"]], 1))).rejects.toThrow("likelihood of texts");
});
