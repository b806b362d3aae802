/** What the checker finds in public data sets. It measures nothing unless CORRIGENDA_DATA names their folder. */
import { createHash } from "node:crypto";
import { checkItem } from "../src/checker/index.js";
import { gsm8k, math500, processBench, readRecords, type Solution } from "./checker-samples.js";
import type { Measurement } from "./measure.js";

const SUBSETS = ["gsm8k", "math", "olympiadbench", "omnimath"];

/** From 0 as the data sets count, and -1 for silence. */
function firstFault(solution: Solution): number {
  return (checkItem(solution).certificates[0]?.step ?? 0) - 1;
}

interface Result {
  label: number;
  named: number;
  heldBack: boolean;
}

/** A third of the problems, whose misses are not read when rules are written. */
function isHeldBack({ problem }: Solution): boolean {
  return createHash("sha256").update(problem).digest().readUInt8(0) % 3 === 0;
}

function f1(results: Result[]): number {
  const accuracy = (some: Result[]): number => some.filter(({ label, named }) => label === named).length / some.length;
  const onFaulty = accuracy(results.filter(({ label }) => label >= 0));
  const onClean = accuracy(results.filter(({ label }) => label < 0));
  return (200 * onFaulty * onClean) / (onFaulty + onClean);
}

function onProcessBench(data: string): Measurement[] {
  const subsets = SUBSETS.map((subset) =>
    processBench(data, subset).map(
      (item): Result => ({ label: item.label, named: firstFault(item), heldBack: isHeldBack(item) }),
    ),
  );
  const meanF1 = (part: string, counts: (result: Result) => boolean): Measurement => {
    const scores = subsets.map((results) => f1(results.filter(counts)));
    return {
      name: `checker: ProcessBench${part}, mean F1`,
      value: scores.reduce((sum, score) => sum + score) / scores.length,
      unit: "points",
      detail: scores.map((score, at) => `${SUBSETS[at]} ${score.toFixed(1)}`).join(", "),
    };
  };
  const clean = subsets.flat().filter(({ label }) => label < 0);
  const flagged = clean.filter(({ named }) => named >= 0).length;
  return [
    { ...meanF1("", () => true), target: { atLeast: 24 } },
    meanF1("'s tuning part", ({ heldBack }) => !heldBack),
    meanF1("'s held-back part", ({ heldBack }) => heldBack),
    {
      name: "checker: ProcessBench, clean items flagged",
      value: (100 * flagged) / clean.length,
      unit: "%",
      target: { atMost: 2 },
      detail: `${flagged} of ${clean.length}`,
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
