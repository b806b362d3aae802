/** An argument as the evaluator sees it: nothing here says where a defect was planted. */
import type { Statement } from "./statement.js";

/** Something that a step can cite. A `setting` fact is part of the problem's wording, and is used without a label. */
export interface Fact {
  statement: Statement;
  source: "hypothesis" | "setting" | "step";
  /** Of the hypothesis or step, from 1. */
  number: number;
}

export interface Step {
  claim: Statement;
  from: Fact[];
  /** How the claim is reached, as a participle phrase. `$1` stands for the first fact cited. */
  by?: string;
  /** The claim is a whole sentence that makes an assumption, which a later step discharges. */
  assumption?: true;
}

/** The values that a letter ranges over in a step that names these numbers. */
export type Values = (letter: string, numerals: number[]) => readonly number[];

export interface Problem {
  /** Comes before the hypotheses. */
  setting: string;
  question: string;
}

export interface Argument extends Problem {
  hypotheses: Fact[];
  steps: Step[];
}
