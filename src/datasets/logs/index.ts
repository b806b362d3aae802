/** Recognises an eval log. This runs for every input, so the readers are loaded only when one is found. */
import type { DataFile } from "../data-file.js";
import { headText } from "../text.js";
import type { OpenedSource, Source } from "../types.js";
import type { Sample } from "./sample.js";

type Reader = (file: DataFile) => AsyncIterable<Sample>;

const READERS = {
  Inspect: async () => (await import("./inspect.js")).readInspect,
  "lm-evaluation-harness": async () => (await import("./lm-eval.js")).readLmEval,
  promptfoo: async () => (await import("./promptfoo.js")).readPromptfoo,
} satisfies Record<string, () => Promise<Reader>>;

/** Fields near the start of each log. Inside a JSON string a quote is escaped, so text about logs is not taken for one. */
const SIGNS: [tool: keyof typeof READERS, container: string, fields: RegExp[]][] = [
  ["Inspect", "json", [/"eval":\s*\{/, /"task":/, /"model":/, /"(task_id|samples)":/]],
  ["lm-evaluation-harness", "jsonl", [/"doc_id":/, /"doc":\s*\{/, /"target":/, /"arguments":/]],
  ["promptfoo", "json", [/"evalId":|"results":\s*\{\s*"version":/, /"results":\s*\{/]],
  ["promptfoo", "jsonl", [/"promptIdx":/, /"testCase":/]],
];

function recognise(file: DataFile): [keyof typeof READERS, string] | undefined {
  if (file.startsWith("PK")) {
    const firstEntry = file.head.toString("latin1", 30, 60);
    return file.extension === "eval" || /^(_journal\/|header\.json|samples\/)/.test(firstEntry)
      ? ["Inspect", "eval"]
      : undefined;
  }
  const text = headText(file);
  if (!/^\s*(\[\s*)?\{/.test(text)) return undefined;
  const [tool, container] = SIGNS.find(([, , fields]) => fields.every((field) => field.test(text))) ?? [];
  return tool && container ? [tool, container] : undefined;
}

export async function openLog(file: DataFile): Promise<OpenedSource | undefined> {
  const [tool, container] = recognise(file) ?? [];
  if (!tool || !container) return undefined;
  const [read, { recordsOf }] = await Promise.all([READERS[tool](), import("./sample.js")]);
  return {
    container,
    shape: `${tool} log`,
    mapping: {},
    unread: [],
    indexBase: null,
    batches: recordsOf(file, read(file)),
  };
}

export const isLog = ({ shape }: Pick<Source, "shape">): boolean => shape.endsWith(" log");
