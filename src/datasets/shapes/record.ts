import { type Mirror, mirrorSchema, type TaskRecord } from "../../protocol/task.js";
import type { Row } from "../containers/container.js";
import type { Notices } from "../notices.js";
import { integerOf, isBlank, isFields, structured } from "../values.js";
import { Cells, truthOf } from "./cells.js";
import { type Choices, choicesOf, letterOf } from "./choices.js";
import { type Convention, pointedChoice } from "./convention.js";
import { answerIsInSolution, answersOf, problemOf, stepsOf } from "./item.js";
import { labelsOf } from "./labels.js";
import { ratedLabels, ratedSteps } from "./prm800k.js";
import type { Recognised } from "./recognise.js";

/** All that it takes to turn a file's rows into records. */
export interface Reading extends Recognised {
  convention: Convention;
  keyless?: boolean;
}

/** Undefined for a row that holds no item, which `notices` then names. */
export function recordOf(row: Row, reading: Reading, notices: Notices): TaskRecord | undefined {
  const cells = new Cells(row.fields, reading.mapping);
  if (reading.mapping.retired && truthOf(cells.value("retired")))
    return void notices.add("Passed over retired records", row);
  const record: TaskRecord = { id: cells.text("id") ?? String(row.row), problem: problemOf(cells) };
  if (reading.rated) {
    const steps = ratedSteps(cells);
    if (steps.length === 0) return void notices.add("Passed over records with no rated step", row);
    return { ...record, steps: steps.map(({ text }) => text), ...ratedLabels(steps) };
  }

  const steps = stepsOf(cells, reading.splitting);
  if (steps) record.steps = steps;
  const choices = choicesOf(cells);
  if (choices) record.choices = choices.texts;
  if (steps) Object.assign(record, labelsOf(cells, steps.length, reading.convention === 0 ? 0 : 1));
  const written = answersOf(cells, choices !== undefined);
  const answers = choices ? written.map((answer) => nativeAnswer(answer, choices, reading.convention)) : written;
  if (answers.length > 0) record.answer = answers.length === 1 ? answers[0] : answers;
  else if ((!steps || choices) && !reading.keyless) {
    const role = reading.mapping.answer && cells.value("verdict") === undefined ? "answer" : "steps";
    throw cells.fault(role, "is empty or missing", "Fill it in, or remove the record.");
  }
  if (answers.length === 0 && answerIsInSolution(cells)) notices.add("Found no final answer in some solutions", row);
  if (choices?.texts.includes("")) notices.add("Kept empty choices", row);
  if (choices?.padded.includes(true)) notices.add(paddingNotice(choices, written, reading.convention), row);

  const [formula, group, mirror] = [cells.text("formula"), cells.text("group"), mirrorOf(cells)];
  if (formula) record.formula = formula;
  if (group) record.group = group;
  if (mirror) record.mirror = mirror;
  return record;
}

/** A letter, or else the answer as written. One that points at no choice is kept, for the lint to report. */
function nativeAnswer(answer: string, choices: Choices, convention: Convention): string {
  const index = pointedChoice(answer, choices, convention);
  if (index === -1 && typeof convention === "number" && integerOf(answer) !== undefined) return `index ${answer}`;
  // Where choices have labels of their own, a letter that is none of them must not be taken for a position.
  if (index === -1)
    return choices.labels?.some((label) => /^[a-z]$/i.test(label)) && /^[a-z]$/i.test(answer)
      ? `label ${answer}`
      : answer;
  const isClearAsText = convention === "text" && !/^\W*[a-z]\W*$/i.test(answer);
  return (isClearAsText ? answer : letterOf(index)) ?? choices.texts[index] ?? answer;
}

function paddingNotice(choices: Choices, answers: string[], convention: Convention): string {
  const keyed = answers.map((answer) => pointedChoice(answer, choices, convention));
  return choices.padded.every((padded, index) => padded === keyed.includes(index))
    ? "Only the keyed choice has leading or trailing space, which gives the key away. Auditors see it trimmed; correct the file"
    : "Trimmed the space around choices";
}

function mirrorOf(cells: Cells): Mirror | undefined {
  const value = structured(cells.value("mirror"));
  if (value === undefined) return undefined;
  const entries = Object.entries(isFields(value) ? value : {}).filter(([, part]) => !isBlank(part));
  const typed = entries.map(([name, part]) => [name, name === "step" ? integerOf(part) : cells.asText("mirror", part)]);
  const { data } = mirrorSchema.safeParse(Object.fromEntries(typed));
  if (data) return data;
  throw cells.fault(
    "mirror",
    "does not name an original",
    'Write it as {"of": "ID", "kind": "twin"}, or with the kind "decoy".',
  );
}
