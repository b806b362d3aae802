/** What a benchmark file returns, and the tools to measure with. Targets are ratios within one run. */
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Measurement {
  name: string;
  value: number;
  /** As in "×", "s", "MiB" or "claims/s". */
  unit: string;
  target?: { atLeast: number } | { atMost: number };
  /** The figures behind a ratio. */
  detail?: string;
}

export const COMMAND = join(import.meta.dirname, "../dist/cli.js");

export interface Timed {
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
  stdout: string;
}

export interface Launch {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Exit codes that count as success. Default: 0. */
  codes?: number[];
}

/** A scratch folder that lasts as long as `work`. */
export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "corrigenda-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The wall time of any program. */
export function timeProgram(
  program: string,
  args: string[],
  { cwd, env, codes = [0] }: Launch = {},
): Promise<Pick<Timed, "seconds" | "stdout">> {
  const start = performance.now();
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => {
      const seconds = (performance.now() - start) / 1000;
      if (codes.includes(code ?? -1)) resolve({ seconds, stdout: Buffer.concat(stdout).toString() });
      else reject(new Error(`${args.join(" ")} exited with ${code}:\n${Buffer.concat(stderr)}`));
    });
  });
}

const REPORT_USAGE = join(import.meta.dirname, "report-usage.cjs");

/** Time, CPU and peak memory of a Node program. */
export function timeNode(args: string[], launch: Launch = {}): Promise<Timed> {
  return inScratch(async (folder) => {
    const report = join(folder, "usage.json");
    const timed = await timeProgram(process.execPath, ["--require", REPORT_USAGE, ...args], {
      ...launch,
      env: { ...launch.env, BENCH_USAGE: report },
    });
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(report, "utf8")) as NodeJS.ResourceUsage;
    return { ...timed, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 };
  });
}

export const timeCommand = (args: string[], launch?: Launch): Promise<Timed> => timeNode([COMMAND, ...args], launch);

/** The run of median wall time. */
export async function median<Run extends { seconds: number }>(
  runs: number,
  run: (index: number) => Promise<Run>,
): Promise<Run> {
  const timed: Run[] = [];
  for (let index = 0; index < runs; index++) timed.push(await run(index));
  return timed.sort((a, b) => a.seconds - b.seconds)[runs >> 1] as Run;
}
