import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { jsonLines } from "./support/command.js";
import { fixture, QUIZ, QUIZ_FILES, quizTable, read } from "./support/files.js";

const TEXT_FILES = QUIZ_FILES.filter(([, content]) => typeof content === "string");

describe.each(QUIZ_FILES)("%s", (name, content) => {
  test("gives the same records as every other container", async () => {
    expect((await read(name, content)).records).toEqual(QUIZ);
  });

  test("is recognised by its content when it is gzipped and has no name", async () => {
    expect((await read("stdin", gzipSync(content))).records).toEqual(QUIZ);
  });
});

describe.each([
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR alone", (text) => text.replaceAll("\n", "\r")],
  ["no final line end", (text) => text.trimEnd()],
  ["blank lines around it", (text) => `\n\n${text}\n \n`],
  ["a code fence around it", (text) => `\`\`\`\n${text}\n\`\`\`\n`],
])("a file with %s", (_, vary) => {
  test.each(TEXT_FILES)("reads as the clean %s does", async (name, content) => {
    expect((await read(name, vary(content))).records).toEqual(QUIZ);
  });
});

const withHeader = (header) => quizTable().replace(/.*/, header);

test.each([
  ["semicolons", quizTable(";"), []],
  ["bars", quizTable("|"), []],
  ["tabs under the name .csv", quizTable("\t"), []],
  ["a space after each comma", quizTable(", "), []],
  [
    "headers in another case, with spaces",
    withHeader(" ID , QUESTION,Option A,Option B,Option C,Option D,Correct Answer "),
    [],
  ],
  ["empty rows and trailing separators", quizTable().replace(/(answer|[ABD])\n/g, "$1,,\n,,,,,,,,\n"), []],
  [
    "title rows",
    `Spring quiz,,,,,,\n"Questions, answers"\n\n${quizTable()}`,
    ["Passed over title rows: line 1, line 2."],
  ],
  ["Excel's separator hint", `sep=;\n${quizTable(";")}`, ["Passed over title rows: line 1."]],
  ["its header again", `${quizTable()}id,question,A,B,C,D,answer\n`, ["Passed over repeats of the header: line 6."]],
  ["a row of totals", `${quizTable()}Total,,,,,,3\n`, ["Passed over rows of totals: line 6."]],
])("a table with %s gives the same records, and says what it passed over", async (_, text, notices) => {
  const { records, source } = await read("quiz.csv", text);
  expect(records).toEqual(QUIZ);
  expect(source.notices).toEqual(notices);
});

test("every cell stays text", async () => {
  const { records } = await read("sled.csv", "id,question,A,B,C,answer\n007,Wheels on a sled?,None,NA,1/2,A\n");
  expect(records).toEqual([{ id: "007", problem: "Wheels on a sled?", choices: ["None", "NA", "1/2"], answer: "A" }]);
});

test("a TSV file that never quotes keeps its quotes", async () => {
  const { records } = await read("raw.tsv", 'question\tanswer\n"Two" plus two?\t4\nA 5" nail, twice?\t10"\n');
  expect(records.map(({ problem, answer }) => [problem, answer])).toEqual([
    ['"Two" plus two?', "4"],
    ['A 5" nail, twice?', '10"'],
  ]);
});

test.each([
  [
    "JSON",
    "big.jsonl",
    '{"id": 9007199254740993, "question": "2^70?", "answer": 1180591620717411303424, "x": NaN}',
    ["9007199254740993", "1180591620717411303424"],
  ],
  ["Parquet", "numbers.parquet", fixture("numbers.parquet"), ["9007199254740993", "0.1"]],
])("numbers in %s keep their digits", async (_, name, content, expected) => {
  const [{ id, answer }] = (await read(name, content)).records;
  expect([id, answer]).toEqual(expected);
});

test("a sheet's numbers, dates and text that was taken for a formula read as they were typed", async () => {
  const { records, source } = await read("sheets.xlsx", fixture("sheets.xlsx"), { sheet: "dev" });
  expect(records.map(({ answer }) => answer)).toEqual(["0.3", "2024-01-01", "42", "no"]);
  expect(records[3].problem).toBe("=1+1, or is it < 2?");
  expect(source.notices).toEqual(
    [/"test"/, /formulas.*line 5/, /dates.*line 3/].map((notice) => expect.stringMatching(notice)),
  );
});

test.each([
  ["windows-1252", Buffer.from(quizTable(), "latin1")],
  ["utf-16le", Buffer.from(`\ufeff${quizTable("\t")}`, "utf16le")],
])("a file in %s is refused with the flag that reads it", async (encoding, bytes) => {
  await expect(read("quiz.csv", bytes)).rejects.toMatchObject({
    nextStep: expect.stringContaining(`--encoding ${encoding}`),
  });
  expect((await read("quiz.csv", bytes, { encoding })).records).toEqual(QUIZ);
});

