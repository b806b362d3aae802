/** The workbench's routes, over HTTP against `corrigenda serve`, on studies in which one item in four is disputed. */
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inScratch, type Measurement } from "./measure.js";
import { generatedTask } from "./tasks.js";
import { AS_ADJUDICATOR, RouteTimes } from "./workbench-routes.js";
import { type Server, startServer } from "./workbench-server.js";

const SIZES = [10, 100, 10_000, 100_000];
const DISPUTED_EVERY = 4;
const RULINGS = 21;

async function disputedRecords(folder: string, items: number): Promise<string[]> {
  const { path } = await generatedTask(folder, items);
  const slip = (n: number): string =>
    JSON.stringify({
      id: `slip ${n}`,
      problem: `Double ${n}.`,
      steps: [`${n} + ${n} = ${2 * n + 1}.`],
      verdict: "VALID",
    });
  return readFileSync(path, "utf8")
    .split("\n")
    .map((line, index) => (index % DISPUTED_EVERY ? line : slip(index)));
}

const milliseconds = (seconds = 0): string => `${(seconds * 1000).toFixed(1)} ms`;
const middle = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] as number;

/** The two studies take turns, so that a busy machine slows both alike. Each asks what the page asks. */
async function adjudication(small: Server, large: Server): Promise<Measurement[]> {
  const start = async ({ call }: Server) => ({
    call,
    ids: JSON.parse((await call({ route: `GET /queue?${AS_ADJUDICATOR}` })).text).ids as string[],
    moving: [] as number[],
    ruling: [] as number[],
  });
  const queues = [await start(small), await start(large)] as const;
  const body = { finding: "faulty", reason: "The sum is one too high." };
  for (let place = 0; place < RULINGS; place++) {
    for (const { call, ids, moving, ruling } of queues) {
      const next = await call({ route: `GET /queue/next?${AS_ADJUDICATOR}&ids=${ids.slice(place, place + 50)}` });
      const route = `POST /disputes/${JSON.parse(next.text).id}/ruling?${AS_ADJUDICATOR}`;
      moving.push(next.seconds);
      ruling.push((await call({ route, body })).seconds);
    }
  }
  const names = { moving: "Moving to the next dispute", ruling: "Recording a ruling" };
  return (["moving", "ruling"] as const).map((act) => {
    const [few, many] = [middle(queues[0][act]), middle(queues[1][act])];
    return {
      name: `${names[act]}, 100,000 items against 100`,
      value: many / few,
      unit: "×",
      target: { atMost: 2 },
      detail: `${milliseconds(many)} against ${milliseconds(few)}, medians of ${RULINGS}`,
    };
  });
}

export default function workbench(): Promise<Measurement[]> {
  return inScratch(async (scratch) => {
    const records = await disputedRecords(scratch, Math.max(...SIZES));
    const studies: RouteTimes[] = [];
    try {
      for (const items of SIZES) {
        const folder = join(scratch, String(items));
        mkdirSync(folder);
        const study = new RouteTimes(await startServer(folder));
        studies.push(study);
        await study.upload(records.slice(0, items).join("\n"));
        await study.auditByHand();
        await study.adjudicate();
      }
      const [tiny, small, medium, large] = studies as [RouteTimes, RouteTimes, RouteTimes, RouteTimes];
      const ratios = await adjudication(small.server, large.server);
      for (const study of [tiny, medium, large]) {
        await study.report();
        await study.play();
      }
      const routes = [...large.times].map(([route, seconds]) => ({
        name: `${route}, 100,000 items`,
        value: seconds * 1000,
        unit: "ms",
        detail: `${milliseconds(tiny.times.get(route))} on 10 items, ${milliseconds(medium.times.get(route))} on 10,000`,
      }));
      return [...ratios, ...routes];
    } finally {
      await Promise.all(studies.map(({ server }) => server.stop()));
    }
  });
}
