import type { Certificate } from "../../checker/index.js";
import { chosenIndex } from "../../protocol/answer-value.js";
import type { Basis, Replacement } from "../../protocol/ruling.js";
import type { Item, Key } from "../../protocol/task.js";
import { choiceLetter } from "../../protocol/wording.js";

/** The first three change the data set. `upheld`: the ruling left the key as it is. */
export const STATUSES = ["corrected", "retired", "reworded", "upheld", "open"] as const;

/** One dispute about one record, as a maintainer publishes it. */
export interface Erratum {
  file: string | null;
  row: number | null;
  id: string;
  /** The SHA-256 of the item's text, which finds it whatever its file, row or id has become. */
  contentHash: string;
  status: (typeof STATUSES)[number];
  /** Null for a question about the whole item. */
  step: number | null;
  oldKey: string;
  /** With every ruling on the item applied. Null when it is retired, or its steps must be labelled again. */
  newKey: string | null;
  oldChoice: string | null;
  newChoice: string | null;
  ruling: string | null;
  reason: string | null;
  basis: Basis | null;
  by: string[];
  replacements: Replacement[];
  lints: string[];
  certificates: Certificate[];
  round: string;
  dispute: string;
  /** The ruling was made on an earlier release. */
  carried: boolean;
  ledgerSeq: number;
  ledgerHead: string;
}

const ANOTHER_ANSWER = " | ";

/** `B`, `18`, `VALID` or `FAULTY at step 2, 4`. */
export function describeKey(key: Key): string {
  if ("answers" in key) {
    const written = key.answers.map((answer) =>
      chosenIndex(answer) < 0 ? answer.text : choiceLetter(chosenIndex(answer)),
    );
    return written.join(ANOTHER_ANSWER);
  }
  const steps = key.defects.slice(0, key.firstErrorOnly ? 1 : undefined).map(({ step }) => step);
  return steps.length > 0 ? `FAULTY at step ${steps.join(", ")}` : key.verdict;
}

export function keyedChoices(key: Key, { choices }: Item): string | null {
  const keyed = "answers" in key ? key.answers.flatMap((answer) => choices?.[chosenIndex(answer)] ?? []) : [];
  return keyed.length > 0 ? keyed.join(ANOTHER_ANSWER) : null;
}
