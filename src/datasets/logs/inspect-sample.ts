/** What is read of an Inspect log's header and of one of its samples. */
import * as z from "zod";
import { sha256 } from "../../protocol/canonical.js";
import { choiceLetter } from "../../protocol/wording.js";
import { withOwnChoices } from "./prompt.js";
import type { Reply } from "./reply.js";
import { modelName, type Question, type Sample } from "./sample.js";

const id = z.union([z.string(), z.number()]).transform(String);
const content = z.union([z.string(), z.array(z.record(z.string(), z.unknown()))]);

export const headerSchema = z.object({
  status: z.string().default("started"),
  eval: z.object({ task: z.string(), task_id: z.string().nullish(), run_id: z.string().nullish(), model: z.string() }),
  plan: z.object({ steps: z.array(z.object({ params: z.record(z.string(), z.unknown()).nullish() })) }).nullish(),
  samples: z.array(z.unknown()).nullish(),
});

const scoreSchema = z.object({ value: z.unknown().optional(), answer: z.string().nullish() });

export const sampleSchema = z.object({
  id,
  epoch: z.number().default(1),
  input: z.union([z.string(), z.array(z.object({ role: z.string(), content }))]),
  choices: z.array(z.string()).nullish(),
  target: z.union([z.string(), z.array(z.string())]).default(""),
  output: z
    .object({
      completion: z.string().nullish(),
      choices: z.array(z.object({ message: z.object({ content }), stop_reason: z.string().nullish() })).default([]),
    })
    .nullish(),
  scores: z.record(z.string(), scoreSchema).nullish(),
  score: scoreSchema.nullish(),
  attachments: z.record(z.string(), z.string()).nullish(),
});

export type Header = z.infer<typeof headerSchema>;
export type Logged = z.infer<typeof sampleSchema>;

const STOPS: Record<string, Reply["stop"]> = {
  max_tokens: "cut-off",
  model_length: "cut-off",
  content_filter: "refused",
};

/** A picture or a recording stands in the text by its hash, so that two questions about different ones stay two. */
function textOf(parts: z.infer<typeof content>, { attachments }: Logged): string {
  const resolved = (text: string): string =>
    text.startsWith("attachment://") ? (attachments?.[text.slice("attachment://".length)] ?? text) : text;
  if (typeof parts === "string") return resolved(parts);
  return parts
    .filter(({ type }) => type !== "reasoning")
    .map((part) => {
      const value = resolved(String(part[String(part.type)] ?? ""));
      return part.type === "text" ? value : `[${part.type} ${sha256(value).slice(0, 8)}]`;
    })
    .join("\n");
}

/** Worked examples come before the last turn, so the question is what the user says after them. */
function problemOf(logged: Logged): string {
  if (typeof logged.input === "string") return textOf(logged.input, logged);
  const turns = logged.input.filter(({ role }) => role !== "system");
  const last = turns.findLastIndex(({ role }) => role === "user");
  const start = turns.slice(0, last).findLastIndex(({ role }) => role !== "user") + 1;
  return turns
    .slice(start, last + 1)
    .map((turn) => textOf(turn.content, logged))
    .join("\n");
}

function isCorrect(value: unknown): boolean | null {
  if (/^(C|1|true|yes)$/i.test(String(value))) return true;
  return /^(I|N|0|false|no)$/i.test(String(value)) ? false : null;
}

/** The first scorer gives the score that Inspect shows. */
function replyOf(logged: Logged): Reply | undefined {
  const [choice] = logged.output?.choices ?? [];
  const score = Object.values(logged.scores ?? {})[0] ?? logged.score;
  if (!choice && !score) return undefined;
  return {
    text: textOf(logged.output?.completion || (choice?.message.content ?? ""), logged),
    extracted: score?.answer ?? undefined,
    stop: STOPS[choice?.stop_reason ?? ""],
    scoredCorrect: isCorrect(score?.value),
  };
}

/** Where every right choice must be picked, the answer is their letters, and the choices are part of the question. */
function asPickAll({ problem, choices = [] }: Question, letters: string, reply?: Reply): Partial<Sample> {
  const listed = (text = ""): string => [...text.replace(/[, ]/g, "")].sort().join(", ");
  const lines = choices.map((choice, index) => `${choiceLetter(index)}) ${choice}`);
  return {
    problem: [problem, ...lines, "Give the letter of every right choice, in order, with commas between."].join("\n"),
    choices: undefined,
    targets: [listed(letters)],
    reply: reply && { ...reply, extracted: listed(reply.extracted) },
  };
}

export function sampleOf({ eval: run, plan }: Header, logged: Logged): Sample {
  const targets = [logged.target].flat();
  const question = withOwnChoices(
    { problem: problemOf(logged), choices: logged.choices?.length ? logged.choices : undefined },
    targets,
  );
  const reply = replyOf(logged);
  const letters = targets.join("");
  const mayPickAll = plan?.steps.some(({ params }) => params?.multiple_correct === true);
  return {
    ...question,
    id: logged.id,
    task: run.task.split(/[\\/]/).at(-1),
    targets,
    line: null,
    model: modelName(run.model),
    // A retry keeps the task's id, and copies the samples that were done.
    run: `${run.task_id || run.run_id} ${run.model} ${logged.epoch}`,
    reply,
    ...(mayPickAll && logged.choices && /^[A-Z, ]+$/.test(letters) && asPickAll(question, letters, reply)),
  };
}
