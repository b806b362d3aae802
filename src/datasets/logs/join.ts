/** Gives a data set's records the answers that logs hold for them. An id alone never joins anything. */
import { CorrigendaError } from "../../protocol/errors.js";
import type { TaskRecord } from "../../protocol/task.js";
import { addTo } from "../../report/collections.js";
import { quoted } from "../errors.js";
import { Notices } from "../notices.js";
import type { Source, SourceRecord } from "../types.js";
import { isLog } from "./index.js";
import { copyFor, hasSameKey, loggedId, questionOf, type SourcedRecord, squeezed, translated } from "./question.js";

const choicesOf = (record: TaskRecord): string => questionOf({ ...record, problem: "" });
const withoutLabel = (line: string): string => squeezed(line).replace(/^(question|problem|q) ?: ?/i, "");
const lastLineOf = (text: string): string => withoutLabel(text.slice(text.trimEnd().lastIndexOf("\n") + 1));

/** Whether a log's input is this question with instructions on lines of their own around it, or a label in front. */
function wraps(logged: TaskRecord, { problem }: TaskRecord): boolean {
  const lines = (text: string): string => `\n${text.split("\n").map(withoutLabel).filter(Boolean).join("\n")}\n`;
  return lines(logged.problem).includes(lines(problem));
}

class Questions {
  readonly #byQuestion = new Map<string, SourceRecord[]>();
  readonly #byLastLine = new Map<string, SourceRecord[]>();
  readonly #ids = new Set<string>();

  constructor(records: SourceRecord[]) {
    for (const sourced of records) {
      if (sourced.record.answer === undefined || sourced.record.verdict) continue;
      addTo(this.#byQuestion, questionOf(sourced.record), sourced);
      addTo(this.#byLastLine, lastLineOf(sourced.record.problem), sourced);
      this.#ids.add(sourced.record.id);
    }
  }

  /** Records with the log's text, whatever their choices. Worked examples come first, so the last question counts. */
  #withText(logged: TaskRecord): SourceRecord[] {
    for (const line of logged.problem.split("\n").reverse()) {
      const found = this.#byLastLine.get(withoutLabel(line))?.filter(({ record }) => wraps(logged, record)) ?? [];
      const longest = found.reduce((most, { record }) => Math.max(most, record.problem.length), 0);
      if (found[0]) return found.filter(({ record }) => record.problem.length === longest);
    }
    return [];
  }

  /** The records that ask this question, or else why there is none. */
  find(logged: TaskRecord): SourceRecord[] | string {
    const exact = this.#byQuestion.get(questionOf(logged));
    if (exact) return exact;
    const withText = this.#withText(logged);
    const same = withText.filter(({ record }) => choicesOf(record) === choicesOf(logged));
    // A question inside a longer input may be only a worked example, so its id or its key must agree too.
    const confirmed = same.filter(({ record }) => record.id === loggedId(logged) || hasSameKey(record, logged));
    if (confirmed[0]) return confirmed;
    if (withText[0] && !same[0]) return "whose choices differ from the data set's";
    return this.#ids.has(loggedId(logged))
      ? "whose text differs from that of the data set's item with their id"
      : "that are not in the data set";
  }
}

export function joinLogs(records: SourceRecord[], logged: SourcedRecord[], onNotice?: (notice: string) => void): void {
  const questions = new Questions(records);
  const taken = new Map<SourceRecord, Set<Source>>();
  const notices = new Notices();
  for (const next of logged) {
    const { record, recorded = [], from } = next;
    if (!isLog(from)) {
      const nextStep = "Give an Inspect log, lm-evaluation-harness samples or promptfoo's JSON output.";
      throw new CorrigendaError("BAD_LOG", `${from.path} is not an eval log.`, nextStep);
    }
    const found = questions.find(record);
    const same = typeof found === "string" ? undefined : copyFor(found, next, taken);
    if (!same) {
      const why = typeof found === "string" ? found : "that repeat a question";
      notices.add(`${from.path}: Did not join samples ${why}`, quoted(record.id));
      continue;
    }
    const isSameKey = hasSameKey(record, same.record);
    if (!isSameKey) notices.add(`${from.path}: The log scored some items against another key`, quoted(same.record.id));
    const answers = recorded.map((answer) =>
      translated(isSameKey ? answer : { ...answer, scoredCorrect: null }, record, same.record),
    );
    same.recorded = [...(same.recorded ?? []), ...answers];
  }
  if (taken.size === 0) {
    const message = ["No question of the log is in the data set.", ...notices.lines].join("\n");
    throw new CorrigendaError(
      "LOG_MISMATCH",
      message,
      "Audit the log by itself, or compare the two: corrigenda preview FILE",
    );
  }
  for (const notice of notices.lines) onNotice?.(notice);
}

/** For `NAME=log:PATH`. Where the log holds several models, the name goes in front of each. */
export function renameAuditors(logged: SourceRecord[], name: string): void {
  const answers = logged.flatMap(({ recorded = [] }) => recorded);
  const isOne = answers.every(({ auditor }) => auditor === answers[0]?.auditor);
  for (const answer of answers) answer.auditor = isOne ? name : `${name}/${answer.auditor}`;
}
