/** Sees one model's calls through: it waits, tries again, and knows when the model is not worth calling any more. */
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { dialectOf } from "../models/address.js";
import {
  type CallResult,
  type Failure,
  interpret,
  isPassing,
  mayBeBilled,
  meetsEveryCall,
} from "../models/response.js";
import type { Carrier, Request } from "./carrier.js";
import { Throttle } from "./throttle.js";

export interface Pace {
  concurrency: number;
  /** Calls a minute. */
  rate?: number;
  onWait(milliseconds: number, cause: string): void;
}

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 30_000;
/** About 4 s for a fault, 15 s for a busy server, and 90 s for one that has been replying or says when to return. */
const ATTEMPTS = { brief: 5, busy: 7, patient: 10 };
/** Failed attempts in a row after which the fault is taken to be the server's, not an item's. */
const HOPELESS = 20;
const WORTH_TELLING_MS = 900;
const UNSENT: Failure = { kind: "rejected", cause: "the run stopped before it was sent" };

export class Caller {
  /** Why the model is no longer called. */
  halt?: Failure;
  readonly #throttle: Throttle;
  readonly #stopping = new AbortController();
  #hasReplied = false;
  #failuresInARow = 0;

  constructor(
    readonly carrier: Carrier,
    readonly pace: Pace,
  ) {
    this.#throttle = new Throttle(pace.concurrency, pace.rate ? 60_000 / pace.rate : 0);
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Ends every wait. Attempts that are under way still finish. */
  stop(): void {
    this.#stopping.abort();
    this.#throttle.open();
  }

  /** After an attempt that may be billed, the next is a call of its own: `reissue` gives it, if the caps leave room. */
  async call(first: Request, reissue: () => Promise<Request | undefined>): Promise<CallResult> {
    let request = first;
    let failure = UNSENT;
    for (let attempt = 1; ; attempt++) {
      const ticket = await this.#throttle.enter();
      if (this.#stopping.signal.aborted) return { failure: this.halt ?? failure };
      const result = interpret(dialectOf(request.address), await this.carrier.carry(request));
      if ("completion" in result) {
        this.#hasReplied = true;
        this.#failuresInARow = 0;
        this.#throttle.leave(ticket, "replied");
        return result;
      }
      failure = result.failure;
      const goesOn = this.#weigh(failure, attempt);
      this.#throttle.leave(ticket, failure.kind === "busy" ? "busy" : "failed");
      if (!goesOn) return result;
      this.carrier.forget?.(request);
      if (failure.retryAfterMs) this.carrier.pause?.(request, failure.retryAfterMs);
      else await this.#backOff(failure, attempt);
      if (!mayBeBilled(failure)) continue;
      const again = !this.#stopping.signal.aborted && (await reissue());
      if (!again) return result;
      request = again;
      failure = UNSENT;
    }
  }

  /** Whether to try again. It acts before the throttle lets the next call in. */
  #weigh(failure: Failure, attempt: number): boolean {
    const { kind, cause, retryAfterMs } = failure;
    this.#failuresInARow += 1;
    const isOutage = this.#hasReplied && this.#failuresInARow > 2 * attempt;
    const isPatient = isOutage || (kind === "busy" && (this.#hasReplied || retryAfterMs !== undefined));
    const attempts = ATTEMPTS[isPatient ? "patient" : kind === "busy" ? "busy" : "brief"];
    const goesOn = isPassing(failure) && attempt < attempts;
    if (goesOn && retryAfterMs && this.#throttle.pause(retryAfterMs) >= WORTH_TELLING_MS) {
      this.pace.onWait(retryAfterMs, cause);
    }
    if (meetsEveryCall(failure) || (!goesOn && this.#failuresInARow >= HOPELESS)) {
      this.halt ??= failure;
      this.stop();
    }
    return goesOn;
  }

  async #backOff({ cause }: Failure, attempt: number): Promise<void> {
    const wait = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (attempt - 1)) * (0.75 + Math.random() / 2);
    if (attempt >= ATTEMPTS.brief) this.pace.onWait(wait, cause);
    await sleep(wait, undefined, { signal: this.#stopping.signal }).catch(() => undefined);
  }
}
