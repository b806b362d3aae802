/** What a run would call and cost, before anything is written. */
import { mostCostOf, roughTokens } from "../../actors/models/model.js";
import type { Actor } from "../../protocol/actor.js";
import type { Spending } from "../../protocol/traffic.js";
import type { Models } from "./models.js";

/** So many calls, with packets like these. */
export interface Demand {
  actor: Actor;
  role: "auditor" | "adjudicator";
  calls: number;
  examples: string[];
  /** How many items each reply has to cover. */
  subjects: number;
}

export interface ModelEstimate {
  actor: string;
  role: Demand["role"];
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** The length of a reply is the mean of this model's replies in the study, not an assumption. */
  measured: boolean;
  /** US dollars. Null for a model with no known price. */
  cost: number | null;
  /** If every reply ran to its token limit. */
  mostCost: number | null;
}

export interface Estimate {
  models: ModelEstimate[];
  calls: number;
  /** Null if any model has no known price. */
  cost: number | null;
}

/** Between a terse verdict and a reasoning model's thinking. */
const ASSUMED_REPLY_TOKENS = 1_000;
const LARGE = { calls: 500, cost: 1 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function estimateOne(models: Models, spending: Spending[], demand: Demand): ModelEstimate {
  const { actor, role, calls, examples, subjects } = demand;
  const model = models.of(actor.name);
  const seen = spending.find((one) => one.actor === actor.name && one.outputTokens > 0);
  const input = Math.round(mean(examples.map(roughTokens)));
  const output = Math.round(
    seen ? seen.outputTokens / seen.replies : Math.min(model.outputLimit, ASSUMED_REPLY_TOKENS * subjects),
  );
  return {
    actor: actor.name,
    role,
    calls,
    inputTokens: calls * input,
    outputTokens: calls * output,
    measured: seen !== undefined,
    cost: model.tariff ? calls * model.tariff({ input, output }) : null,
    mostCost: model.tariff ? calls * mean(examples.map((text) => mostCostOf(model, text) ?? 0)) : null,
  };
}

/** One for each model, however many rounds it works in. */
function merged(demands: Demand[]): Demand[] {
  const byActor = new Map<string, Demand>();
  for (const demand of demands.filter(({ calls }) => calls > 0)) {
    const { calls = 0, examples = [] } = byActor.get(demand.actor.name) ?? {};
    byActor.set(demand.actor.name, {
      ...demand,
      calls: calls + demand.calls,
      examples: [...examples, ...demand.examples],
    });
  }
  return [...byActor.values()];
}

export function estimateOf(models: Models, spending: Spending[], demands: Demand[]): Estimate {
  const each = merged(demands).map((demand) => estimateOne(models, spending, demand));
  return {
    models: each,
    calls: each.reduce((sum, { calls }) => sum + calls, 0),
    cost: each.reduce<number | null>((sum, { cost }) => (sum === null || cost === null ? null : sum + cost), 0),
  };
}

/** Worth a question, where no cap limits it. */
export function isLarge({ calls, models }: Estimate): boolean {
  return calls >= LARGE.calls || models.reduce((sum, { cost }) => sum + (cost ?? 0), 0) >= LARGE.cost;
}
