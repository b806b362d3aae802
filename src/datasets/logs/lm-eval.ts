/** The `samples_TASK_DATE.jsonl` files of lm-evaluation-harness: a line for each document and filter. */
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { sha256 } from "../../protocol/canonical.js";
import { containerOf } from "../containers/index.js";
import type { DataFile } from "../data-file.js";
import { lineSchema, readLine } from "./lm-eval-line.js";
import { parsePart } from "./parse.js";
import { modelName, type Sample } from "./sample.js";

/** The samples do not name their model. The results beside them do, and so does the folder that the tool makes. */
async function modelOf({ found: { content, name } }: DataFile, date: string | undefined): Promise<string> {
  if (!("path" in content)) return modelName(name);
  const folder = dirname(resolve(content.path));
  const results = await readFile(join(folder, `results_${date}.json`), "utf8").catch(() => "");
  const named = /"model_name":\s*("(?:[^"\\]|\\.)+")/.exec(results)?.[1];
  if (named) return modelName(JSON.parse(named));
  if (!date) return modelName(name.replace(/\.jsonl?(\.gz)?$/, ""));
  // Any other folder may hold several models' samples, which only their dates tell apart.
  const folderName = basename(folder);
  return modelName(folderName.includes("__") ? folderName.replaceAll("__", "/") : `${folderName} ${date}`);
}

export async function* readLmEval(file: DataFile): AsyncGenerator<Sample> {
  const [, task, date] = /samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl/.exec(basename(file.found.name)) ?? [];
  const model = await modelOf(file, date);
  const run = `${model} ${task} ${date ?? sha256(file.head)}`;
  const seen = new Set<unknown>();
  let hasAnswers = false;
  const container = await containerOf(file);
  for await (const rows of container.rows(file, (names) => names.includes("doc_id"))) {
    for (const row of rows) {
      // Further lines for a document hold the same reply under other filters.
      if (seen.has(row.fields.doc_id)) continue;
      const line = parsePart(file, lineSchema, row.fields, row);
      seen.add(line.doc_id);
      const read = readLine(line);
      hasAnswers ||= read !== undefined;
      if (read) yield { ...read, id: String(line.doc_id), task, line: row.line, model, run };
      else file.notices.add("Passed over samples that score only the likelihood of a text", row);
    }
  }
  if (hasAnswers) return;
  const cause = "its task scores the likelihood of texts, so it holds no answers to questions.";
  throw file.error("NO_RECORDS", null, cause, "Give the samples of a generate_until or multiple_choice task.");
}
