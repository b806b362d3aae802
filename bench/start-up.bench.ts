import { COMMAND, type Measurement, timeProgram } from "./measure.js";

const RUNS = 41;
const PROGRAMS = { bare: ["-e", "0"], "--version": [COMMAND, "--version"], "--help": [COMMAND, "--help"] };

/** The runs take turns, so that a busy moment slows all three alike. */
export default async function (): Promise<Measurement[]> {
  const times = Object.values(PROGRAMS).map((): number[] => []);
  for (let run = 0; run < RUNS; run++) {
    for (const [index, args] of Object.values(PROGRAMS).entries())
      times[index]?.push((await timeProgram(process.execPath, args)).seconds);
  }
  const [bare = 0, ...ours] = times.map((all) => 1000 * (all.sort((a, b) => a - b)[RUNS >> 1] ?? 0));
  return ours.map((milliseconds, index) => ({
    name: `${Object.keys(PROGRAMS)[index + 1]} against node -e 0`,
    value: milliseconds / bare,
    unit: "×",
    target: { atMost: 2 },
    detail: `${milliseconds.toFixed(0)} ms and ${bare.toFixed(0)} ms`,
  }));
}
