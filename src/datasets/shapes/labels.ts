/** The key of a record with steps: a verdict and defects, or the number of the first faulty step. */
import type { Defect, TaskRecord, Verdict } from "../../protocol/task.js";
import { integerOf, isBlank, isFields, structured } from "../values.js";
import { type Cells, truthOf } from "./cells.js";
import { nameOf } from "./mapping.js";
import { verdictWordsOf } from "./verdicts.js";

export type Labels = Pick<TaskRecord, "verdict" | "defects" | "firstErrorOnly">;

const NO_ERROR = /^(none|null|nan|n\/?a|-)$/i;

export function labelsOf(cells: Cells, stepCount: number, base: 0 | 1): Labels {
  const { firstError } = cells.mapping;
  const defects = firstError ? firstErrorOf(cells, base) : defectsOf(cells);
  const role = firstError ? "firstError" : "defects";
  if (defects.some(({ step }) => step < 1 || step > stepCount)) {
    const nextStep = firstError ? "Correct it, or say what the steps count from with --index-base." : "Correct it.";
    throw cells.fault(
      role,
      `names a step that the record does not have: it has ${stepCount}, counted from ${firstError ? base : 1}`,
      nextStep,
    );
  }
  const stated = verdictOf(cells);
  if (stated === "VALID" && defects.length > 0)
    throw cells.fault("verdict", "and the faulty steps contradict each other", "Correct one of them.");
  if (!stated && !firstError && cells.value("defects") === undefined) return {};
  const verdict = stated ?? (defects.length > 0 ? "FAULTY" : "VALID");
  return firstError || truthOf(cells.value("firstErrorOnly"))
    ? { verdict, defects, firstErrorOnly: true }
    : { verdict, defects };
}

/** One flag a step, false where it is faulty. */
export function isFlagList(value: unknown): value is boolean[] {
  return Array.isArray(value) && value.length > 0 && value.every((flag) => typeof flag === "boolean");
}

function verdictOf(cells: Cells): Verdict | undefined {
  const word = cells.text("verdict");
  if (word === undefined) return undefined;
  const words = verdictWordsOf(word, nameOf(cells.mapping.verdict));
  if (words) return word.toLowerCase() === words.VALID ? "VALID" : "FAULTY";
  throw cells.fault("verdict", "is not a verdict", "Write VALID or FAULTY.");
}

function firstErrorOf(cells: Cells, base: 0 | 1): Defect[] {
  const text = cells.text("firstError");
  if (text === undefined || NO_ERROR.test(text)) return [];
  const index = integerOf(text.replace(/^step\s*/i, ""));
  if (index === undefined) throw cells.fault("firstError", "is not the number of a step");
  if (index === -1 || (index === 0 && base === 1)) return [];
  const note = cells.text("note");
  return [{ step: index + 1 - base, ...(note && !NO_ERROR.test(note) && { note }) }];
}

function defectsOf(cells: Cells): Defect[] {
  const value = structured(cells.value("defects")) ?? [];
  if (isFlagList(value)) return value.flatMap((isSound, index) => (isSound ? [] : { step: index + 1 }));
  const list = Array.isArray(value) ? value : typeof value === "string" ? value.split(/[,;]/) : [value];
  const defects = list.map((entry): Defect => {
    const { step, note, repair } = isFields(entry) ? entry : { step: entry, note: null, repair: null };
    const number = integerOf(step);
    if (number === undefined) {
      throw cells.fault(
        "defects",
        "has a defect without a step number",
        'Write defects as [{"step": 2, "note": "…"}].',
      );
    }
    return {
      step: number,
      ...(!isBlank(note) && { note: cells.asText("defects", note) }),
      ...(!isBlank(repair) && { repair: cells.asText("defects", repair) }),
    };
  });
  return defects.sort((a, b) => a.step - b.step);
}
