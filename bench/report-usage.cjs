// Preloaded into a measured program, because a parent cannot ask Node for its child's CPU time or peak memory.
const { writeFileSync } = require("node:fs");

process.on("exit", () => writeFileSync(process.env.BENCH_USAGE, JSON.stringify(process.resourceUsage())));
