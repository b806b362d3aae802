// Times the built library's calls in one process, and prints their seconds as JSON.
import { audit, check, disputes, report, rule, status, verify } from "../dist/index.js";

const [files, study] = [["task.jsonl"], "library"];
const calls = {
  async check() {
    for await (const _item of check({ files }));
  },
  audit: () => audit({ files, study }),
  status: () => status({ study }),
  disputes: () => disputes({ study }),
  rule: () => rule({ study, dispute: "d1", by: "human:carol", finding: "faulty", reason: "It is 4." }),
  report: () => report({ study }),
  verify: () => verify({ study }),
};
const seconds = {};
for (const [name, call] of Object.entries(calls)) {
  const start = performance.now();
  await call();
  seconds[name] = (performance.now() - start) / 1000;
}
console.log(JSON.stringify(seconds));
