/** What the report and its page cost, on a small study and on a large one with a dispute on every tenth item. */
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inScratch, type Measurement, median, timeCommand } from "./measure.js";

function sums(count: number): string {
  return Array.from({ length: count }, (_, index) => {
    const steps = [`We start with ${index} apples.`, `Then ${index} + 7 = ${index + (index % 10 === 0 ? 8 : 7)}.`];
    return JSON.stringify({ id: `s${index}`, problem: `What is 7 more than ${index}?`, steps, verdict: "VALID" });
  }).join("\n");
}

function measureOn(items: number): Promise<Measurement[]> {
  return inScratch(async (cwd) => {
    writeFileSync(join(cwd, "task.jsonl"), sums(items));
    await timeCommand(["audit", "task.jsonl"], { cwd });
    const status = await median(3, () => timeCommand(["status"], { cwd }));
    const report = await median(3, () => timeCommand(["report"], { cwd }));
    const size = items.toLocaleString("en");
    return [
      {
        name: `report and page, ${size} items`,
        value: report.seconds,
        unit: "s",
        detail: `${report.cpuSeconds.toFixed(2)} s of CPU against ${status.cpuSeconds.toFixed(2)} s for status; ${report.peakMiB.toFixed(0)} MiB`,
      },
      {
        name: `report.html, ${size} items`,
        value: statSync(join(cwd, "study", "report.html")).size / 2 ** 20,
        unit: "MiB",
      },
    ];
  });
}

export default async function measure(): Promise<Measurement[]> {
  return [...(await measureOn(100)), ...(await measureOn(100_000))];
}
