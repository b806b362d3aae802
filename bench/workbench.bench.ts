/** The workbench's routes, over HTTP against `corrigenda serve`, on studies in which one item in four is disputed. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, inScratch, type Measurement, median, timeCommand } from "./measure.js";
import { generatedTask } from "./tasks.js";

const SIZES = [10, 100, 10_000, 100_000];
const DISPUTED_EVERY = 4;
const RULINGS = 21;
const JUDGE = "role=adjudicator&by=human:Ada";

interface Served {
  items: number;
  task: string;
  call(method: string, path: string, body?: object): Promise<{ seconds: number; text: string }>;
  stop(): Promise<unknown>;
}

async function serveStudy(scratch: string, items: number): Promise<Served> {
  const cwd = join(scratch, String(items));
  mkdirSync(cwd);
  const { path: task } = await generatedTask(cwd, items);
  const slip = (n: number): string =>
    JSON.stringify({
      id: `slip ${n}`,
      problem: `Double ${n}.`,
      steps: [`${n} + ${n} = ${2 * n + 1}.`],
      verdict: "VALID",
    });
  const lines = readFileSync(task, "utf8").split("\n");
  writeFileSync(task, lines.map((line, index) => (index % DISPUTED_EVERY ? line : slip(index))).join("\n"));
  await timeCommand(["audit", task], { cwd });
  const child = spawn(process.execPath, [COMMAND, "serve", "--json", "--port", "0"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const { origin, token } = JSON.parse(String(await once(child.stdout, "data"))) as Record<string, string>;
  async function call(method: string, path: string, body?: object): ReturnType<Served["call"]> {
    const start = performance.now();
    const sent = body instanceof FormData ? body : JSON.stringify(body);
    const response = await fetch(`${origin}/api${path}`, {
      method,
      body: sent,
      headers: { authorization: `Bearer ${token}` },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`);
    return { seconds: (performance.now() - start) / 1000, text };
  }
  return { items, task, call, stop: () => (child.kill() ? once(child, "close") : Promise.resolve()) };
}

const milliseconds = (seconds: number): string => `${(seconds * 1000).toFixed(1)} ms`;
const middle = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] as number;
const queueOf = async ({ call }: Served): Promise<string[]> =>
  JSON.parse((await call("GET", `/queue?${JUDGE}`)).text).ids;

/** The two studies take turns, so that a busy machine slows both alike. Each asks what the page asks. */
async function adjudication(small: Served, large: Served): Promise<Measurement[]> {
  const start = async (served: Served) => ({
    ...served,
    ids: await queueOf(served),
    moving: [] as number[],
    ruling: [] as number[],
  });
  const desks = [await start(small), await start(large)] as const;
  for (let place = 0; place < RULINGS; place++) {
    for (const { call, ids, moving, ruling } of desks) {
      const next = await call("GET", `/queue/next?${JUDGE}&ids=${ids.slice(place, place + 50)}`);
      const path = `/disputes/${JSON.parse(next.text).id}/ruling?${JUDGE}`;
      moving.push(next.seconds);
      ruling.push((await call("POST", path, { finding: "faulty", reason: "The sum is one too high." })).seconds);
    }
  }
  const names = { moving: "Moving to the next dispute", ruling: "Recording a ruling" };
  return (["moving", "ruling"] as const).map((act) => {
    const [few, many] = [middle(desks[0][act]), middle(desks[1][act])];
    const detail = `${milliseconds(many)} against ${milliseconds(few)}, medians of ${RULINGS}`;
    return {
      name: `${names[act]}, 100,000 items against 100`,
      value: many / few,
      unit: "×",
      target: { atMost: 2 },
      detail,
    };
  });
}

function upload(task: string): FormData {
  const form = new FormData();
  form.set("file", new File([readFileSync(task)], "task.jsonl"));
  return form;
}

async function routeTimes(served: Served): Promise<Map<string, number>> {
  const ids = await queueOf(served);
  const chat = { round: "r1", by: "relay:chat", role: "auditor" };
  const exports = ["errata.jsonl", "report.html", "dataset", "bundle"].map((what) => `/export/${what}`);
  const requests: [method: string, path: string, body?: object][] = [
    ...["/session", "/overview", "/links", "/turns", "/game"].map((path): [string, string] => ["GET", path]),
    ["GET", `/queue?${JUDGE}`],
    ["GET", `/queue?${JUDGE}&search=double`],
    ["GET", `/queue/rows?${JUDGE}&ids=${ids.slice(0, 20)}`],
    ["GET", `/disputes/d1?${JUDGE}`],
    ["GET", "/estimates"],
    ["POST", "/spot-checks", { more: 1 }],
    ["POST", "/links", { by: "human:Ben", role: "adjudicator" }],
    ["POST", "/packet", chat],
    ["POST", "/reply", { ...chat, text: "ITEM 1\nVERDICT: VALID", dryRun: true }],
    ["POST", "/preview", upload(served.task)],
    ...["/report", ...exports].map((path): [string, string] => ["GET", path]),
  ];
  const times = new Map<string, number>();
  for (const [method, path, body] of requests) {
    const first = await served.call(method, path, body);
    const { seconds } = first.seconds > 1 ? first : await median(3, () => served.call(method, path, body));
    times.set(`${method} ${path.split("?")[0]}${path.includes("search=") ? " with a search" : ""}`, seconds);
  }
  return times;
}

export default function workbench(): Promise<Measurement[]> {
  return inScratch(async (scratch) => {
    const studies: Served[] = [];
    try {
      for (const items of SIZES) studies.push(await serveStudy(scratch, items));
      const [tiny, small, medium, large] = studies as [Served, Served, Served, Served];
      const ratios = await adjudication(small, large);
      const [few, more, most] = [await routeTimes(tiny), await routeTimes(medium), await routeTimes(large)];
      const routes = [...most].map(([route, seconds]) => ({
        name: `${route}, 100,000 items`,
        value: seconds * 1000,
        unit: "ms",
        detail: `${milliseconds(few.get(route) ?? 0)} on 10 items, ${milliseconds(more.get(route) ?? 0)} on 10,000`,
      }));
      return [...ratios, ...routes];
    } finally {
      await Promise.all(studies.map(({ stop }) => stop()));
    }
  });
}
