/** Keeps a study within its caps. Every call counts from the moment its packet is on record, at the most it can cost. */
import { mostCostOf } from "../../actors/models/model.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Study } from "../../protocol/state.js";
import { recordSpending, type Spending } from "../../protocol/traffic.js";
import { counted, inDollars } from "../../protocol/wording.js";
import { nextRoundId } from "../../protocol/work.js";
import { heldTraffic } from "../round/author-traffic.js";
import type { Models } from "./models.js";
import type { Unfinished } from "./options.js";

/** An author's calls reach the ledger only at reveal. */
function heldSpending({ study, vault }: Snapshot): Spending[] {
  const spending: Spending[] = [];
  const isCalled = (name: string): boolean => study.actors.some((one) => one.name === name && one.channel === "api");
  for (const round of [...study.rounds.filter(({ reveal }) => !reveal).map(({ id }) => id), nextRoundId(study)]) {
    const held = heldTraffic(vault, round);
    for (const traffic of held.filter(({ actor }) => isCalled(actor))) {
      const answered = traffic.type === "packet" ? undefined : held[(traffic.packet ?? 0) - 1];
      recordSpending(spending, traffic, answered?.type === "packet" ? answered : undefined);
    }
  }
  return spending;
}

const sumOf = (all: Spending[], part: (spending: Spending) => number): number =>
  all.reduce((sum, spending) => sum + part(spending), 0);

const refusal = (message: string, nextStep: string): Unfinished => ({ code: "BUDGET_REACHED", message, nextStep });

export class Budget {
  readonly #held: Spending[];
  /** What replies cost that had no price when they came. */
  readonly #arrears: number;
  /** A server may bill for more than it was asked, so the dearest reply so far is a floor for the next. */
  readonly #dearest = new Map<string, number>();

  constructor(
    snapshot: Snapshot,
    readonly models: Models,
  ) {
    const { spending } = snapshot.study;
    this.#held = heldSpending(snapshot);
    this.#arrears = sumOf(
      [...spending, ...this.#held],
      ({ actor, unpriced, replies, inputTokens: input, outputTokens: output }) =>
        unpriced ? ((models.tariffOf(actor)?.({ input, output }) ?? 0) * unpriced) / replies : 0,
    );
    for (const { actor, cost, replies } of spending) if (replies > 0) this.note(actor, cost / replies);
  }

  note(actor: string, cost = 0): void {
    this.#dearest.set(actor, Math.max(cost, this.#dearest.get(actor) ?? 0));
  }

  /** Under a cost cap, a model's first call goes alone, to see how its server counts. */
  needsTrial(actor: string): boolean {
    return this.models.options.maxCost !== undefined && !this.#dearest.has(actor);
  }

  /** Returns what to set aside for a call, or why a cap leaves no room for it. */
  reserve(study: Study, actor: string, packet: string): { reserved?: number } | Unfinished {
    const { maxCalls, maxCost } = this.models.options;
    const all = [...study.spending, ...this.#held];
    const calls = sumOf(all, (spending) => spending.calls - spending.failed);
    if (maxCalls !== undefined && calls >= maxCalls) {
      const message = `The study has made ${counted(calls, "call")}, and --max-calls is ${maxCalls}.`;
      return refusal(message, "Run it again with a higher --max-calls. No reply is paid for twice.");
    }
    const model = this.models.of(actor);
    const most = mostCostOf(model, packet);
    if (most === undefined) return {};
    const reserved = Math.max(most, this.#dearest.get(actor) ?? 0);
    const spent = sumOf(all, ({ cost }) => cost) + this.#arrears;
    const unanswered = sumOf(all, (spending) => spending.reserved);
    if (maxCost === undefined || spent + unanswered + reserved <= maxCost) return { reserved };
    const pending = unanswered > 1e-9 ? `, with ${inDollars(unanswered)} set aside for calls that have no reply` : "";
    return refusal(
      `The study has cost ${inDollars(spent)}${pending}. A call to ${actor} can cost ${inDollars(reserved)}, and --max-cost is ${inDollars(maxCost)}.`,
      `Run it again with a higher --max-cost, or with --max-tokens below ${model.outputLimit}. No reply is paid for twice.`,
    );
  }
}
