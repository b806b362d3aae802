/** A worker turns a request into a raw reply. It opens no study, and calls only the models that it was started with. */
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Carrier } from "../calls/carrier.js";
import { type Address, dialectOf } from "../models/address.js";
import { interpret, type RawReply } from "../models/response.js";
import { type Broker, outageTeller, type QueuedRequest, queueNameOf } from "./redis.js";

export interface Shift {
  addresses: Address[];
  /** For each model. */
  concurrency: number;
  signal?: AbortSignal;
  onNotice?: (notice: string) => void;
}

/** A dead worker's calls go to another within these two times. */
const LIVENESS = { lockDuration: 8_000, stalledInterval: 3_000, maxStalledCount: 1_000, runRetryDelay: 1_000 };
/** A worker whose model is down fails at once, and would otherwise take every call from those that are well. */
const REST_AFTER_FAULT_MS = 2_000;

/** Google names the model in the path, which the worker writes itself. */
function asksFor(address: Address, body: string): boolean {
  try {
    return dialectOf(address) === "google" || JSON.parse(body).model === address.model;
  } catch {
    return false;
  }
}

function checkDistinct(addresses: Address[]): void {
  const names = addresses.map(queueNameOf);
  const repeated = addresses.find((address, index) => names.indexOf(queueNameOf(address)) !== index);
  if (!repeated) return;
  throw new CorrigendaError("BAD_OPTION", `${repeated.model} is named twice.`, "Start a worker for each server.");
}

/** Works until the signal, finishes the calls in hand, and returns how many it carried. */
export async function serveQueue(broker: Broker, carrier: Carrier, shift: Shift): Promise<number> {
  const { addresses, concurrency, signal = new AbortController().signal, onNotice } = shift;
  checkDistinct(addresses);
  let carried = 0;
  let lastCause = "";
  async function carry(address: Address, id: string, { body }: QueuedRequest): Promise<RawReply> {
    if (!asksFor(address, body)) return { fault: "rejected", cause: `the worker calls only ${address.model}` };
    const raw = await carrier.carry({ id, address, body });
    carried += 1;
    const result = "status" in raw && raw.status < 300 ? undefined : interpret(dialectOf(address), raw);
    if (!result || "completion" in result) return raw;
    if (result.failure.cause !== lastCause) onNotice?.(`${address.model}: ${result.failure.cause}`);
    lastCause = result.failure.cause;
    if ("fault" in raw) await sleep(REST_AFTER_FAULT_MS);
    return raw;
  }
  const inHand = new Set<Promise<RawReply>>();
  function hold(call: Promise<RawReply>): Promise<RawReply> {
    inHand.add(call);
    return call.finally(() => inHand.delete(call));
  }
  const tell = outageTeller(broker, onNotice);
  const workers = addresses.map((address) =>
    new broker.bullmq.Worker<QueuedRequest, RawReply>(
      queueNameOf(address),
      ({ id = "", data }) => hold(carry(address, id, data)),
      { connection: broker.connection, concurrency, ...LIVENESS },
    ).on("error", tell),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  onNotice?.(`Serving ${addresses.map(({ model }) => model).join(", ")} from ${broker.shown}. Stop with Ctrl-C.`);
  if (!signal.aborted) await once(signal, "abort");
  await Promise.all(workers.map((worker) => worker.pause(true)));
  while (inHand.size > 0) await Promise.all(inHand);
  await broker.leave(workers.map((worker) => worker.close()));
  return carried;
}
