// Preloaded into a measured program, because a parent cannot ask Node for its child's CPU time or peak memory.
const { readFileSync, writeFileSync } = require("node:fs");

process.on("exit", () => {
  const usage = process.resourceUsage();
  // On Linux, maxRSS starts from the size of the parent process.
  if (process.platform === "linux") usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status"))[1]);
  writeFileSync(process.env.BENCH_USAGE, JSON.stringify(usage));
});
