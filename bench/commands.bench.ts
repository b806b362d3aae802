/** Every command and the library, on fresh tasks of three sizes. `BENCH_SIZES=10,1000,10000` chooses others. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withCommas } from "../src/protocol/wording.js";
import { inScratch, type Measurement, median, type Timed, timeCommand, timeNode } from "./measure.js";
import { generatedTask } from "./tasks.js";

const SIZES = (process.env.BENCH_SIZES ?? "10,10000,100000").split(",").map(Number);
const RULING = "--by human:carol --finding faulty --reason checked";
const BY_HAND = "--study by-hand";
const ITEMS_A_PACKET = 1000;

/** In an order in which each can follow the last. Those with `#` run five times, and it stands for the run's number. */
const COMMANDS: Record<string, string> = {
  preview: "preview task.jsonl",
  "preview --json": "preview task.jsonl --json",
  hash: "hash task.jsonl",
  check: "check task.jsonl",
  audit: "audit task.jsonl",
  "audit, again": "audit task.jsonl",
  status: "status #",
  plan: "plan #",
  disputes: "disputes",
  respond: "respond d1 --by source --accept",
  rule: `rule d# ${RULING}`,
  object: "object r1 slip --by human:erin --reason doubt",
  "spot-check": "spot-check --more 10",
  report: "report",
  receipt: "receipt #",
  "export errata": "export errata --out errata.jsonl",
  "export dataset": "export dataset --out corrected.jsonl",
  "export bundle": "export bundle --out bundle",
  verify: "verify",
  "verify, a bundle": "verify bundle",
  seal: `seal task.jsonl --author human:ada ${BY_HAND}`,
  packet: `packet r1 --for relay:ben ${BY_HAND}`,
  submit: `submit r1 reply.txt --from relay:ben ${BY_HAND}`,
  reveal: `reveal r1 --close-out ben --reason enough ${BY_HAND}`,
  play: `play --player generator --player checker ${BY_HAND}`,
};

type Cost = Pick<Timed, "seconds"> & Partial<Timed>;

const script = (name: string): string => join(import.meta.dirname, name);

function timeOne(command: string, cwd: string): Promise<Timed> {
  const argsOf = (run: number): string[] =>
    command
      .replace(" #", "")
      .replace("#", String(run + 1))
      .split(" ");
  const codes = command.startsWith("check") ? [0, 1] : [0];
  return median(command.includes("#") ? 5 : 1, (run) => timeCommand(argsOf(run), { cwd, codes }));
}

async function costsAt(items: number, cwd: string): Promise<Map<string, Cost>> {
  const costs = new Map<string, Cost>([["generate", (await generatedTask(cwd, items)).generating]]);
  const verdicts = Array.from(
    { length: Math.min(items, ITEMS_A_PACKET) },
    (_, index) => `ITEM ${index + 1}\nVERDICT: VALID\n`,
  );
  writeFileSync(join(cwd, "reply.txt"), verdicts.join(""));
  for (const [name, command] of Object.entries(COMMANDS)) costs.set(name, await timeOne(command, cwd));
  costs.set("bare loop over the ledger", await timeNode([script("bare-loop.cjs"), "bundle/ledger.jsonl"], { cwd }));
  const calls = JSON.parse((await timeNode([script("library-calls.mjs")], { cwd })).stdout) as Record<string, number>;
  for (const [name, seconds] of Object.entries(calls)) costs.set(`library ${name}()`, { seconds });
  return costs;
}

function describe({ seconds, peakMiB }: Cost): string {
  return `${seconds.toPrecision(seconds < 10 ? 2 : 3)} s${peakMiB ? ` ${peakMiB.toFixed(0)} MiB` : ""}`;
}

export default async function (): Promise<Measurement[]> {
  const all: Map<string, Cost>[] = [];
  for (const items of SIZES) all.push(await inScratch((folder) => costsAt(items, folder)));
  const cost = (name: string, size: number): Cost => all.at(size)?.get(name) ?? { seconds: Number.NaN };
  const [fewest, middle, most] = [0, -2, -1].map((size) => withCommas(SIZES.at(size) ?? 0));
  const ratio = (name: string, over: Cost, under: Cost, atMost: number): Measurement => ({
    name,
    value: over.seconds / under.seconds,
    unit: "×",
    target: { atMost },
  });
  const bare = cost("bare loop over the ledger", -1);
  return [
    ...[...(all[0]?.keys() ?? [])].map((name) => ({
      ...ratio(`${name}: ${most} items against ${middle}`, cost(name, -1), cost(name, -2), 12),
      detail: SIZES.map((_, size) => describe(cost(name, size))).join(" | "),
    })),
    ...["status", "rule"].map((name) =>
      ratio(`${name}: ${most} items against ${fewest}`, cost(name, -1), cost(name, 0), 3),
    ),
    ...["verify", "verify, a bundle"].map((name) => ratio(`${name}: against the bare loop`, cost(name, -1), bare, 5)),
    {
      name: `audit: peak memory on ${most} items`,
      value: cost("audit", -1).peakMiB ?? Number.NaN,
      unit: "MiB",
      target: { atMost: 1024 },
    },
  ];
}
