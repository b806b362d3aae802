/** Counts what becomes of a stage's calls, shows it as progress, and says at the end what is left and why. */
import type { CallResult, Failure } from "../../actors/models/response.js";
import { roundNamed, type Study } from "../../protocol/state.js";
import type { Spending } from "../../protocol/traffic.js";
import { counted, inDollars, shellWord } from "../../protocol/wording.js";
import type { Ask, Reading } from "../exchange/index.js";
import type { Models } from "./models.js";
import type { Unfinished } from "./options.js";

const BAD_START = 10;

const TASKS: Record<Ask["purpose"], string> = {
  audit: "Auditing",
  "follow-up": "Auditing",
  "design-guess": "Auditing",
  task: "Writing",
  response: "Responding",
  ruling: "Ruling",
};

/** A failed audit holds back the reveal, so every message about one also gives the way out. */
function wayOut(study: Study, { purpose, round, actor }: Ask): string {
  if (purpose === "follow-up" || purpose === "design-guess") return `\nOr do without: corrigenda reveal ${round}`;
  if (purpose !== "audit") return "";
  const closeOut = `--close-out ${shellWord(actor.name)} --reason "…"`;
  return roundNamed(study, round).seal.author === "source"
    ? `\nOr go on without it, by adding to that command: ${closeOut}`
    : `\nOr go on without it: corrigenda reveal ${round} ${closeOut}`;
}

function explain(study: Study, models: Models, ask: Ask, { kind, cause }: Failure, failed: number): Unfinished {
  const { name } = ask.actor;
  const again = `run the same command again, which asks only for what is missing.${wayOut(study, ask)}`;
  if (kind === "quota") {
    const message = `The quota or credit for ${name} is used up, so its calls are paused. ${cause}`;
    return { code: "QUOTA_EXHAUSTED", message, nextStep: `Once there is more, ${again}` };
  }
  if (kind === "key" || kind === "model") {
    const message = `${kind === "key" ? "The key for" : "The request to"} ${name} was refused, so its calls are stopped. ${cause}`;
    const advice = models.carrier?.advise(models.of(name).address, kind) ?? "Check its name and settings.";
    return { code: kind === "key" ? "KEY_REFUSED" : "MODEL_REFUSED", message, nextStep: `${advice}\nThen ${again}` };
  }
  // What comes back from an author can hold the key, or repeat the packet that names the number of faulty items.
  const shown = ask.purpose === "task" ? cause.replace(/^(HTTP [^:]*):.*/, "$1. The rest is in the vault.") : cause;
  const message = `${counted(failed, "call")} to ${name} failed. The last: ${shown}`;
  return { code: "CALLS_FAILED", message, nextStep: `To try again, ${again}` };
}

export class Tally {
  readonly #failures = new Map<string, { ask: Ask; last: Failure; count: number }>();
  readonly #unreadAtStart = new Map<string, number>();
  readonly #start = performance.now();
  #spending: Spending[] = [];
  #done = 0;
  #noVerdicts = 0;
  #unreadRulings = 0;

  constructor(
    readonly models: Models,
    readonly asks: Ask[],
  ) {}

  add(study: Study, ask: Ask, result: CallResult, reading: Reading | undefined): void {
    if ("failure" in result) {
      const count = (this.#failures.get(ask.actor.name)?.count ?? 0) + 1;
      this.#failures.set(ask.actor.name, { ask, last: result.failure, count });
    }
    const unread = reading?.parts.filter(({ status }) => status === "unreadable" || status === "left-out").length ?? 0;
    this.#noVerdicts += unread;
    if (reading && ask.purpose === "audit") this.#watchStart(reading, unread === reading.parts.length);
    if (ask.purpose === "ruling") this.#unreadRulings += unread;
    this.#done += 1;
    this.#spending = study.spending;
    this.show();
  }

  /** No verdict is final, so a wrong token limit is worth knowing of before it has spoilt the whole run. */
  #watchStart({ actor, parts }: Reading, isUnread: boolean): void {
    const count = isUnread ? (this.#unreadAtStart.get(actor) ?? 0) + 1 : Number.POSITIVE_INFINITY;
    this.#unreadAtStart.set(actor, count);
    if (count !== BAD_START) return;
    this.models.options.onNotice?.(
      `The first ${count} replies of ${actor} hold no verdict (the last: ${parts[0]?.summary}). To change --max-tokens or the prompt, stop with Ctrl-C.`,
    );
  }

  show(): void {
    const [first] = this.asks;
    const task = TASKS[first?.purpose ?? "audit"];
    this.models.options.onProgress?.({ task, done: this.#done, total: this.asks.length, detail: this.#detail() });
  }

  #detail(): string {
    if (this.#done === 0) return "no reply yet";
    const spending = this.#spending;
    const rate = (this.#done * 1000) / (performance.now() - this.#start);
    const pace = rate < 2 ? `${(rate * 60).toFixed(1)} calls/min` : `${Math.round(rate)} calls/s`;
    const cost = spending.reduce((sum, one) => sum + one.cost, 0);
    const isUnpriced = spending.some(({ unpriced }) => unpriced > 0);
    const price = isUnpriced ? (cost > 0 ? `over ${inDollars(cost)}` : "cost unknown") : inDollars(cost);
    return `${pace} · ${price} · ${this.#noVerdicts} no verdict`;
  }

  conclude(study: Study): void {
    const { models } = this;
    for (const [name, { ask, last, count }] of this.#failures) {
      const halt = models.carrier && models.callerOf(name).halt;
      models.leave(explain(study, models, ask, halt ?? last, count));
    }
    if (this.#unreadRulings === 0) return;
    const replies = counted(this.#unreadRulings, "adjudicator's reply holds", "adjudicators' replies hold");
    models.options.onNotice?.(`${replies} no ruling. Such a dispute stays open for another adjudicator.`);
  }
}
