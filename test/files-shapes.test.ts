import { expect, test } from "vitest";
import { jsonLines } from "./support/command.js";
import { read } from "./support/files.js";

const readAll = (records, options = {}) => read("set.jsonl", jsonLines(records), options);
const steps = ["2 + 2 = 4", "4 + 1 = 6"];
const item = { id: "1", problem: "Why?" };
const faultyAt = (step) => ({ ...item, steps, verdict: "FAULTY", defects: [{ step }], firstErrorOnly: true });
const clean = { ...item, steps, verdict: "VALID", defects: [], firstErrorOnly: true };
const blue = { ...item, choices: ["red", "blue"], answer: "B" };
const rated = (text, rating, chosen) => ({
  completions: [{ text, rating }],
  human_completion: null,
  chosen_completion: chosen,
});

test.each([
  [
    "native",
    { id: "a", problem: "Why?", steps, verdict: "faulty", defects: [{ step: 2, note: "It is 5." }] },
    { id: "a", problem: "Why?", steps, verdict: "FAULTY", defects: [{ step: 2, note: "It is 5." }] },
  ],
  ["native", { problem: "Why?", steps }, { ...item, steps }],
  [
    "native",
    { problem: "Why?", answer: ["1", "one"], group: "g", mirror: { of: "a", kind: "twin" } },
    { ...item, answer: ["1", "one"], group: "g", mirror: { of: "a", kind: "twin" } },
  ],
  ["BIG-Bench Mistake", { input: "Why?", steps, answer: "6", target: "5", mistake_index: 1 }, faultyAt(2)],
  ["BIG-Bench Mistake", { input: "Why?", steps, answer: "6", target: "6", mistake_index: null }, clean],
  ["ProcessBench", { problem: "Why?", steps, label: 0 }, faultyAt(1)],
  ["ProcessBench", { problem: "Why?", steps, label: -1 }, clean],
  ["MR-GSM8K", { question: "Why?", model_output_steps: steps, model_output_solution_first_error_step: 2 }, faultyAt(2)],
  [
    "PRM800K",
    { question: { problem: "Why?", pre_generated_steps: steps }, label: { steps: [rated(steps[0], -1, null)] } },
    faultyAt(1),
  ],
  [
    "PRM800K",
    {
      question: { problem: "Why?" },
      label: { steps: [rated(steps[0], 1, 0), { ...rated("No.", -1, null), human_completion: { text: steps[1] } }] },
    },
    clean,
  ],
  [
    "stepwise labels",
    { prompt: "Why?", completions: steps, labels: [true, false] },
    { ...item, steps, verdict: "FAULTY", defects: [{ step: 2 }] },
  ],
  ["GSM8K", { question: "Why?", answer: `${steps.join("\n")}\n#### 1,006` }, { ...item, steps, answer: "1,006" }],
  [
    "MATH",
    { problem: "Why?", solution: "First,\n\\[a\n\n= b\\]\n\nSo $\\boxed{\\frac{1}{2}}$." },
    { ...item, steps: ["First,\n\\[a\n\n= b\\]", "So $\\boxed{\\frac{1}{2}}$."], answer: "\\frac{1}{2}" },
  ],
  [
    "SVAMP",
    { ID: "c", Body: "Ann has 2", Question: "How many?", Equation: "( 2.0 )", Answer: 2 },
    { id: "c", problem: "Ann has 2\nHow many?", answer: "2", formula: "( 2.0 )" },
  ],
  [
    "AQuA",
    { question: "Why?", options: ["A)red", "B)blue"], rationale: steps.join("\n"), correct: "B" },
    { ...blue, steps },
  ],
  ["MMLU", { question: "Why?", subject: "art", choices: ["red", "blue"], answer: 1 }, blue],
  ["MMLU-Redux", { question: "Why?", choices: ["red", "blue"], answer: 1, error_type: "ok", correct_answer: 0 }, blue],
  [
    "MMLU-Pro",
    { question_id: 1, question: "Why?", options: ["red", "blue"], answer: "B", answer_index: 1, cot_content: "" },
    blue,
  ],
  ["ARC", { question: "Why?", choices: { text: ["red", "blue"], label: ["1", "2"] }, answerKey: "2" }, blue],
  [
    "ARC",
    {
      question: {
        stem: "Why?",
        choices: [
          { text: "red", label: "A" },
          { text: "blue", label: "B" },
        ],
      },
      answerKey: "B",
    },
    blue,
  ],
  ["HellaSwag", { ind: 1, ctx: "Why?", endings: ["red", "blue"], label: "1" }, blue],
  ["table", { Question: "Why?", options: { A: "red", B: "blue" }, Answer: "(b)" }, blue],
  ["table", { question: "Why?", choices: "['red'\n 'blue']", label: "B) blue" }, blue],
  ["table", { question: "Why?", choices: "A. red\nB. blue", answer: "B" }, blue],
  ["table", { question: "Why?", solution: 42 }, { ...item, answer: "42" }],
  [
    "table",
    { context: "Look.", question: "Why?", answer: "[0, 1]" },
    { ...item, problem: "Look.\nWhy?", answer: "[0, 1]" },
  ],
  [
    "table",
    { problem: "Why?", step_1: steps[0], step_2: steps[1], step_3: "", label: "incorrect", answer: 6 },
    { ...item, steps, verdict: "FAULTY", defects: [] },
  ],
])("reads the %s shape by its fields (%#)", async (shape, record, expected) => {
  const { source, records } = await readAll([record]);
  expect(source.shape).toBe(shape);
  expect(records).toEqual([expected]);
});

