import * as z from "zod";
import { choiceLetter } from "../../protocol/wording.js";
import { finalAnswerOf } from "../shapes/steps.js";
import { type Fields, isFields, structured } from "../values.js";
import { askedIn, promptText, questionIn } from "./prompt.js";
import type { Reply } from "./reply.js";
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

/** The model's choice is its likeliest request, as for the `acc` metric. */
function likeliest(line: Line, count: number): { picked: number; reply: Reply } {
  const logProbabilities = line.filtered_resps
    .slice(0, count)
    .map((response) => Number(String([response].flat()[0]).replace("inf", "Infinity")));
  const picked = logProbabilities.indexOf(Math.max(...logProbabilities));
  const text = logProbabilities.map((value, index) => `log P(${choiceLetter(index)}) = ${value}`).join(", ");
  return {
    picked,
    reply: { text, extracted: picked < 0 ? undefined : choiceLetter(picked), scoredCorrect: scoreOf(line) },
  };
}

/** Where the continuations are letters, the choices that they stand for are in the prompt. */
function rankedQuestion({ doc }: Line, prompt: string, endings: string[]): Question {
  const { problem, rest } = questionIn(prompt, doc, endings);
  if (endings.some((ending, index) => ending.replace(/[().]/g, "") !== choiceLetter(index)))
    return { problem, choices: endings };
  const inField = Object.values(doc)
    .filter((value) => Array.isArray(value))
    .map((list) => list.map((choice) => String(choice).trim()))
    .find(
      (list) =>
        list.length === endings.length && list.every((choice, index) => rest.includes(`${endings[index]}. ${choice}`)),
    );
  if (inField) return { problem, choices: inField };
  const listed = askedIn(prompt, doc, ["A"]);
  return listed.choices?.length === endings.length ? listed : { problem: problem + rest, choices: endings };
}

function ranked(line: Line, prompt: string, endings: string[]): Read {
  const { picked, reply } = likeliest(line, endings.length);
  const targets = targetsOf(line, /^\[\s*['"\d]/).map((target) => {
    const index = keyedIndex(target, endings, picked, line);
    return index < 0 ? `target ${target}` : choiceLetter(index);
  });
  return { ...rankedQuestion(line, prompt, endings), targets, reply };
}

/** As in WinoGrande, two contexts differ in their last words. The log leaves out the key, and the score tells it. */
function blanked(line: Line, [first = "", second = ""]: string[], ending: string): Read | undefined {
  const { picked, reply } = likeliest(line, 2);
  if (reply.scoredCorrect === null || picked < 0) return undefined;
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  const blank = Math.max(first.lastIndexOf(" ", shared - 1), first.lastIndexOf("\n", shared - 1)) + 1;
  const problem = `${first.slice(first.lastIndexOf("\n", blank) + 1, blank)}_ ${ending}`;
  const targets = [choiceLetter(reply.scoredCorrect ? picked : 1 - picked)];
  return { problem, choices: [first.slice(blank), second.slice(blank)], targets, reply };
}

/** The members of a list, or of an object whose names end in their numbers, as `gen_args_10` does. */
function inOrder(members: unknown[] | Fields): unknown[] {
  const numberIn = (name: string): number => Number(name.slice(name.lastIndexOf("_") + 1));
  return Object.entries(members)
    .sort(([a], [b]) => numberIn(a) - numberIn(b))
    .map(([, member]) => member);
}

/** Undefined where only a text's likelihood is scored, which is no answer to a question. */
export function readLine(line: Line): Read | undefined {
  const all = inOrder(line.arguments).map((request) => inOrder(request as Fields));
  // The requests with an empty context serve only the metric `acc_mutual_info`.
  const requests = all.filter(([context], index) => context !== "" || index === 0);
  const contexts = requests.map(([context]) => promptText(context));
  const [prompt = ""] = contexts;
  if (isFields(requests[0]?.[1])) return generated(line, prompt);
  const endings = requests.map(([, ending]) => String(ending).trim());
  if (contexts.every((context) => context === prompt))
    return endings.length > 1 ? ranked(line, prompt, endings) : undefined;
  return endings.length === 2 && endings[0] === endings[1] ? blanked(line, contexts, endings[0] ?? "") : undefined;
}
