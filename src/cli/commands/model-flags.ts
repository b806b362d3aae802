/** The options of every command that calls models. Their names are the library's, so they are passed straight on. */
import { type Command, InvalidArgumentError } from "commander";
import type { Price } from "../../actors/models/prices.js";
import { wholeNumber } from "../options.js";

function amount(text: string): number | undefined {
  const digits = text.trim().replace(/^\$/, "");
  return /^(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(digits) ? Number(digits) : undefined;
}

function dollars(text: string): number {
  const value = amount(text);
  if (value !== undefined) return value;
  throw new InvalidArgumentError("Give US dollars with a decimal point and no other sign, as in 0.50.");
}

function temperature(text: string): number {
  const value = amount(text);
  if (value !== undefined && value <= 2) return value;
  throw new InvalidArgumentError("Give a number from 0 to 2, as in 0.7.");
}

function price(text: string): Price {
  const [input, output, ...more] = text.split(",").map(amount);
  if (input !== undefined && output !== undefined && more.length === 0) return { input, output };
  throw new InvalidArgumentError("Give the dollars for a million input and output tokens, as in 0.5,1.5.");
}

export function withModelOptions(command: Command): Command {
  return command
    .optionsGroup("Spending:")
    .option("--max-cost <dollars>", "stop before the whole study costs more", dollars)
    .option("--max-calls <n>", "stop once the whole study has made this many calls", wholeNumber(0))
    .option("--top <n>", "send only this many disputes to the adjudicator, strongest first", wholeNumber(0))
    .option("--price <in,out>", "dollars for a million tokens, for models with no known price", price)
    .optionsGroup("Calls:")
    .option("--concurrency <n>", "calls at once (default: 8)", wholeNumber(1))
    .option("--rate <n>", "calls a minute, to each model", wholeNumber(1))
    .option("--timeout <seconds>", "how long to wait for a reply (default: 3600)", wholeNumber(1))
    .option("--temperature <t>", "for models that the plan gives none", temperature)
    .option("--reasoning-effort <level>", "as in low or high, for models that the plan gives none")
    .option("--max-tokens <n>", "the longest reply, for models that the plan gives no limit", wholeNumber(1));
}