test("MMLU's CSV needs no header, and its first row is an item", async () => {
  const { source, records } = await read("art_test.csv", "Which is warm?,red,blue,ice,snow,A\nWhich is 2?,0,1,2,3,C\n");
  expect(source.shape).toBe("MMLU");
  expect(records.map(({ problem, answer }) => [problem, answer])).toEqual([
    ["Which is warm?", "A"],
    ["Which is 2?", "C"],
  ]);
});

test.each([
  ["Step 1: Add, as step 2 needs.\nStep 2: Halve\nit.", ["Add, as step 2 needs.", "Halve\nit."]],
  ["**Step 1:** Add. **Step 2:** Halve.", ["Add.", "Halve."]],
  ["1. Add.\n2. Halve.\n1.5 is left.", ["Add.", "Halve.\n1.5 is left."]],
  ["1) 1 + 1 = 2. 2) He has 3. 3) Done.", ["1 + 1 = 2.", "He has 3.", "Done."]],
  ["We begin.\n1. Add.\n2. Halve.", ["We begin.\n1. Add.", "Halve."]],
  ["Step 0: Add.\nStep 1: Halve.", ["Add.", "Halve."]],
  ["Add.\n$$a\n= b$$\nHalve.", ["Add.", "$$a\n= b$$", "Halve."]],
  ["She had 1. Then 2. Then 3.", ["She had 1. Then 2. Then 3."]],
  ["['a\\nb', '2 \\times 3']", ["a\nb", "2 \\times 3"]],
])("splits the steps of %j", async (text, expected) => {
  expect((await readAll([{ problem: "Why?", steps: text }])).records[0].steps).toEqual(expected);
});

const keyed = (choices, ...answers) => answers.map((answer) => ({ question: "Which?", choices, answer }));
const words = ["red", "green", "blue"];
const marked = (...marks) => marks.map((first_error) => ({ question: "Why?", steps: ["a", "b", "c"], first_error }));
const keysOf = ({ records }) => records.map(({ answer, defects }) => answer ?? defects[0]?.step ?? "clean");

