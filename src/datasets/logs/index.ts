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

/** Inside a JSON string a quote is escaped, so text that only speaks of logs matches none of these. */
const SIGNS: [tool: keyof typeof READERS, container: string, signs: RegExp[]][] = [
  ["Inspect", "json", [/^\s*\{\s*"(version|status|eval)"/, /"eval":\s*\{/, /"(run_id|task_id)":/]],
  [
    "lm-evaluation-harness",
    "jsonl",
    [/^\s*\{\s*"doc(_id)?":/, /"doc_id":/, /"doc":/, /"target":/, /"(arguments|filtered_resps)":/],
  ],
  ["promptfoo", "json", [/^\s*\{\s*("evalId":|"results":\s*\{\s*"version":)/]],
  ["promptfoo", "jsonl", [/^\s*\{/, /"promptIdx":/, /"testCase":/]],
];

function recognise(file: DataFile): [keyof typeof READERS, string] | undefined {
  if (file.startsWith("PK")) {
    const firstEntry = file.head.toString("latin1", 30, 60);
    return file.extension === "eval" || /^(_journal\/|header\.json|samples\/)/.test(firstEntry)
      ? ["Inspect", "eval"]
      : undefined;
  }
  if (!file.head.subarray(0, 64).includes("{")) return undefined;
  const text = headText(file);
  const [tool, container] = SIGNS.find(([, , signs]) => signs.every((sign) => sign.test(text))) ?? [];
  return tool && container ? [tool, container] : undefined;
}

export async function openLog(file: DataFile): Promise<OpenedSource | undefined> {
  const [tool, container] = recognise(file) ?? [];
  if (!tool || !container) return undefined;
  const [read, { recordsOf }] = await Promise.all([READERS[tool](), import("./sample.js")]);
  return { container, shape: `${tool} log`, mapping: {}, indexBase: null, batches: recordsOf(file, read(file)) };
}

export const isLog = ({ shape }: Pick<Source, "shape">): boolean => shape.endsWith(" log");
