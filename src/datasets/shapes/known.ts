/** The shapes of published data sets, each recognised by its fields. The first that fits is taken. */
import { type Fields, isBlank } from "../values.js";
import type { Columns, Role } from "./mapping.js";
import type { Splitting } from "./steps.js";
import { isVerdict } from "./verdicts.js";

export interface Shape {
  name: string;
  /** Columns that must all be there. */
  needs: Partial<Record<Role, string>>;
  /** Columns that must be there too, though nothing is read from them. */
  marks?: string[];
  /** Columns that are read when they are there. */
  extras?: Partial<Record<Role, string>>;
  /** What its numbers count from, when its publisher says so. */
  indexBase?: 0 | 1;
  /** What stands in `firstError` for a clean record, if not null. */
  noError?: string | number;
  /** Where a solution in one text is cut into steps. */
  splitting?: Splitting;
  /** Its steps are lists of rated completions. */
  rated?: true;
  /** For a shape that its column names alone do not prove. */
  fits?(columns: Columns): boolean;
}

export const KNOWN_SHAPES: readonly Shape[] = [
  { name: "PRM800K", needs: { problem: "question.problem", steps: "label.steps" }, rated: true },
  { name: "BIG-Bench Mistake", needs: { problem: "input", steps: "steps", firstError: "mistake_index" }, indexBase: 0 },
  {
    name: "ProcessBench",
    needs: { problem: "problem", steps: "steps", firstError: "label" },
    indexBase: 0,
    noError: -1,
    fits: (columns) => !columns.mostly(columns.findAll("label"), isVerdict),
  },
  { name: "stepwise labels", needs: { problem: "prompt", steps: "completions", defects: "labels" } },
  {
    name: "MR-GSM8K",
    needs: { problem: "question", steps: "model_output_steps", firstError: "model_output_solution_first_error_step" },
    extras: { verdict: "model_output_solution_correctness", note: "model_output_solution_first_error_reason" },
    indexBase: 1,
    noError: "N/A",
  },
  { name: "SVAMP", needs: { problem: "Body+Question", answer: "Answer", formula: "Equation" } },
  {
    name: "AQuA",
    needs: { problem: "question", choices: "options", steps: "rationale", answer: "correct" },
    splitting: "lines",
  },
  { name: "MMLU-Pro", needs: { problem: "question", choices: "options", answer: "answer" }, marks: ["answer_index"] },
  {
    name: "MMLU-Redux",
    needs: { problem: "question", choices: "choices", answer: "answer" },
    marks: ["error_type"],
    indexBase: 0,
  },
  {
    name: "MMLU",
    needs: { problem: "question", choices: "choices", answer: "answer" },
    marks: ["subject"],
    fits: ({ names }) => names.filter((name) => name !== "retired").length === 4,
    indexBase: 0,
  },
  { name: "MMLU", needs: { problem: "1", choices: "2+3+4+5", answer: "6" }, fits: isHeaderlessMmlu },
  { name: "ARC", needs: { problem: "question.stem", choices: "question.choices", answer: "answerKey" } },
  {
    name: "ARC",
    needs: { problem: "question", choices: "choices.text", choiceLabels: "choices.label", answer: "answerKey" },
  },
  {
    name: "HellaSwag",
    needs: { problem: "ctx", choices: "endings", answer: "label" },
    extras: { id: "ind" },
    indexBase: 0,
  },
];

/** Six columns, of which the first holds sentences and not ids, and the last a letter. */
function isHeaderlessMmlu({ names, sample }: Columns): boolean {
  const isKeyed = (fields: Fields = {}): boolean => /^\s*[A-D]\s*$/i.test(String(fields[6]));
  const typical = sample.filter((fields) => isKeyed(fields) && /\S\s+\S|[?=]/.test(String(fields[1])));
  const filled = names.filter((name) => sample.some((fields) => !isBlank(fields[name])));
  return filled.length === 6 && isKeyed(sample[0]) && typical.length >= sample.length / 2;
}
