/** Four workers against one, on a stand-in model that is slow enough to be the bottleneck. It needs `redis-server`. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { standIn } from "../test/support/stand-in.js";
import { fallible, workedItems } from "../test/support/stand-in-models.js";
import { kill, ownRedis } from "../test/support/stand-in-redis.js";
import { COMMAND, inScratch, type Measurement, timeCommand } from "./measure.js";

const ITEMS = 320;
const LATENCY_MS = 500;
const CALLS_A_WORKER = 4;

/** The whole `audit` command, from its start to its report, with the workers already waiting. */
async function secondsWith(workerCount: number, folder: string): Promise<number> {
  const [redis, server] = await Promise.all([ownRedis(), standIn(fallible, { latencyMs: LATENCY_MS })]);
  const spec = `compatible:slow@${server.origin}/v1`;
  const serve = [COMMAND, "worker", "--queue", redis.url, "--model", spec, "--concurrency", String(CALLS_A_WORKER)];
  const workers = Array.from({ length: workerCount }, () => spawn(process.execPath, serve));
  try {
    await Promise.all(workers.map(({ stderr }) => once(stderr, "data")));
    const audit = ["audit", "task.jsonl", "--study", `by-${workerCount}`, "--auditor", spec, "--queue", redis.url];
    return (await timeCommand(audit, { cwd: folder })).seconds;
  } finally {
    await Promise.all(workers.map(kill));
    await redis.kill();
    server.close();
  }
}

export default function benchQueue(): Promise<Measurement[]> {
  return inScratch(async (folder) => {
    const lines = workedItems(ITEMS).map((item) => JSON.stringify(item));
    writeFileSync(join(folder, "task.jsonl"), lines.join("\n"));
    const [one, four] = [await secondsWith(1, folder), await secondsWith(4, folder)];
    const job = `${ITEMS} items at ${LATENCY_MS} ms, ${CALLS_A_WORKER} at once a worker`;
    const detail = `${one.toFixed(1)} s and ${four.toFixed(1)} s; ${job}`;
    return [{ name: "four workers against one", value: one / four, unit: "×", target: { atLeast: 3.5 }, detail }];
  });
}
