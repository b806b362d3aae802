import { addressOf } from "../../actors/models/address.js";
import { splitName } from "../../protocol/actor.js";
import type { RunOptions } from "../options.js";

export interface WorkerOptions extends RunOptions {
  /** A Redis address. */
  queue: string;
  /** The specs of the only models that it will call. */
  models: string[];
  /** Calls at once, for each model. Default: 4. */
  concurrency?: number;
  /** Seconds to wait for a reply. */
  timeout?: number;
}

/** Carries calls from a queue to models, until the signal. */
export async function worker(options: WorkerOptions): Promise<{ calls: number }> {
  const [{ httpCarrier }, { reachBroker }, { serveQueue }] = await Promise.all([
    import("../../actors/calls/http.js"),
    import("../../actors/queue/redis.js"),
    import("../../actors/queue/worker.js"),
  ]);
  const addresses = options.models.map((text) => addressOf(splitName(text).spec));
  const carrier = httpCarrier(addresses, options.timeout);
  try {
    const shift = { ...options, addresses, concurrency: options.concurrency ?? 4 };
    return { calls: await serveQueue(await reachBroker(options.queue), carrier, shift) };
  } finally {
    await carrier.close();
  }
}
