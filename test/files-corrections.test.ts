import { gunzipSync, gzipSync } from "node:zlib";
import { parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { describe, expect, test } from "vitest";
import { correctFile } from "../src/datasets/correct/file.js";
import { fixture, QUIZ, QUIZ_FILES, quizTable, read } from "./support/files.js";

async function correct(name, content, corrections, { retired = "mark", ...options } = {}) {
  const source = Buffer.from(content);
  return correctFile(
    { name, path: name, content: { bytes: source }, size: source.length },
    options,
    corrections,
    retired,
  );
}

const HOSTILE = '=1+1, "<b>" & it\'s\n$\\times$ _x000D_ $& #1: é';

describe.each(QUIZ_FILES)("%s", (name, content) => {
  // What is left of the key may no longer show what it counts from.
  const reread = async (corrections, options) => {
    const { bytes, refusals } = await correct(name, content, corrections, options);
    expect(refusals).toEqual([]);
    return read(name, bytes, { indexBase: 0 });
  };

  test("is unchanged by no correction", async () => {
    expect((await correct(name, content, [])).bytes).toEqual(Buffer.from(content));
  });

  test.each([1, 2, 3])("differs in record %i alone after its answer and texts are corrected", async (row) => {
    const { records } = await reread([{ row, answers: ["C"], problem: HOSTILE, choices: { 2: HOSTILE } }]);
    const old = QUIZ[row - 1];
    expect(records).toEqual(
      QUIZ.with(row - 1, { ...old, answer: "C", problem: HOSTILE, choices: old.choices.with(1, HOSTILE) }),
    );
  });

  test.each([[[1]], [[2]], [[3]], [[2, 3]]])("marks or drops the retired records %j", async (rows) => {
    const corrections = rows.map((row) => ({ row, retired: true }));
    const kept = QUIZ.filter((_, index) => !rows.includes(index + 1));
    const [marked, dropped] = [await reread(corrections), await reread(corrections, { retired: "drop" })];
    expect([marked.records, dropped.records]).toEqual([kept, kept]);
    expect([marked, dropped].map(({ source }) => /retired/.test(source.notices.join()))).toEqual([true, false]);
  });
});

const faulty = (...steps) => ({ key: { verdict: "FAULTY", defects: steps.map((step) => ({ step })) } });
const valid = { key: { verdict: "VALID", defects: [] } };
const two = '"steps": ["a", "b"]';
const rating = (value) => `{"completions": [{"text": "a", "rating": ${value}}], "chosen_completion": 0}`;

// «old→new» marks the only characters that may change.
test.each([
  ["a.jsonl", `\ufeff{"problem":"caf\\u00e9",  "x":1.50, ${two}, "label": «-1→1»}\r\n\r\n`, faulty(2)],
  ["a.jsonl", `{"problem": "p", ${two}, "label": «1→-1»}`, valid],
  ["a.jsonl", `{"input": "p", ${two}, "mistake_index": «1→0»}`, faulty(1, 2)],
  ["a.jsonl", `{"input": "p", ${two}, "mistake_index": «1→null»}`, valid],
  ["a.jsonl", `{"question": "p", ${two}, "first_error": «2→0»}\n{"question": "p", ${two}, "first_error": 0}`, valid],
  [
    "a.jsonl",
    `{"question": "p", "model_output_steps": ["a"], "model_output_solution_correctness": "«wrong→correct»", "model_output_solution_first_error_step": «1→"N/A"»}`,
    valid,
  ],
  ["a.jsonl", `{"prompt": "p", "completions": ["a", "b"], "labels": [true, «true→false»]}`, faulty(2)],
  [
    "a.jsonl",
    `{"question": {"problem": "p"}, "label": {"steps": [${rating("«1→-1»")}], "finish_reason": "«solution→found_error»"}}`,
    faulty(1),
  ],
  ["a.jsonl", `{"problem": "p", ${two}«→, "verdict": "FAULTY", "defects": [{"step": 2}]»}`, faulty(2)],
  [
    "a.jsonl",
    '{"question": "p", "answer": "a\\n«1 + 1 = 3→1 + 1 = 2»\\n#### «3→2»"}',
    { ...faulty(2), steps: { 2: "1 + 1 = 2" }, answers: ["2"] },
  ],
  ["a.jsonl", '{"problem": "p", "solution": "So $\\\\boxed{«1→2»}$."}', { answers: ["2"] }],
  ["a.jsonl", '{"question": "p", "options": ["x", "y"], "answer": "«A→B»", "answer_index": «0→1»}', { answers: ["y"] }],
  [
    "a.jsonl",
    '{"question": "p", "choices": {"text": ["x", "y"], "label": ["1", "2"]}, "answerKey": "«1→2»"}',
    { answers: ["B"] },
  ],
  [
    "a.jsonl",
    '{"question": "p", "options": ["A)x", "B)«y→z»"], "answer": "(«a→b»)"}',
    { answers: ["B"], choices: { 2: "z" } },
  ],
  [
    "a.jsonl",
    '{"question": "p", "choices": ["red", "«blu→blue»"], "answer": "«blu→blue»"}',
    { choices: { 2: "blue" } },
  ],
  ["a.jsonl", '{"problem": "p", "answer": «"1"→["1", "2"]»}', { answers: ["1", "2"] }],
  [
    "a.json",
    '[\n  {"Body": "«b→c»", "Question": "q", "Equation": "5", "Answer": «1.0→5.0»}\n]',
    { answers: ["5"], problem: "c\nq" },
  ],
  [
    "a.csv",
    "Title\r\n\"question\";choices;answer\r\n\"p\" ;['x', '«y→z»'];«2→1»\r\n",
    { answers: ["A"], choices: { 2: "z" } },
  ],
  ["a.csv", "Which is it?,w,x,y,z,«A→D»\n", { answers: ["D"] }],
  ["a.csv", "question,answer«→,retired»\np,1«→,true»\nq,2«→,»\n", { retired: true }],
  [
    "a.yaml",
    '# Kept\n- problem: p\n  steps: [a, b]\n  verdict: «VALID→FAULTY» # kept«→\n  defects: [{"step": 1}]»\n',
    faulty(1),
  ],
])("writes %s in its own convention, and changes nothing else: %s", async (name, marked, correction) => {
  const side = (index) => marked.replace(/«(.*?)→(.*?)»/gs, (...match) => match[index]);
  const { bytes, refusals } = await correct(name, side(1), [{ row: 1, ...correction }]);
  expect([bytes.toString(), refusals]).toEqual([side(2), []]);
});

test.each([
  ["a.jsonl", '{"question": "p", "answer": "a\\n#### 3"}', faulty(1), /no column for faulty steps/],
  ["a.jsonl", `{"problem": "p", ${two}, "label": 0}`, { steps: { 1: "c" } }, /never labelled/],
  ["a.jsonl", '{"question": "p", "answer": "a\\n#### 3"}', { steps: { 1: "one\ntwo" } }, /would not read back/],
  ["a.csv", quizTable(), { answers: ["A", "B"] }, /several answers/],
  ["a.csv", quizTable(), { answers: ["seven"] }, /not among the choices/],
  ["a.csv", "Which is it?,w,x,y,z,A\n", { retired: true }, /no header/],
  ["a.yaml", "- {question: p, answer: &same 1}\n- {question: q, answer: *same}\n", { answers: ["2"] }, /anchors/],
  ["a.parquet", fixture("numbers.parquet"), { answers: ["1/3"] }, /type of the column "answer"/],
])("says what %s cannot take, and leaves the record as it was (%#)", async (name, content, correction, why) => {
  const { bytes, refusals, changed } = await correct(name, content, [{ row: 1, ...correction }]);
  expect(refusals).toEqual([{ row: 1, what: expect.any(String), why: expect.stringMatching(why) }]);
  expect(changed.size).toBe(0);
  expect((await read(name, bytes)).records).toEqual((await read(name, content)).records);
});

test.each([
  ["windows-1252", (text) => Buffer.from(text, "latin1")],
  ["utf-16le", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a gzipped file in %s stays so", async (encoding, encode) => {
  const { bytes } = await correct("a.csv.gz", gzipSync(encode(quizTable())), [{ row: 1, answers: ["B"] }], {
    encoding,
  });
  expect(gunzipSync(bytes)).toEqual(encode(quizTable().replace("4,A", "4,B")));
});

test("Parquet keeps its types, and the columns that are no part of an item", async () => {
  const cells = (bytes) =>
    parquetReadObjects({
      file: new Uint8Array(bytes).buffer,
      compressors,
      utf8: false,
      parsers: { timestampFromNanoseconds: (value) => value },
    });
  const before = await cells(fixture("quiz.parquet"));
  const { bytes } = await correct("a.parquet", fixture("quiz.parquet"), [{ row: 1, answers: ["C"] }]);
  expect(await cells(bytes)).toEqual(before.with(0, { ...before[0], answer: 2n }));
});
