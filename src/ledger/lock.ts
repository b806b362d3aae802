import { setTimeout as sleep } from "node:timers/promises";
import { Database } from "./database.js";

const BETWEEN_TRIES_MS = 200;

/**
 * Runs `work` while nobody else holds the lock at `path`. It is SQLite's lock on an empty database, which the system
 * lifts when its holder dies, so none is ever stale.
 */
export async function withLock<Result>(
  path: string,
  { signal, onWait }: { signal?: AbortSignal; onWait(): void },
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = new Database(path);
  try {
    for (let tries = 0; !lock.tryBeginWriting(); tries++) {
      if (tries === 0) onWait();
      await sleep(BETWEEN_TRIES_MS);
      signal?.throwIfAborted();
    }
    return await work();
  } finally {
    lock.close();
  }
}
