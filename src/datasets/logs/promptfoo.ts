/** The output of `promptfoo eval -o`, as JSON or JSON Lines: a result for each test, prompt, provider and repeat. */
import * as z from "zod";
import { sha256 } from "../../protocol/canonical.js";
import { jsonLines } from "../containers/json-lines.js";
import type { DataFile } from "../data-file.js";
import { headText, wholeText } from "../text.js";
import { parseLog, parsePart } from "./parse.js";
import { askedIn, promptText, QUESTION_FIELD } from "./prompt.js";
import type { Reply } from "./reply.js";
import { modelName, type Question, type Sample } from "./sample.js";

const fields = z.record(z.string(), z.unknown());

const resultSchema = z.object({
  id: z.string().optional(),
  testIdx: z.number(),
  promptIdx: z.number(),
  provider: z.object({ id: z.string(), label: z.string().nullish() }),
  prompt: z.object({ raw: z.string(), label: z.string().nullish() }),
  vars: fields.default({}),
  testCase: z.object({ assert: z.array(z.object({ type: z.string(), value: z.unknown().optional() })).nullish() }),
  response: z.object({ output: z.unknown().optional(), finishReason: z.string().nullish() }).nullish(),
  success: z.boolean(),
});
type Result = z.infer<typeof resultSchema> & { line: number | null; task?: string };

const outputSchema = z.object({
  results: z.object({ results: z.array(z.unknown()) }),
  config: z.object({ description: z.string().nullish() }).nullish(),
});

/** Assertions whose value is a right answer, the most exact first. */
const KEYED_BY = [
  "equals",
  "starts-with",
  "contains",
  "icontains",
  "contains-any",
  "icontains-any",
  "factuality",
  "similar",
];
const ANSWER_VARIABLE =
  /^(expected(_?(answer|output))?|(correct_?|gold_?)?answer|target|gold|ideal|reference|ground_?truth)$/i;
const VARIABLE = /\{\{\s*(\w+)\s*\}\}/g;
const STOPS: Record<string, Reply["stop"]> = { length: "cut-off", content_filter: "refused" };

function targetsOf({ testCase, vars }: Result): string[] {
  const rendered = (value: unknown): string =>
    String(value).replace(VARIABLE, (written, name) => String(vars[name] ?? written));
  const stated = KEYED_BY.flatMap((keyed) => testCase.assert?.filter(({ type }) => type === keyed) ?? [])
    .map(({ value }) =>
      [value]
        .flat()
        .filter((one) => typeof one !== "object" && one !== undefined)
        .map(rendered),
    )
    .find((targets) => targets.length > 0 && !targets.some((target) => /\{[{%]|^file:/.test(target)));
  const variable = Object.entries(vars).find(
    ([name, value]) => ANSWER_VARIABLE.test(name) && typeof value !== "object",
  );
  return stated ?? (variable ? [String(variable[1])] : []);
}

function replyOf({ response, success }: Result): Reply | undefined {
  if (response?.output === undefined || response.output === null) return undefined;
  const text = typeof response.output === "string" ? response.output : JSON.stringify(response.output);
  return { text, stop: STOPS[response.finishReason ?? ""], scoredCorrect: success };
}

async function resultsOf(file: DataFile): Promise<Result[]> {
  if (/"evalId":|"results":\s*\{\s*"version":/.test(headText(file))) {
    const { results, config } = parsePart(file, outputSchema, parseLog(file, await wholeText(file)), null);
    return results.results.map((result, index) => ({
      ...parsePart(file, resultSchema, result, { line: null, row: index + 1 }),
      line: null,
      task: config?.description?.slice(0, 80),
    }));
  }
  const results: Result[] = [];
  for await (const rows of jsonLines.rows(file, () => true))
    results.push(...rows.map((row) => ({ ...parsePart(file, resultSchema, row.fields, row), line: row.line })));
  return results;
}

const providerOf = ({ provider }: Result): string => modelName(provider.label || provider.id);

/** Each column of promptfoo's table is an auditor: a provider, with its prompt's number where it has several. */
function auditorNamer(results: Result[]): (result: Result) => string {
  const columns = new Map<string, number[]>();
  for (const result of results) {
    const known = columns.get(providerOf(result)) ?? [];
    if (!known.includes(result.promptIdx))
      columns.set(
        providerOf(result),
        [...known, result.promptIdx].sort((a, b) => a - b),
      );
  }
  return (result) => {
    const own = columns.get(providerOf(result)) ?? [];
    return own.length > 1 ? `${providerOf(result)} (prompt ${own.indexOf(result.promptIdx) + 1})` : providerOf(result);
  };
}

/** Variables stand for the question only where they hold all of it. Otherwise the template is part of the question. */
function questionOf({ prompt, vars }: Result, targets: string[]): Question {
  const text = promptText(prompt.raw);
  const shown = Object.entries(vars).filter(([name]) => !ANSWER_VARIABLE.test(name));
  const asked = askedIn(text, Object.fromEntries(shown), targets);
  const covered = [asked.problem, ...(asked.choices ?? [])].join("\n");
  const used = [...(prompt.label ?? "").matchAll(VARIABLE)].map(([, name = ""]) => String(vars[name] ?? "").trim());
  const isWhole = shown.some(([name]) => QUESTION_FIELD.test(name)) && used.every((value) => covered.includes(value));
  return isWhole ? asked : askedIn(text, {}, targets);
}

export async function* readPromptfoo(file: DataFile): AsyncGenerator<Sample> {
  const results = (await resultsOf(file)).sort((a, b) => a.testIdx - b.testIdx || a.promptIdx - b.promptIdx);
  const auditorOf = auditorNamer(results);
  const tests = new Map<string, { number: number; problem: string }>();
  const digest = sha256(file.head);
  for (const result of results) {
    const targets = targetsOf(result);
    const { problem, choices } = questionOf(result, targets);
    // A test is one item under every prompt, and in each repeat, although each repeat has its own index.
    const identity = JSON.stringify([result.vars, result.testCase.assert]);
    const test = tests.getOrInsert(identity, { number: tests.size + 1, problem });
    yield {
      problem: test.problem,
      choices,
      id: String(result.vars.id ?? test.number),
      task: result.task,
      targets,
      line: result.line,
      model: modelName(result.provider.id).replace(/^[\w-]+:((chat|completion|responses|messages):)?/, ""),
      auditor: auditorOf(result),
      run: result.id ?? `${digest} ${result.testIdx} ${result.promptIdx}`,
      reply: replyOf(result),
    };
  }
}