test.each([
  ["a 0", keyed(words, 0, 2), 0, ["A", "C"]],
  ["the number of choices", keyed(words, "1", "3.0"), 1, ["A", "C"]],
  ["a 0 long after the start", keyed(words, ...Array(1600).fill(1), 0), 0, [...Array(1600).fill("B"), "A"]],
  ["many 0s against one key that is out of range", keyed(words, 0, 0, 0, 0, 0, 3), 0, [..."AAAAA", "index 3"]],
  ["numbers that can only be the choices' text", keyed(["12", "30"], 12, 30, 7), null, ["12", "30", "7"]],
  ["letters that can only be the choices' text", keyed(["O", "A", "AB"], "A", "O", "AB"), null, ["B", "A", "AB"]],
  ["a 0 beside a mark for no error", marked(0, -1, 2), 0, [1, "clean", 3]],
  ["the number of steps", marked(3, null, 0), undefined, undefined],
  ["the number of steps, with 0 for no error", marked(3, 0, 1), 1, [3, "clean", 1]],
  ["only numbers that fit either way", keyed(words, 1, 2), undefined, undefined],
  ["numbers that are both an index and a text", keyed(["2", "1", "3"], 1, 3), undefined, undefined],
  ["as many 0s as numbers past the end", keyed(words, 0, 3), undefined, undefined],
  ["a 0 that could mean no error", marked(0, 1), undefined, undefined],
])("a key column with %s is read by its evidence, or a flag is asked for", async (_, records, base, keys) => {
  const result = await readAll(records).catch((error) => error);
  if (base === undefined)
    expect(result).toMatchObject({ code: "AMBIGUOUS_INDEX", nextStep: expect.stringContaining("--index-base") });
  else expect([result.source.indexBase, keysOf(result)]).toEqual([base, keys]);
});

test.each([
  [0, ["B", "C"]],
  [1, ["A", "B"]],
  ["none", ["1", "2"]],
])("--index-base %s settles it", async (indexBase, keys) => {
  expect(keysOf(await readAll(keyed(["2", "1", "3"], 1, 2), { indexBase }))).toEqual(keys);
});

test.each([
  [
    [{ Nr: 1, Aufgabe: "Wie viel ist zwei und zwei?", Ergebnis: "vier" }],
    { id: "1", problem: "Wie viel ist zwei und zwei?", answer: "vier" },
  ],
  [[{ meta: { "task text": "Why?" }, trace: steps, wrong_at: 2 }], faultyAt(2)],
  [[{ q: "Why?", alternatives: ["red", "blue"], right: "B" }], blue],
])("an unknown file is refused with its columns and a mapping that reads it (%#)", async (records, expected) => {
  const error = await readAll(records).catch((caught) => caught);
  for (const column of Object.keys(records[0])) expect(error.message).toContain(column);
  const [, map] = /--map "?([^"]*)"?$/.exec(error.nextStep);
  expect((await readAll(records, { map })).records).toEqual([expected]);
});

test("--map joins columns, and names those of a table with no header by number", async () => {
  const { records } = await read("bare.csv", "Look.,Why?,red,blue,blue\n", { map: "problem=1+2,choices=3+4,answer=5" });
  expect(records).toEqual([{ ...blue, problem: "Look.\nWhy?", answer: "blue" }]);
});

