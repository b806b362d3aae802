/** Runs one job with every tool, and prints the figures as JSON. It is started where only loopback can be reached. */
import { standIn } from "../../test/support/stand-in.js";
import { inScratch, type Timed, timeProgram } from "../measure.js";
import { PEERS } from "./install.js";
import { type Job, REPLY, TOOLS, type Tool } from "./tools.js";

export type Usage = Omit<Timed, "stdout">;

/** One meter for Node and Python programs alike. Linux gives the peak in KiB. */
const METER = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps({"seconds": time.perf_counter() - start, "cpuSeconds": used.ru_utime + used.ru_stime, "peakMiB": used.ru_maxrss / 1024}))
`;

const job = JSON.parse(process.argv[2] ?? "") as Job;
let calls = 0;
const answer = (): string => {
  calls += 1;
  return REPLY;
};
const server = await standIn(answer, { latencyMs: job.latencyMs, keepsCalls: false });

function run(tool: Tool): Promise<Usage> {
  return inScratch(async (folder) => {
    const command = TOOLS[tool]({ ...job, folder, baseUrl: `${server.origin}/v1` });
    const env = {
      HOME: folder,
      NO_PROXY: "127.0.0.1",
      no_proxy: "127.0.0.1",
      LOCAL_API_KEY: "none",
      PROMPTFOO_DISABLE_TELEMETRY: "1",
      PROMPTFOO_DISABLE_UPDATE: "1",
    };
    calls = 0;
    const { stdout } = await timeProgram(PEERS.python, ["-c", METER, ...command], { cwd: folder, env });
    if (calls !== job.items) throw new Error(`${tool} made ${calls} calls for ${job.items} items.`);
    return JSON.parse(stdout) as Usage;
  });
}

const usage: Partial<Record<Tool, Usage>> = {};
for (const tool of Object.keys(TOOLS) as Tool[]) usage[tool] = await run(tool);
await server.close();
console.log(JSON.stringify(usage));
