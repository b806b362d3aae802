/** What the coordinator and the workers share: BullMQ, a server, and one queue for each model. */
import type { RedisOptions } from "bullmq";
import { sha256 } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Address } from "../models/address.js";

/** All that a worker is given. It holds no key, credential or address. */
export interface QueuedRequest {
  body: string;
}

export interface Broker {
  bullmq: typeof import("bullmq");
  connection: RedisOptions;
  /** The server's address without its password. */
  shown: string;
  /** Closes connections, without waiting for a Redis that is down to come back. */
  leave(closing: Promise<unknown>[]): Promise<void>;
}

/** The server's address is left out, because every worker may serve the model at its own. */
export const queueNameOf = ({ provider, model }: Address): string =>
  `corrigenda-${sha256(`${provider}:${model}`).slice(0, 16)}`;

const CONNECT_TIMEOUT_MS = 5_000;
const BETWEEN_RECONNECTS_MS = 500;
const CLOSING_PATIENCE_MS = 2_000;

async function libraries(): Promise<[Broker["bullmq"], Pick<typeof import("ioredis"), "Redis">]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    throw new CorrigendaError(
      "QUEUE_NOT_INSTALLED",
      "A queue needs BullMQ and ioredis, which are optional and not installed.",
      "Install them where Corrigenda is installed (with --global, if it is global): npm install bullmq@6 ioredis@6",
    );
  }
}

/** Fails now if Redis does not answer. Connections that are made later wait for it to come back. */
export async function reachBroker(url: string): Promise<Broker> {
  const address = URL.parse(url);
  if (!address?.host || !/^rediss?:$/.test(address.protocol)) {
    throw new CorrigendaError("BAD_URL", "--queue is not a Redis address.", "Give one like redis://localhost:6379.");
  }
  const shown = `${address.protocol}//${address.host}${address.pathname}`;
  const [bullmq, { Redis }] = await libraries();
  const probe = new Redis(url, { lazyConnect: true, retryStrategy: () => null, connectTimeout: CONNECT_TIMEOUT_MS });
  let cause: string | undefined;
  probe.on("error", (error: NodeJS.ErrnoException) => {
    cause ??= error.code ?? error.message;
  });
  try {
    await probe.connect();
  } catch (error) {
    const message = `Redis at ${shown} cannot be used (${cause ?? (error as Error).message}).`;
    throw new CorrigendaError("NO_REDIS", message, "Start it, or correct the address and password in --queue.");
  } finally {
    if (probe.status !== "end") probe.disconnect();
  }
  let isLeaving = false;
  const retryStrategy = (): number | null => (isLeaving ? null : BETWEEN_RECONNECTS_MS);
  async function leave(closing: Promise<unknown>[]): Promise<void> {
    isLeaving = true;
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, CLOSING_PATIENCE_MS);
      void Promise.allSettled(closing).then(() => resolve(clearTimeout(timer)));
    });
  }
  return { bullmq, connection: { url, maxRetriesPerRequest: null, retryStrategy }, shown, leave };
}

/** Every connection reports each failed attempt to reconnect, so an outage is told once in a while. */
export function outageTeller({ shown }: Broker, onNotice?: (notice: string) => void): (error: Error) => void {
  let quietUntil = 0;
  return ({ code, message }: NodeJS.ErrnoException) => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + 30_000;
    onNotice?.(`Redis at ${shown} has trouble (${code ?? message}). Work goes on when it is back.`);
  };
}
