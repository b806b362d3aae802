/**
 * Carries calls through Redis to workers. The ledger, not Redis, knows what is owed: a job that Redis loses is added
 * again, and a job's id lets a restarted coordinator collect a reply that came while it was away.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue, QueueEvents } from "bullmq";
import * as z from "zod";
import type { Carrier, Request } from "../calls/carrier.js";
import type { Address } from "../models/address.js";
import { FAULTS, type RawReply } from "../models/response.js";
import { type Broker, outageTeller, type QueuedRequest, queueNameOf, reachBroker } from "./redis.js";

interface Terms {
  /** Calls a minute to each model, from all workers together. */
  rate?: number;
  onNotice?: (notice: string) => void;
}

const BETWEEN_SWEEPS_MS = 1_000;
/** Replies that nobody collects are dropped after a week. */
const KEPT = { age: 7 * 24 * 3600 };
/** BullMQ honours a pause only on a queue that has some limit. */
const NO_LIMIT = 1e9;

const rawReplySchema = z.union([
  z.object({ status: z.int(), body: z.string(), retryAfterMs: z.number().min(0).optional() }),
  z.object({ fault: z.enum(FAULTS), cause: z.string() }),
]);

/** One model's queue, and the calls that wait on it. */
class Line {
  readonly #queue: Queue<QueuedRequest>;
  readonly #events: QueueEvents;
  readonly #waiting = new Map<string, { body: string; resolve(reply: RawReply): void }>();
  readonly #closing = new AbortController();
  readonly #tell: (error: Error) => void;
  #hasLookedForWorkers = false;

  constructor(
    readonly broker: Broker,
    readonly address: Address,
    readonly terms: Terms,
  ) {
    const { bullmq, connection } = broker;
    const tell = outageTeller(broker, terms.onNotice);
    this.#tell = (error) => this.#closing.signal.aborted || tell(error);
    this.#queue = new bullmq.Queue<QueuedRequest>(queueNameOf(address), { connection }).on("error", this.#tell);
    this.#events = new bullmq.QueueEvents(queueNameOf(address), { connection }).on("error", this.#tell);
    this.#events.on("completed", ({ jobId, returnvalue }) => this.#deliver(jobId, returnvalue));
    this.#limitRate().catch(this.#tell);
    void this.#sweepUntilClosed();
  }

  carry({ id, body }: Request): Promise<RawReply> {
    return new Promise((resolve) => {
      this.#waiting.set(id, { body, resolve });
      this.#add(id, body).catch(this.#tell);
    });
  }

  pause(milliseconds: number): void {
    this.#queue.rateLimit(Math.ceil(milliseconds)).catch(this.#tell);
  }

  forget({ id }: Request): void {
    this.#queue.remove(id).catch(this.#tell);
  }

  #add(jobId: string, body: string): Promise<unknown> {
    return this.#queue.add("call", { body }, { jobId, removeOnComplete: KEPT, removeOnFail: KEPT });
  }

  /** In windows of about a second, so that a minute's calls do not all start at once. */
  #limitRate(): Promise<unknown> {
    const { rate = NO_LIMIT } = this.terms;
    const calls = Math.ceil(rate / 60);
    return this.#queue.setGlobalRateLimit(calls, Math.ceil((calls * 60_000) / rate));
  }

  #deliver(id: string, value: unknown): void {
    const waiter = this.#waiting.get(id);
    if (!waiter) return;
    this.#waiting.delete(id);
    const reply = rawReplySchema.safeParse(value).data ?? { fault: "rejected", cause: "a worker returned no reply" };
    waiter.resolve(reply);
  }

  /** Events are missed whenever Redis or this process was away. */
  async #sweep(): Promise<void> {
    const waiting = [...this.#waiting];
    const jobs = await Promise.all(waiting.map(([id]) => this.#queue.getJob(id)));
    if (jobs.includes(undefined)) await this.#limitRate();
    for (const [index, [id, waiter]] of waiting.entries()) {
      if (this.#waiting.get(id) !== waiter) continue;
      const job = jobs[index];
      if (!job) this.#add(id, waiter.body).catch(this.#tell);
      else if (job.finishedOn) this.#deliver(id, job.returnvalue);
    }
  }

  async #lookForWorkers(): Promise<void> {
    if (this.#hasLookedForWorkers || this.#waiting.size === 0) return;
    this.#hasLookedForWorkers = true;
    if ((await this.#queue.getWorkersCount()) > 0) return;
    const { provider, model } = this.address;
    const spec = `${provider}:${model}${provider === "compatible" ? "@URL" : ""}`;
    this.terms.onNotice?.(
      `No worker serves it yet. Start one: corrigenda worker --queue ${this.broker.shown} --model ${spec}`,
    );
  }

  async #sweepUntilClosed(): Promise<void> {
    const { signal } = this.#closing;
    while (await sleep(BETWEEN_SWEEPS_MS, true, { signal }).catch(() => false)) {
      await Promise.all([this.#sweep(), this.#lookForWorkers()]).catch(this.#tell);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const id of this.#waiting.keys()) this.#deliver(id, { fault: "lost", cause: "the run was stopped" });
    await this.broker.leave([this.#queue.close(), this.#events.close()]);
  }
}

export async function queueCarrier(url: string, terms: Terms): Promise<Carrier> {
  const broker = await reachBroker(url);
  const lines = new Map<string, Line>();
  const lineFor = ({ address }: Request): Line =>
    lines.getOrInsertComputed(queueNameOf(address), () => new Line(broker, address, terms));
  return {
    carry: (request) => lineFor(request).carry(request),
    pause: (request, milliseconds) => lineFor(request).pause(milliseconds),
    forget: (request) => lineFor(request).forget(request),
    advise: (_address, kind) => `Check ${kind === "key" ? "the key" : "the model's name and address"} on each worker.`,
    async close() {
      await Promise.all([...lines.values()].map((line) => line.close()));
    },
  };
}
