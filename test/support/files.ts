import { readFileSync } from "node:fs";
import { readTask } from "../../src/datasets/index.js";

export const fixture = (name: string) => readFileSync(new URL(`../fixtures/files/${name}`, import.meta.url));

const upload = (name: string, content: string | Uint8Array) => ({ name, bytes: Buffer.from(content) });

export async function read(name: string, content: string | Uint8Array, options = {}) {
  const batches = [];
  for await (const batch of readTask([upload(name, content)], options)) batches.push(batch);
  const rows = batches.flatMap(({ records }) => records);
  return { source: batches[0].source, rows, records: rows.map(({ record }) => record) };
}

/** The records of the `quiz` fixtures, which XlsxWriter and PyArrow wrote. */
export const QUIZ = [
  { id: "007", problem: "Wheels on a sled?", choices: ["None", "NA", "1/2", "4"], answer: "A" },
  {
    id: "q2",
    problem: 'Is "café, au lait" a drink?',
    choices: ["no", "it's a drink", "$\\frac{1}{2}$", "1,000"],
    answer: "B",
  },
  { id: "q3", problem: "Add one\nand two.", choices: ["1", "2", "0.50", "3"], answer: "D" },
];

const quizRows = QUIZ.map(({ id, problem, choices, answer }) => ({
  id,
  question: problem,
  choices,
  answer: "ABCD".indexOf(answer),
}));
const columnsOf = (cells) =>
  Object.fromEntries(Object.keys(quizRows[0]).map((name) => [name, cells(quizRows.map((row) => row[name]))]));

export function quizTable(separator = ",") {
  const quote = (cell) =>
    /["\n]/.test(cell) || cell.includes(separator.trim() || separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const rows = [
    ["id", "question", ..."ABCD", "answer"],
    ...QUIZ.map(({ id, problem, choices, answer }) => [id, problem, ...choices, answer]),
  ];
  return rows.map((cells) => `${cells.map(quote).join(separator)}\n`).join("");
}

const QUIZ_YAML = String.raw`# The spring quiz
- id: 007
  question: Wheels on a sled?
  choices: [None, NA, 1/2, 4]
  answer: A # checked
- id: q2
  question: Is "café, au lait" a drink?
  choices:
  - no
  - it's a drink
  - $\frac{1}{2}$
  - 1,000
  answer: B

- id: q3
  choices: ["1", "2", 0.50, "3"]
  answer: D
  question: |
    Add one
    and two.
`;

const PYTHON_LISTS = String.raw`id,question,choices,answer
007,Wheels on a sled?,"['None', 'NA', '1/2', '4']",0
q2,"Is ""café, au lait"" a drink?","['no', ""it's a drink"", '$\\frac{1}{2}$', '1,000']",1
q3,"Add one
and two.","['1', '2', '0.50', '3']",3
`;

/** The same three records in every container and layout. */
export const QUIZ_FILES: [name: string, content: string | Uint8Array][] = [
  ["quiz.jsonl", quizRows.map((row) => `${JSON.stringify(row)}\n`).join("")],
  ["quiz.json", JSON.stringify(quizRows, null, 2)],
  ["concatenated.json", quizRows.map((row) => JSON.stringify(row, null, 2)).join("\n")],
  ["wrapped.json", JSON.stringify({ version: 2, data: { test: quizRows } })],
  ["by-id.json", JSON.stringify(Object.fromEntries(quizRows.map(({ id, ...rest }) => [id, rest])))],
  ["columns.json", JSON.stringify(columnsOf((cells) => cells))],
  ["pandas.json", JSON.stringify(columnsOf((cells) => ({ ...cells })))],
  [
    "split.json",
    JSON.stringify({ columns: Object.keys(quizRows[0]), index: [0, 1, 2], data: quizRows.map(Object.values) }),
  ],
  ["quiz.csv", quizTable()],
  ["lists.csv", PYTHON_LISTS],
  ["quiz.tsv", quizTable("\t")],
  ["quiz.yaml", QUIZ_YAML],
  ["flow.yaml", JSON.stringify(quizRows, null, 1)],
  [
    "documents.yaml",
    quizRows
      .map(
        (row) =>
          `---\n${Object.entries(row)
            .map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`)
            .join("")}`,
      )
      .join(""),
  ],
  ["quiz.xlsx", fixture("quiz.xlsx")],
  ["quiz.parquet", fixture("quiz.parquet")],
];
