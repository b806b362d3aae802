/**
 * Makes calls in lanes, one call at a time in each. A lane's reply and its next packet share a commit, and the next call
 * starts only after it. So a crash loses at most one reply a lane, and calls in flight are on record.
 */
import type { CallResult } from "../../actors/models/response.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Transaction } from "../../ledger/transaction.js";
import type { Ask, Reading } from "../exchange/index.js";
import { Budget } from "./budget.js";
import { type Call, isDone, issueCall, outstandingCalls, settleCall, subjectOf } from "./calls.js";
import type { Models } from "./models.js";
import type { Unfinished } from "./options.js";
import { Tally } from "./tally.js";

/** After Ctrl-C, replies that are paid for get this long to come in. A queue keeps them, so it need not wait. */
const GRACE_MS = 4_000;
const BETWEEN_TICKS_MS = 1_000;

class Lanes {
  lastReading?: Reading;
  /** Why the last call was not made, unless a later one was. */
  refusal?: Unfinished;
  readonly tally: Tally;
  readonly #budget: Budget;
  readonly #outstanding: Map<string, number>;
  /** In reverse, so that the next is at the end. */
  #waiting: Ask[] = [];
  #fault?: unknown;

  constructor(
    readonly ledger: Ledger,
    readonly models: Models,
    readonly asks: Ask[],
  ) {
    this.tally = new Tally(models, asks);
    this.#budget = ledger.read((snapshot) => new Budget(snapshot, models));
    this.#outstanding = ledger.read((snapshot) => outstandingCalls(snapshot, models, asks));
  }

  async run(): Promise<void> {
    const untried = this.asks.toReversed().filter(({ actor }) => this.#budget.needsTrial(actor.name));
    const trials = new Set(new Map(untried.map((ask) => [ask.actor.name, ask])).values());
    for (const asks of [[...trials], this.asks.filter((ask) => !trials.has(ask))]) {
      if (this.refusal) break;
      this.#waiting = asks.toReversed();
      const length = Math.min(asks.length, this.models.concurrency);
      await Promise.all(Array.from({ length }, () => this.#lane().catch(this.#fail)));
    }
    if (this.#fault) throw this.#fault;
    this.models.options.signal?.throwIfAborted();
    this.ledger.read(({ study }) => this.tally.conclude(study));
  }

  /** A lane that finds no room in the budget ends. The last one to do so has seen every other reply's real cost. */
  #issue(transaction: Transaction): Call | undefined {
    const { models } = this;
    while (!this.#fault && !models.options.signal?.aborted) {
      const ask = this.#waiting.pop();
      if (!ask) break;
      if (models.callerOf(ask.actor.name).halt || isDone(transaction, ask)) continue;
      const issued = issueCall(transaction, this.#budget, ask, this.#outstanding.get(subjectOf(ask.actor.name, ask)));
      this.refusal = "request" in issued ? undefined : issued;
      if ("request" in issued) return issued;
      this.#waiting.push(ask);
      break;
    }
    return undefined;
  }

  readonly #fail = (error: unknown): void => {
    this.#fault ??= error;
    this.models.stop();
  };

  /** Returns the result with the call that it belongs to, which is a later one if the first was dropped. */
  async #make(first: Call): Promise<[Call, CallResult]> {
    const { ask } = first;
    let call = first;
    const result = await this.models.callerOf(ask.actor.name).call(first.request, async () => {
      const issued = await this.ledger.write((transaction) => issueCall(transaction, this.#budget, ask));
      if (!("request" in issued)) {
        this.refusal = issued;
        return undefined;
      }
      call = issued;
      return issued.request;
    });
    return [call, result];
  }

  async #lane(): Promise<void> {
    const { ledger, models } = this;
    let call = await ledger.write((transaction) => this.#issue(transaction));
    while (call) {
      const [{ packet, request }, result] = await this.#make(call);
      const settleAndIssue = (transaction: Transaction) => ({
        reading: settleCall(transaction, this.#budget, packet, result),
        next: this.#issue(transaction),
        study: transaction.study,
      });
      const { reading, next, study } = await ledger.write(settleAndIssue).catch((error) => {
        // The reply is paid for. Once the run has failed, it is filed with no next packet that could undo it.
        this.#fail(error);
        return ledger.write(settleAndIssue);
      });
      this.lastReading = reading;
      this.tally.add(study, packet, result, reading);
      if ("completion" in result || !models.options.signal?.aborted) models.carrier?.forget?.(request);
      call = next;
    }
  }
}

/** Returns what was read from the last reply. */
export async function callAll(ledger: Ledger, models: Models, asks: Ask[]): Promise<Reading | undefined> {
  const { signal, onNotice } = models.options;
  let giveUp: NodeJS.Timeout | undefined;
  const stop = (): void => {
    const grace = models.route === "api" ? GRACE_MS : 0;
    if (grace) onNotice?.(`Stopping. Replies that are on their way get ${grace / 1000} s to come in.`);
    models.stop();
    giveUp = setTimeout(() => void models.carrier?.close(), grace);
  };
  const lanes = new Lanes(ledger, models, asks);
  const ticker = setInterval(() => lanes.tally.show(), BETWEEN_TICKS_MS);
  signal?.addEventListener("abort", stop);
  try {
    await lanes.run();
    if (lanes.refusal) models.leave(lanes.refusal);
    return lanes.lastReading;
  } finally {
    signal?.removeEventListener("abort", stop);
    clearTimeout(giveUp);
    clearInterval(ticker);
  }
}
