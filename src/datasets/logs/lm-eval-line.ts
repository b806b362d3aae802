import * as z from "zod";
import { choiceLetter } from "../../protocol/wording.js";
import { finalAnswerOf } from "../shapes/steps.js";
import { isFields, structured } from "../values.js";
import { askedIn, promptText, questionIn } from "./prompt.js";
import type { Question, Sample } from "./sample.js";

export const lineSchema = z.looseObject({
  doc_id: z.union([z.number(), z.string()]),
  doc: z.record(z.string(), z.unknown()),
  target: z.unknown(),
  /** For each request, its context and then its continuation or settings. Older versions write lists. */
  arguments: z.union([z.array(z.array(z.unknown())), z.record(z.string(), z.record(z.string(), z.unknown()))]),
  resps: z.array(z.unknown()),
  filtered_resps: z.array(z.unknown()),
  metrics: z.array(z.string()).default([]),
});
type Line = z.infer<typeof lineSchema>;

type Read = Question & Pick<Sample, "targets" | "reply">;

function scoreOf(line: Line): boolean | null {
  const scores = ["acc", "exact_match", ...line.metrics].map((metric) => line[metric]);
  const score = scores.find((value) => typeof value === "number" || typeof value === "boolean");
  return Number(score) === 1 ? true : Number(score) === 0 ? false : null;
}

/** A target is written as text, even when it was a list. */
function targetsOf({ target }: Line, isList: RegExp): string[] {
  const value = typeof target === "string" && isList.test(target) ? structured(target) : target;
  return [value].flat().map((one) => String(one ?? "").trim());
}

function generated(line: Line, prompt: string): Read {
  const targets = targetsOf(line, /^\[\s*['"]/).map((target) => {
    const span = finalAnswerOf(target);
    return span ? target.slice(span.start, span.end) : target;
  });
  const [text, extracted] = [line.resps, line.filtered_resps].map((list) => String(list.flat(2)[0] ?? ""));
  return {
    ...askedIn(prompt, line.doc, targets),
    targets,
    reply: { text: text ?? "", extracted, scoredCorrect: scoreOf(line) },
  };
}

/** A number is a choice's index, unless it is a choice's text and only that agrees with the document or the score. */
function keyedIndex(target: string, endings: string[], picked: number, line: Line): number {
  const [byText, byIndex] = [
    endings.indexOf(target),
    /^\d+$/.test(target) && Number(target) < endings.length ? Number(target) : -1,
  ];
  if (byText < 0 || byIndex < 0 || byText === byIndex) return Math.max(byText, byIndex);
  const score = scoreOf(line);
  if (score !== null && (picked === byText || picked === byIndex))
    return score === (picked === byText) ? byText : byIndex;
  const values = Object.values(line.doc);
  return values.includes(target) && !values.includes(byIndex) ? byText : byIndex;
}

/** The model's choice is its likeliest continuation, as for the `acc` metric. */
function ranked(line: Line, prompt: string, endings: string[]): Read {
  const logProbabilities = endings.map((_, index) =>
    Number(String([line.filtered_resps[index]].flat()[0]).replace("inf", "Infinity")),
  );
  const picked = logProbabilities.indexOf(Math.max(...logProbabilities));
  const letters = endings.map((_, index) => choiceLetter(index));
  const { problem, rest } = questionIn(prompt, line.doc, endings);
  const areLetters = endings.every((ending, index) => ending.replace(/[().]/g, "") === letters[index]);
  const inField = Object.values(line.doc).find(
    (value) =>
      Array.isArray(value) &&
      value.length === endings.length &&
      value.every((choice) => rest.includes(String(choice).trim())),
  );
  const listed = areLetters ? askedIn(prompt, line.doc, letters) : { problem, choices: endings };
  const question =
    listed.choices?.length === endings.length
      ? listed
      : {
          problem: inField ? problem : problem + rest,
          choices: (inField as unknown[] | undefined)?.map(String) ?? endings,
        };
  const targets = targetsOf(line, /^\[\s*['"\d]/).map(
    (target) => letters[keyedIndex(target, endings, picked, line)] ?? `target ${target}`,
  );
  const text = letters.map((letter, index) => `log P(${letter}) = ${logProbabilities[index]}`).join(", ");
  return { ...question, targets, reply: { text, extracted: letters[picked], scoredCorrect: scoreOf(line) } };
}

/** Undefined for tasks that score a text's likelihood, or vary the context, and so hold no answer to a question. */
export function readLine(line: Line): Read | undefined {
  const all = Object.values(line.arguments).map((request) => Object.values(request) as unknown[]);
  // The requests with an empty context serve only the metric `acc_mutual_info`.
  const requests = all.filter(([context], index) => context !== "" || index === 0);
  const [context, second] = requests[0] ?? [];
  if (isFields(second)) return generated(line, promptText(context));
  if (requests.length < 2 || requests.some(([other]) => promptText(other) !== promptText(context))) return undefined;
  return ranked(
    line,
    promptText(context),
    requests.map(([, ending]) => String(ending).trim()),
  );
}
