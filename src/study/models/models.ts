/** The models of one run, checked and ready before anything is written. */
import type { BatchFile } from "../../actors/batch/requests.js";
import { Caller } from "../../actors/calls/caller.js";
import type { Carrier } from "../../actors/calls/carrier.js";
import { type Address, dialectOf } from "../../actors/models/address.js";
import { type Model, prepareModel } from "../../actors/models/model.js";
import type { Tariff } from "../../actors/models/prices.js";
import type { Actor } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { settingsOf } from "../../protocol/roster.js";
import type { Study } from "../../protocol/state.js";
import { type ModelOptions, type Route, routeOf, type Unfinished } from "./options.js";

const DEFAULT_CONCURRENCY = { api: 8, batch: 1, queue: 256 };

export const distinct = (actors: Actor[]): Actor[] => [...new Map(actors.map((actor) => [actor.name, actor])).values()];
export const isCalled = ({ channel }: Actor): boolean => channel === "api";

export class Models {
  readonly route: Route;
  readonly concurrency: number;
  readonly unfinished: Unfinished[] = [];
  readonly batches: BatchFile[] = [];
  carrier?: Carrier;
  readonly #models = new Map<string, Model>();
  readonly #callers = new Map<string, Caller>();

  constructor(readonly options: ModelOptions) {
    this.route = routeOf(options);
    this.concurrency = Math.max(1, options.concurrency || DEFAULT_CONCURRENCY[this.route]);
  }

  async prepare({ plan }: Study, { name, spec }: Actor): Promise<Model> {
    const known = this.#models.get(name);
    if (known) return known;
    const { options } = this;
    const planned = settingsOf(plan, name);
    const model = await prepareModel(spec, {
      temperature: planned?.temperature ?? options.temperature,
      reasoningEffort: planned?.reasoningEffort ?? options.reasoningEffort,
      maxTokens: planned?.maxTokens ?? options.maxTokens,
      price: planned?.price,
      priceIfUnlisted: options.price,
      isCapped: options.maxCost !== undefined,
      isBatch: this.route === "batch",
    });
    for (const notice of model.notices) options.onNotice?.(notice);
    this.#models.set(name, model);
    return model;
  }

  get isEmpty(): boolean {
    return this.#models.size === 0;
  }

  calls({ name }: Actor): boolean {
    return this.#models.has(name);
  }

  of(name: string): Model {
    const model = this.#models.get(name);
    if (!model) throw new Error(`The model ${name} was not prepared.`);
    return model;
  }

  tariffOf(name: string): Tariff | undefined {
    return this.#models.get(name)?.tariff;
  }

  callerOf(name: string): Caller {
    const { carrier, concurrency, options } = this;
    if (!carrier) throw new Error("Batch files have no caller.");
    const onWait = (milliseconds: number, cause: string): void =>
      options.onNotice?.(`Waiting ${Math.round(milliseconds / 1000)} s for ${name}. ${cause}`);
    const rate = this.route === "api" ? options.rate : undefined;
    return this.#callers.getOrInsertComputed(name, () => new Caller(carrier, { concurrency, rate, onWait }));
  }

  stop(): void {
    for (const caller of this.#callers.values()) caller.stop();
  }

  leave(unfinished: Unfinished): void {
    if (!this.unfinished.some(({ message }) => message === unfinished.message)) this.unfinished.push(unfinished);
  }
}

function checkFitsBatch(actor: Actor, { address }: Model): void {
  if (dialectOf(address) === "openai") return;
  throw new CorrigendaError(
    "NO_BATCH_FORMAT",
    `Batch files hold OpenAI chat completions, which ${actor.name} does not take.`,
    "Call it directly, in a run without --batch-out.",
  );
}

/** A cap is only as good as the price of every reply under it, earlier ones included. */
async function checkPrices(models: Models, study: Study, called: Actor[]): Promise<void> {
  const unpriced = study.spending.filter((spending) => spending.unpriced > 0);
  const earlier = study.actors.filter(({ name }) => unpriced.some(({ actor }) => actor === name));
  for (const actor of [...called, ...earlier]) {
    if ((await models.prepare(study, actor)).tariff) continue;
    throw new CorrigendaError(
      "NO_PRICE",
      `--max-cost cannot be kept: ${actor.name} has no known price, and that does not make it free.`,
      "Give its dollars for a million input and output tokens, as in --price 0.5,1.5 (0,0 for your own server), or cap with --max-calls.",
    );
  }
}

/** Everything but the keys and the queue, so that a dry run needs neither. */
export async function prepareModels(study: Study, actors: Actor[], options: ModelOptions): Promise<Models> {
  const called = actors.filter(isCalled);
  const models = new Models(options);
  for (const actor of called) {
    const model = await models.prepare(study, actor);
    if (options.batchOut !== undefined) checkFitsBatch(actor, model);
  }
  if (options.maxCost !== undefined) await checkPrices(models, study, called);
  return models;
}

async function carrierFor({ route, options }: Models, addresses: Address[]): Promise<Carrier | undefined> {
  if (route === "batch" || addresses.length === 0) return undefined;
  if (options.queue !== undefined) {
    return (await import("../../actors/queue/carrier.js")).queueCarrier(options.queue, options);
  }
  return (await import("../../actors/calls/http.js")).httpCarrier(addresses, options.timeout);
}

/** Call it before writing anything, with every actor of the run: it finds a missing key, price or queue. */
export async function withModels<Result>(
  study: Study,
  actors: Actor[],
  options: ModelOptions,
  work: (models: Models) => Promise<Result>,
): Promise<Result> {
  const models = await prepareModels(study, actors, options);
  const addresses = actors.filter(isCalled).map(({ name }) => models.of(name).address);
  models.carrier = await carrierFor(models, addresses);
  try {
    return await work(models);
  } finally {
    await models.carrier?.close();
  }
}
