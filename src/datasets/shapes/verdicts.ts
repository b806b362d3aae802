/** The words and flags in which files say whether a solution is right. */
import type { Verdict } from "../../protocol/task.js";

export type VerdictWords = Record<Verdict, string>;

const WORDS: VerdictWords[] = [
  { VALID: "valid", FAULTY: "faulty" },
  { VALID: "valid", FAULTY: "invalid" },
  { VALID: "correct", FAULTY: "wrong" },
  { VALID: "correct", FAULTY: "incorrect" },
  { VALID: "right", FAULTY: "wrong" },
];

const FLAGS = [
  ["true", "false"],
  ["yes", "no"],
  ["1", "0"],
  ["1.0", "0.0"],
] as const;

/** In `has_error` a flag that is set means FAULTY; in `is_correct`, `no_error` and `error_free` it means VALID. */
const NAMES_A_FAULT = /^(?!no|without).*(error|mistake|fault|wrong|incorrect|invalid|flaw)(?!.*(free|less))/i;

/** The pair of words that `value` is one of, in the column of that name. */
export function verdictWordsOf(value: unknown, column = ""): VerdictWords | undefined {
  const word = String(value).trim().toLowerCase();
  const [set, unset] = FLAGS.find((flags) => flags.some((flag) => flag === word)) ?? [];
  if (set && unset) return NAMES_A_FAULT.test(column) ? { VALID: unset, FAULTY: set } : { VALID: set, FAULTY: unset };
  return WORDS.find(({ VALID, FAULTY }) => word === VALID || word === FAULTY);
}

export const canBeVerdict = (value: unknown): boolean => verdictWordsOf(value) !== undefined;

/** A 0 or a 1 could also be the number of a step. */
export const isVerdict = (value: unknown): boolean => canBeVerdict(value) && !/\d/.test(String(value));