test.each([
  [[{ problem: "Why?", steps, step_labels: [1, 0] }], {}, /"step_labels" may label the steps/],
  [[{ problem: "Why?", answer: 1 }, { problem: "Why?" }], {}, /:2: "answer" is empty or missing/],
  [
    [
      { problem: "Why?", steps, verdict: "VALID" },
      { problem: "Why?", steps, Verdict: "FAULTY" },
    ],
    {},
    /:2: .*"Verdict" where others have/,
  ],
  [[{ problem: "Why?", answer: "#DIV/0!" }], {}, /:1: "answer" holds a spreadsheet's error/],
  [[{ problem: "Why?", steps, label: 2 }], {}, /:1: "label" names a step that the record does not have/],
  [[{ problem: "Why?", steps, verdict: "VALID", defects: [{ step: 1 }] }], {}, /contradict/],
  [[{ problem: "Why?", steps: "[’a’, ’b’]" }], {}, /"steps" is not a list that can be read/],
  [[{ problem: "Why?", choices: "red, blue", answer: "A" }], {}, /"choices" is not a list that can be read/],
  [[{ problem: "Why?", answer: 1 }], { map: "answer=gold" }, /"gold", which is not a column/],
  [[{ problem: "Why?", answer: 1 }], { map: "reply=answer" }, /"reply" is not a field/],
])("refuses what it cannot read for sure (%#)", async (records, options, message) => {
  await expect(readAll(records, options)).rejects.toThrow(message);
});

test("labels that first appear late in a file are read", async () => {
  const { records } = await readAll([
    ...Array(1600).fill({ problem: "Why?", steps }),
    { problem: "Why?", steps, defects: [2] },
  ]);
  expect(records.at(-1)).toMatchObject({ verdict: "FAULTY", defects: [{ step: 2 }] });
});

test("a repeated id is kept under a new one, and named", async () => {
  const { records, source } = await readAll(["a", "a", "a"].map((id) => ({ id, problem: "Why?", answer: 1 })));
  expect(records.map(({ id }) => id)).toEqual(["a", "a#2", "a#3"]);
  expect(source.notices.join()).toContain('"a#2", "a#3"');
});

test("half of a surrogate pair does not reach a record", async () => {
  expect((await readAll([{ problem: "a\ud83d", answer: 1 }])).records[0].problem).toBe("a\ufffd");
});

test("a question needs no answer when its author keeps the key", async () => {
  const { records } = await read("set.csv", "question,A,B\nWhy?,red,blue\n", { keyless: true });
  expect(records).toEqual([{ ...item, choices: ["red", "blue"] }]);
});

test.each([
  ["is_correct", [1, 0], {}],
  ["valid", [true, false], {}],
  ["has_error", ["no", "yes"], {}],
  ["label", [1, 0], { map: "verdict=label" }],
  ["contains_mistake", [false, true], { map: "verdict=contains_mistake" }],
  ["error_free", [true, false], { map: "verdict=error_free" }],
])("a flag in %s is a verdict, the way round that its name says", async (column, flags, options) => {
  const { records } = await readAll(
    flags.map((flag) => ({ problem: "Why?", steps, [column]: flag })),
    options,
  );
  expect(records.map(({ verdict }) => verdict)).toEqual(["VALID", "FAULTY"]);
});

test("labels of only 0 and 1 are not taken for first errors unless the user says so", async () => {
  const flagged = [1, 0, 1, 1, 0, 1].map((label) => ({ problem: "Why?", steps, label }));
  await expect(readAll(flagged)).rejects.toThrow(/only 0 and 1/);
  expect((await readAll(flagged, { indexBase: 0 })).records[0]).toEqual(faultyAt(2));
});

test("columns a and b are choices only where the answers name them", async () => {
  const sums = await read("set.csv", "question,a,b,answer\n2+3?,2,3,5\n4+4?,4,4,8\n");
  expect(sums.records[0]).toEqual({ id: "1", problem: "2+3?", answer: "5" });
  expect(sums.source.notices.join()).toContain("--map choices=a+b");
  expect(sums.source.unread).toEqual(["a", "b"]);
  const quiz = await read("set.csv", "question,a,b,answer\nWhy?,red,blue,b\nHow?,red,blue,green\n");
  expect(quiz.records[0]).toEqual(blue);
});

test("an answer may be the name of its choice's column", async () => {
  const { records } = await read("set.csv", "Question,Option 1,Option 2,Answer\nWhy?,red,blue,option 2\n");
  expect(records).toEqual([blue]);
});

test("a repeated choice is named even while the index is ambiguous", async () => {
  const record = { question: "Why?", choices: ["12", "11", "13", "12"], answer: 3 };
  await expect(readAll([record])).rejects.toThrow(/from 0 or from 1.*record 1 has the choice "12" twice/);
});

test("a question filed under Total is kept, and a row of totals or dashes is not", async () => {
  const table = "topic|question|answer\n---|---|---\nTotal|What is 2 + 2?|4\nTotal||1 question\n";
  expect((await read("set.csv", table)).records).toEqual([{ id: "1", problem: "What is 2 + 2?", answer: "4" }]);
});
