/** `npm run bench [NAME...]` runs every `NAME.bench.ts` of this folder, or those named. */
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import type { Measurement } from "./measure.js";

const SUFFIX = ".bench.ts";

function verdictOn({ value, target }: Measurement): string {
  if (!target) return "";
  const [bound, isMet] =
    "atLeast" in target
      ? [`≥ ${target.atLeast}`, value >= target.atLeast]
      : [`≤ ${target.atMost}`, value <= target.atMost];
  return `target ${bound}: ${isMet ? "met" : "MISSED"}`;
}

const available = readdirSync(new URL(".", import.meta.url)).flatMap((file) =>
  file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : [],
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
if (chosen.some((name) => !available.includes(name))) throw new Error(`The benchmarks are: ${available.join(", ")}`);

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  const { default: measure } = (await import(`./${name}${SUFFIX}`)) as { default: () => Promise<Measurement[]> };
  for (const measurement of await measure()) {
    const { value, unit, detail } = measurement;
    const figure = `${value.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
    console.log(
      `  ${measurement.name.padEnd(64)} ${figure.padStart(14)}  ${[verdictOn(measurement), detail].filter(Boolean).join("; ")}`.trimEnd(),
    );
  }
}
