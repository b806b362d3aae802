/** The checker's speed: against Compute Engine on the same claims, on harder text, and on longer steps. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ComputeEngine } from "@cortex-js/compute-engine";
import { checkItem } from "../src/checker/index.js";
import { algebraProblem, claim, gsm8k, processBench, type Solution, wordProblem } from "./checker-samples.js";
import { inScratch, type Measurement, median, timeCommand } from "./measure.js";

const STEPS_PER_ITEM = 10;
const ITEMS = 50_000;
const ENGINE_CLAIMS = 5_000;

function times<Result>(count: number, make: (index: number) => Result): Result[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The median of three runs, so that a cold first run does not count. */
async function seconds(work: () => void): Promise<number> {
  const run = await median(3, async () => {
    const start = performance.now();
    work();
    return { seconds: (performance.now() - start) / 1000 };
  });
  return run.seconds;
}

async function againstComputeEngine(): Promise<Measurement> {
  const engine = new ComputeEngine();
  const sample = times(ENGINE_CLAIMS, claim);
  const theirs = ENGINE_CLAIMS / (await seconds(() => sample.map(({ latex }) => engine.parse(latex).evaluate())));
  const items = times(ITEMS, (item) => ({
    problem: `Check sum ${item}.`,
    steps: times(STEPS_PER_ITEM, (step) => `$${claim(item * STEPS_PER_ITEM + step).latex}$`),
  }));
  const run = await inScratch(async (folder) => {
    writeFileSync(join(folder, "claims.jsonl"), items.map((item) => JSON.stringify(item)).join("\n"));
    return timeCommand(["check", "claims.jsonl", "--json"], { cwd: folder, codes: [1] });
  });
  const checked = run.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as { claimsChecked: number; findings: unknown[] });
  const claims = checked.reduce((sum, item) => sum + item.claimsChecked, 0);
  const found = checked.reduce((sum, item) => sum + item.findings.length, 0);
  const planted = times(claims, claim).filter(({ holds }) => !holds).length;
  if (claims !== ITEMS * STEPS_PER_ITEM || found !== planted)
    throw new Error(`check found ${found} of ${planted} false claims.`);
  const [ours, perCore] = [claims / run.seconds, claims / run.cpuSeconds].map(Math.round) as [number, number];
  return {
    name: "check against Compute Engine, claims a second",
    value: ours / theirs,
    unit: "×",
    target: { atLeast: 20 },
    detail: `${ours} (${perCore} a CPU second, start-up included) against ${Math.round(theirs)}`,
  };
}

async function secondsPerMegabyte(solutions: Solution[]): Promise<number> {
  const bytes = solutions.reduce((sum, { problem, steps }) => sum + Buffer.byteLength(problem + steps.join("")), 0);
  return (await seconds(() => solutions.map(checkItem))) / (bytes / 1e6);
}

async function onCompetitionText(data: string | undefined): Promise<Measurement> {
  const easy = await secondsPerMegabyte(data ? gsm8k(data) : times(2_000, wordProblem));
  const hard = await secondsPerMegabyte(data ? processBench(data, "olympiadbench") : times(1_000, algebraProblem));
  return {
    name: `checker: ${data ? "OlympiadBench against GSM8K" : "algebra against word problems"}, time a byte`,
    value: hard / easy,
    unit: "×",
    target: { atMost: 10 },
    detail: `${hard.toFixed(2)} s against ${easy.toFixed(2)} s a MB`,
  };
}

async function onLongerStep(): Promise<Measurement> {
  const step = (problems: number): Solution => ({
    problem: "Check the working.",
    steps: [
      times(problems, (index) => [...algebraProblem(index).steps, ...wordProblem(index).steps].join(" ")).join(" "),
    ],
  });
  const [short, long] = [await secondsPerMegabyte([step(100)]), await secondsPerMegabyte([step(1_600)])];
  return {
    name: "checker: a step 16 times as long, time a byte",
    value: long / short,
    unit: "×",
    target: { atMost: 2 },
    detail: `${long.toFixed(2)} s against ${short.toFixed(2)} s a MB`,
  };
}

export default async function (): Promise<Measurement[]> {
  return [await againstComputeEngine(), await onCompetitionText(process.env.CORRIGENDA_DATA), await onLongerStep()];
}
