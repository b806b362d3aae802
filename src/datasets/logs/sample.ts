/** What every tool's log comes down to, and how its samples become records. */
import { sha256 } from "../../protocol/canonical.js";
import { LIMITS } from "../../protocol/limits.js";
import { inBatches } from "../containers/container.js";
import type { DataFile } from "../data-file.js";
import { quoted } from "../errors.js";
import { cleanText } from "../shapes/cells.js";
import type { RecordedAnswer, SourceRecord } from "../types.js";
import { type Reply, readReply } from "./reply.js";

export interface Question {
  problem: string;
  choices?: string[];
}

/** One call of one model on one question. */
export interface Sample extends Question {
  id: string;
  task?: string;
  /** Each is a right answer. None where the log scores in some other way. */
  targets: string[];
  line: number | null;
  model: string;
  auditor?: string;
  /** Whatever tells this run and epoch from every other. */
  run: string;
  /** Absent when the call failed. */
  reply?: Reply;
}

/** A model on disk or on a server is named without its folders, address or login, since a study is published. */
export function modelName(logged: string): string {
  const name = logged.replace(/\p{Cc}/gu, " ").trim();
  const address = /\b(?:https?|wss?):\/\/\S+/i.exec(name)?.[0];
  if (address) return URL.canParse(address) ? new URL(address).hostname : "http";
  const isPath = /(^|[/:\s])(\/|~|\.\.?\/|[A-Za-z]:[\\/])|\\/.test(name);
  const parts = name.split(/[\\/]/).filter(Boolean);
  // Every training run has a `checkpoint-500`, and only the folder above tells them apart.
  const kept = /^(checkpoint|step|global_step|epoch|final|best|hf|model|merged|output)(?![a-z])/i.test(
    parts.at(-1) ?? "",
  )
    ? 2
    : 1;
  return (isPath ? parts.slice(-kept).join("/") : name).slice(0, 200) || "model";
}

const RUN_DIGITS = 16;

/** A UTF-16 unit takes at most 3 bytes. The end of a reply is kept, since the answer is there. */
const LONGEST_REPLY = Math.floor(LIMITS.replyBytes / 3);

function answerIn(sample: Sample, reply: Reply): RecordedAnswer {
  const text = cleanText(reply.text.slice(-LONGEST_REPLY));
  return {
    auditor: sample.auditor ?? sample.model,
    model: sample.model,
    run: sha256(sample.run).slice(0, RUN_DIGITS),
    reply: text,
    reading: readReply({ ...reply, text }, sample),
    scoredCorrect: reply.scoredCorrect,
  };
}

const tidy = (text: string): string => cleanText(text).trim();

function recordOf({ id, task, problem, choices, targets, line }: Sample, row: number): Required<SourceRecord> {
  const answer = targets.length === 1 ? targets[0] : targets;
  const record = { id: tidy(id), problem, ...(choices && { choices }), answer, ...(task && { group: tidy(task) }) };
  return { record, row, line, recorded: [] };
}

/** The samples of one question make one record. An epoch that shuffled the choices anew makes another. */
export async function* recordsOf(file: DataFile, samples: AsyncIterable<Sample>): AsyncGenerator<SourceRecord[]> {
  const records = new Map<string, Required<SourceRecord>>();
  let count = 0;
  for await (const logged of samples) {
    count += 1;
    const [problem, choices] = [tidy(logged.problem), logged.choices?.map(tidy)];
    const sample = { ...logged, problem, choices, targets: logged.targets.map(tidy).filter(Boolean) };
    if (!problem || sample.targets.length === 0) {
      file.notices.add(`Passed over samples with no ${problem ? "target" : "question"}`, quoted(sample.id));
      continue;
    }
    const identity = JSON.stringify([sample.task, sample.id, problem, choices, sample.targets]);
    const record = records.get(identity) ?? recordOf(sample, records.size + 1);
    records.set(identity, record);
    if (sample.reply) record.recorded.push(answerIn(sample, sample.reply));
    else file.notices.add("Found no reply, only a failed call, in some samples", quoted(sample.id));
  }
  if (count === 0) {
    const nextStep = "Run the evaluation again, with its samples logged.";
    throw file.error("NO_RECORDS", null, "this log has no samples.", nextStep);
  }
  yield* inBatches(records.values());
}
