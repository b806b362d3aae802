import type { Price } from "../../actors/models/prices.js";
import type { Sampling } from "../../actors/models/request.js";
import type { Input } from "../../datasets/index.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { RunOptions } from "../options.js";

/** Temperature, effort and token limit apply to each model for which the plan sets none. */
export interface ModelOptions extends RunOptions, Sampling {
  /** Calls at once, to all models together. Default: 8, or 256 through a queue. */
  concurrency?: number;
  /** Calls a minute, to each model. */
  rate?: number;
  /** Seconds to wait for a reply. Default: an hour. */
  timeout?: number;
  /** US dollars, for the whole study. */
  maxCost?: number;
  /** For the whole study. */
  maxCalls?: number;
  /** For each model that has no price in the plan or the price list. */
  price?: Price;
  /** Only this many disputes go to the adjudicators, strongest first, and no spot checks. */
  top?: number;
  /** A Redis address: workers carry the calls. */
  queue?: string;
  /** A file to write the calls to, in place of making them. */
  batchOut?: string;
  /** Files of batch results to file. No call is made. */
  batchIn?: readonly Input[];
}

export type Route = "api" | "batch" | "queue";

export function routeOf({ queue, batchOut, batchIn }: ModelOptions): Route {
  if (batchOut === undefined && !batchIn) return queue === undefined ? "api" : "queue";
  if (queue === undefined) return "batch";
  throw new CorrigendaError("BAD_OPTION", "Calls go by batch files or by a queue, not both.", "Leave one out.");
}

/** Why a run left work undone. The same command resumes it. */
export interface Unfinished {
  code: "BUDGET_REACHED" | "KEY_REFUSED" | "MODEL_REFUSED" | "QUOTA_EXHAUSTED" | "CALLS_FAILED" | "AWAITS_BATCH";
  message: string;
  nextStep: string;
}