test.each([
  ["quiz.jsonl", [1, 2, 3]],
  ["quiz.json", [2, 13, 24]],
  ["quiz.yaml", [2, 6, 15]],
  ["quiz.xlsx", [4, 5, 7]],
])("each record of %s knows its line", async (name, lines) => {
  const { rows } = await read(name, new Map(QUIZ_FILES).get(name));
  expect(rows.map(({ line }) => line)).toEqual(lines);
});

test.each([
  ["many.jsonl", (problems) => jsonLines(problems.map((question) => ({ question, answer: "x" }))), 1],
  [
    "many.csv",
    (problems) => `question,answer\r\n${problems.map((each) => `"${each.replaceAll('"', '""')}",x\r\n`).join("")}`,
    2,
  ],
])("%s loses nothing where its chunks meet", async (name, write, linesEach) => {
  const problems = Array.from({ length: 6000 }, (_, index) => `"${index}", ${"π😀".repeat(index % 60)}\nend`);
  const { rows } = await read(name, write(problems));
  expect(rows.map(({ record }) => record.problem)).toEqual(problems);
  expect(rows.at(-1).line).toBe(6000 * linesEach);
});

const good = '{"question": "Why?", "answer": "SECRET"}';

test.each([
  [
    "a.jsonl",
    `${good}\n{"question": "Why?", "answer": SECRET}\n`,
    /^a\.jsonl:2: not valid JSON: a value is missing or lacks its quotes/,
  ],
  ["a.jsonl", `${good}\n\n${good.slice(0, -4)}`, /^a\.jsonl:3: .*cut off/],
  ["a.jsonl", `${good}\n{"question": "\\sqrt{2}", "answer": "SECRET"}`, /^a\.jsonl:2: .*backslash must be doubled/],
  ["a.jsonl", "{'question': 'Why?', 'answer': 'SECRET'}", /^a\.jsonl:1: .*straight double quotes/],
  ["a.jsonl", `${good}\n["SECRET"]`, /^a\.jsonl:2: a record was expected/],
  ["a.json", `[\n${good},\n${good},\n]`, /^a\.json:[34]: .*a comma has nothing after it/],
  ["a.json", `{"dev": [${good}], "test": [${good}]}`, /several lists hold records: "dev", "test"/],
  ["a.yaml", "- question: Why?\n  answer: SECRET\n- question: a: b\n", /^a\.yaml:3: not valid YAML/],
  ["a.yaml", "- answer: SECRET\n  question: What does rule #3 say?\n", /^a\.yaml:2: .*for a comment/],
  ["a.csv", 'question,answer\nWhy?,SECRET\n"Open,SECRET\nMore,x\n', /^a\.csv:3: a quoted cell/],
  ["a.csv", "question,answer\nWhy?,SECRET\nIs 1,000 large?,SECRET\n", /^a\.csv:3: the row has 3 cells/],
  [
    "a.csv",
    "question,answer,note\nWhy?,SECRET,\nSo?,SECRET,\nIs 1,000 large?,SECRET,\n",
    /^a\.csv:4: the row has 4 cells/,
  ],
  ["a.csv", Buffer.from("question,answer\nWhy?,SECRET\ncafé,x\n", "latin1"), /^a\.csv:3: the text is not valid UTF-8/],
  ["a.csv", "question,answer\n", /no records/],
  ["a.jsonl", "", /no records/],
  ["a.xlsx", fixture("sheets.xlsx"), /several sheets hold records: "dev", "test"/],
  ["a.zip", zipSync({ "a.txt": new Uint8Array(1) }), /not an xlsx workbook/],
  ["a.parquet", fixture("quiz.parquet").subarray(0, 500), /not a Parquet file that can be read/],
  ["a.parquet", "version https://git-lfs.github.com/spec/v1\n", /Git LFS pointer/],
  ["a.jsonl.gz", gzipSync(good).subarray(0, 25), /cannot be unpacked/],
])("a bad %s is refused with its place and cause, and without its key (%#)", async (name, content, message) => {
  const error = await read(name, content).catch((caught) => caught);
  expect(error).toMatchObject({ name: "CorrigendaError", kind: "input", message: expect.stringMatching(message) });
  expect(error.message + error.nextStep).not.toContain("SECRET");
});

test.each([
  ["an item over 1 MiB", jsonLines([{ problem: "é".repeat(2 ** 19 + 1), answer: "1" }]), /:1: .*1 MiB/],
  ["1,001 steps", jsonLines([{ problem: "Count.", steps: Array(1001).fill("Next.") }]), /:1: .*1,000/],
  ["a line that never ends", `{"problem": "${"x".repeat(2 ** 24 + 2 ** 20)}`, /:1: .*1 MiB/],
])("%s is refused with the limit", async (_, text, message) => {
  await expect(read("big.jsonl", text)).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringMatching(message),
  });
});

test("a file that unpacks to more than 256 MiB and cannot be streamed is refused", async () => {
  const spaces = gzipSync(Buffer.alloc(2 ** 20, " "));
  const packed = Buffer.concat([gzipSync(`[${good},`), ...Array(257).fill(spaces)]);
  await expect(read("big.json.gz", packed)).rejects.toThrow(/256 MiB/);
});
