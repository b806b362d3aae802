/** The one route by which `check` and `audit` reach the checker. It streams, keeps order, and uses every core. */
import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Tinypool } from "tinypool";
import type { Item } from "../../protocol/task.js";
import checkBatch, { type Checked } from "./worker.js";

/** A worker takes about this long to start and warm up, so smaller jobs are quicker without one. */
const WORTH_WORKERS_MS = 150;
const BATCHES_A_WORKER = 4;

async function startPool(threads: number): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  return new Tinypool({
    filename: new URL("./check-worker.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BATCHES_A_WORKER,
  });
}

export async function* checkInOrder<Batch>(
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  itemsOf: (batch: Batch) => Item[],
  signal?: AbortSignal,
): AsyncGenerator<[Batch, Checked[]]> {
  const workers = availableParallelism() - 1;
  const queue: { batch: Batch; checked: Checked[] | Promise<Checked[]> }[] = [];
  let pool: Tinypool | undefined;
  let [checkingMs, withWorkers] = [0, 0];

  function checkHere(items: Item[]): Checked[] {
    const start = performance.now();
    const checked = checkBatch(items);
    checkingMs += performance.now() - start;
    return checked;
  }

  function checkThere(busy: Tinypool, items: Item[]): Promise<Checked[]> {
    withWorkers += 1;
    const checked: Promise<Checked[]> = busy.run(items);
    const release = (): number => withWorkers--;
    checked.then(release, release);
    return checked;
  }

  async function* drainTo(length: number): AsyncGenerator<[Batch, Checked[]]> {
    for (const { batch, checked } of queue.splice(0, Math.max(0, queue.length - length))) yield [batch, await checked];
  }

  try {
    for await (const batch of batches) {
      // Lets workers' results and Ctrl-C in.
      await nextTurn();
      signal?.throwIfAborted();
      if (workers > 0 && checkingMs > WORTH_WORKERS_MS) pool ??= await startPool(workers);
      const items = itemsOf(batch);
      // This thread checks too, whenever the workers have their fill.
      queue.push({
        batch,
        checked: pool && withWorkers < workers * BATCHES_A_WORKER ? checkThere(pool, items) : checkHere(items),
      });
      yield* drainTo(pool ? 3 * workers * BATCHES_A_WORKER : 0);
    }
    yield* drainTo(0);
  } finally {
    await pool?.destroy();
  }
}
