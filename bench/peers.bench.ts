/**
 * Corrigenda beside promptfoo and Inspect. Our time includes sealing, durable writes, reveal and the report.
 *
 *   BENCH_PEERS_DIR     where the peers are, or will be installed (default: ~/.cache/corrigenda-peers)
 *   BENCH_PEERS_ITEMS   a smaller size, for a trial; the targets are for 10,000
 */
import { join } from "node:path";
import { type Measurement, timeProgram } from "./measure.js";
import { installPeers } from "./peers/install.js";
import type { Usage } from "./peers/run-job.js";
import type { Job, Tool } from "./peers/tools.js";

const FULL_SIZE = 10_000;
const RUN_JOB = join(import.meta.dirname, "peers/run-job.ts");

/** promptfoo posts to its own host even with telemetry off, so every tool runs where there is only loopback. */
const ISOLATED = ["--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

type Results = Record<Tool, Usage>;

async function runJob(job: Job): Promise<Results> {
  const args = [...ISOLATED, process.execPath, "--import", "tsx", RUN_JOB, JSON.stringify(job)];
  return JSON.parse((await timeProgram("unshare", args)).stdout) as Results;
}

function against(results: Results, figure: keyof Usage, unit: string): Pick<Measurement, "value" | "unit" | "detail"> {
  const { Corrigenda, promptfoo, Inspect } = results;
  const figures = Object.entries(results).map(
    ([tool, usage]) => `${tool} ${usage[figure].toFixed(unit === "s" ? 2 : 0)} ${unit}`,
  );
  return {
    value: Math.min(promptfoo[figure], Inspect[figure]) / Corrigenda[figure],
    unit: "×",
    detail: figures.join(", "),
  };
}

export default async function measure(): Promise<Measurement[]> {
  const refusal = await timeProgram("unshare", [...ISOLATED, "true"]).then(
    () => undefined,
    (error: Error) => error.message,
  );
  if (refusal) {
    console.error(`  Not run: it needs Linux, with unshare and ip, to keep the peers off the network.\n  ${refusal}`);
    return [];
  }
  await installPeers();
  const items = Number(process.env.BENCH_PEERS_ITEMS ?? FULL_SIZE);
  const atFullSize = (target: Measurement["target"]): Measurement["target"] =>
    items === FULL_SIZE ? target : undefined;
  const slowJob = { items: Math.ceil(items / 5), concurrency: 64, latencyMs: 200 };
  const one = await runJob({ items: 1, concurrency: 1, latencyMs: 0 });
  const many = await runJob({ items, concurrency: 32, latencyMs: 0 });
  const slow = await runJob(slowJob);
  const ideal = (slowJob.items / slowJob.concurrency) * (slowJob.latencyMs / 1000);
  const [manyName, slowName] = [`${items} items, 32 at once`, `${slowJob.items} items at 200 ms, 64 at once`];
  return [
    { name: "1 item: speed against the faster peer", ...against(one, "seconds", "s") },
    {
      name: `${manyName}: speed against the faster peer`,
      ...against(many, "seconds", "s"),
      target: atFullSize({ atLeast: 6 }),
    },
    { name: `${manyName}: the leaner peer's CPU over ours`, ...against(many, "cpuSeconds", "s") },
    {
      name: `${manyName}: the smaller peer's memory over ours`,
      ...against(many, "peakMiB", "MiB"),
      target: atFullSize({ atLeast: 1 }),
    },
    { name: `${slowName}: speed against the faster peer`, ...against(slow, "seconds", "s") },
    {
      name: `${slowName}: our time over the ideal`,
      value: slow.Corrigenda.seconds / ideal,
      unit: "×",
      target: atFullSize({ atMost: 1.2 }),
      detail: `ideal ${ideal.toFixed(2)} s`,
    },
  ];
}
