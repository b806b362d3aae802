/** The generator through the built command: variety, scaling, surface cues, and the checker as a test of its keys. */
import { checkItem } from "../src/checker/index.js";
import type { TaskRecord } from "../src/protocol/task.js";
import { type Measurement, timeCommand } from "./measure.js";
import { surfaceAuc, textOf } from "./surface-cues.js";

interface Run {
  records: TaskRecord[];
  cpuSeconds: number;
}

async function generate(seed: string, items: number, format = "short"): Promise<Run> {
  const { stdout, cpuSeconds } = await timeCommand([
    "generate",
    "--seed",
    seed,
    "--items",
    `${items}`,
    "--format",
    format,
  ]);
  return {
    records: stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line) as TaskRecord),
    cpuSeconds,
  };
}

function againstTheChecker(format: string, records: TaskRecord[]): Measurement[] {
  let refutedValid = 0;
  let faulty = 0;
  let beyondCalculation = 0;
  let unseen = 0;
  for (const { problem, steps = [], defects = [] } of records) {
    const refuted = checkItem({ problem, steps }).certificates.map(({ step }) => step);
    refutedValid += refuted.filter((step) => !defects.some((defect) => defect.step === step)).length;
    if (defects.length > 0) faulty++;
    if (defects.some(({ step, note }) => !note?.startsWith("False statement") && !refuted.includes(step)))
      beyondCalculation++;
    if (defects.length > 0 && refuted.length === 0) unseen++;
  }
  return [
    {
      name: `${format}: steps keyed valid that the checker refutes`,
      value: refutedValid,
      unit: "steps",
      target: { atMost: 0 },
      detail: `in ${records.length} items`,
    },
    {
      name: `${format}: faulty items with a defect beyond calculation`,
      value: (100 * beyondCalculation) / faulty,
      unit: "%",
      target: { atLeast: 33.4 },
      detail: `the checker is silent on ${unseen} of ${faulty}`,
    },
  ];
}

function spread(chains: TaskRecord[]): Measurement {
  const firsts = chains.flatMap(({ defects }) => defects?.[0]?.step ?? []);
  const shares = [0, 1, 2, 3].map(
    (quarter) => (100 * firsts.filter((step) => Math.floor((step - 1) / 5) === quarter).length) / firsts.length,
  );
  const detail = `by quarter: ${shares.map((share) => share.toFixed(0)).join(", ")}`;
  return {
    name: "chain: first faults in the emptiest quarter",
    value: Math.min(...shares),
    unit: "%",
    target: { atLeast: 15 },
    detail,
  };
}

export default async function measure(): Promise<Measurement[]> {
  const small = await generate("small", 10_000);
  const large = await generate("large", 100_000);
  const chains = await generate("small", 5_000, "chain");
  const otherChains = await generate("large", 5_000, "chain");
  const auc = (format: string, training: TaskRecord[], test: TaskRecord[]): Measurement => ({
    name: `${format}: AUC of a word-and-length classifier`,
    value: surfaceAuc(training.slice(0, 5_000), test.slice(0, 5_000)),
    unit: "",
    target: { atMost: 0.58 },
  });
  return [
    {
      name: "distinct among 10,000 items",
      value: new Set(small.records.map(textOf)).size / 100,
      unit: "%",
      target: { atLeast: 99 },
    },
    {
      name: "CPU time of 100,000 items over that of 10,000",
      value: large.cpuSeconds / small.cpuSeconds,
      unit: "×",
      target: { atMost: 11 },
      detail: `${large.cpuSeconds.toFixed(1)} s and ${small.cpuSeconds.toFixed(1)} s`,
    },
    auc("short", small.records, large.records),
    auc("chain", chains.records, otherChains.records),
    spread(chains.records),
    ...againstTheChecker("short", large.records),
    ...againstTheChecker("chain", [...chains.records, ...otherChains.records]),
  ];
}
