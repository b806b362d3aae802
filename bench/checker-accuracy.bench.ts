/** What the checker finds in public data sets. It measures nothing unless CORRIGENDA_DATA names their folder. */
import { checkItem } from "../src/checker/index.js";
import { gsm8k, math500, processBench, readRecords, type Solution } from "./checker-samples.js";
import type { Measurement } from "./measure.js";

const SUBSETS = ["gsm8k", "math", "olympiadbench", "omnimath"];

/** From 0 as the data sets count, and -1 for silence. */
function firstFault(solution: Solution): number {
  return (checkItem(solution).certificates[0]?.step ?? 0) - 1;
}

function scoreSubset(data: string, subset: string): { f1: number; flagged: number; clean: number; detail: string } {
  const items = processBench(data, subset);
  const [clean, faulty] = [items.filter(({ label }) => label < 0), items.filter(({ label }) => label >= 0)];
  const found = faulty.filter((item) => firstFault(item) === item.label).length;
  const flagged = clean.filter((item) => firstFault(item) >= 0).length;
  const [onFaulty, onClean] = [found / faulty.length, 1 - flagged / clean.length];
  const f1 = (200 * onFaulty * onClean) / (onFaulty + onClean);
  return { f1, flagged, clean: clean.length, detail: `${subset} ${f1.toFixed(1)} (${found} of ${faulty.length})` };
}

function onProcessBench(data: string): Measurement[] {
  const scores = SUBSETS.map((subset) => scoreSubset(data, subset));
  const total = (field: "f1" | "flagged" | "clean"): number => scores.reduce((sum, score) => sum + score[field], 0);
  return [
    {
      name: "checker: ProcessBench, mean F1",
      value: total("f1") / SUBSETS.length,
      unit: "points",
      target: { atLeast: 24 },
      detail: scores.map(({ detail }) => detail).join(", "),
    },
    {
      name: "checker: ProcessBench, clean items flagged",
      value: (100 * total("flagged")) / total("clean"),
      unit: "%",
      target: { atMost: 2 },
      detail: `${total("flagged")} of ${total("clean")}`,
    },
  ];
}

function onBigBench(data: string): Measurement {
  const rows = readRecords<{ input: string; steps: string[]; mistake_index: number | null }>(
    data,
    "bigbench-mistake",
    "multistep_arithmetic.jsonl",
  );
  const named = rows.filter(
    ({ input, steps, mistake_index }) => firstFault({ problem: input, steps }) === (mistake_index ?? -1),
  );
  return {
    name: "checker: BIG-Bench Mistake arithmetic, key's step named",
    value: named.length,
    unit: "traces",
    target: { atLeast: 270 },
    detail: `of ${rows.length}`,
  };
}

function onReferences(name: string, solutions: Solution[]): Measurement {
  const rows = solutions.flatMap((solution, at) => (firstFault(solution) >= 0 ? [at + 1] : []));
  return {
    name: `checker: ${name} reference solutions flagged`,
    value: rows.length,
    unit: "rows",
    detail: `rows ${rows.join(", ")} of ${solutions.length}`,
  };
}

export default async function (): Promise<Measurement[]> {
  const data = process.env.CORRIGENDA_DATA;
  if (!data) return [];
  return [
    ...onProcessBench(data),
    onBigBench(data),
    onReferences("GSM8K", gsm8k(data)),
    onReferences("MATH-500", math500(data)),
  ];
}
