/** A model that is ready to be asked, whichever way its calls are carried. */
import { type Address, addressOf } from "./address.js";
import { flatTariff, listedTariff, type Price, type Tariff } from "./prices.js";
import { type Form, formOf, type Sampling, samplingIn } from "./request.js";

export interface Model {
  address: Address;
  form: Form;
  tariff?: Tariff;
  /** The most tokens that a reply is expected to take. Under a cost cap the request enforces it. */
  outputLimit: number;
  /** Settings that this model does not take. */
  notices: string[];
}

export interface ModelTerms extends Sampling {
  price?: Price;
  priceIfUnlisted?: Price;
  /** A cost cap needs every reply to have a limit. */
  isCapped: boolean;
  isBatch: boolean;
}

/** Room to think in, except for OpenAI's models from before thinking, some of which take no more than 4,096. */
const defaultLimit = ({ model }: Address): number => (/^(ft:)?gpt-[34]/.test(model) ? 4_096 : 16_000);

function noticesOn(spec: string, asked: Sampling, form: Form): string[] {
  const sent = samplingIn(form);
  const effort = sent.reasoningEffort?.replace(/^\d+$/, "a budget of $& thinking tokens");
  return [
    sent.temperature !== asked.temperature &&
      `${spec} does not take the temperature ${asked.temperature}, so ${sent.temperature ?? "none"} is sent.`,
    sent.reasoningEffort !== asked.reasoningEffort &&
      `${spec} does not take the effort ${asked.reasoningEffort}, so ${effort ?? "no effort"} is sent.`,
  ].filter((notice) => typeof notice === "string");
}

export async function prepareModel(spec: string, terms: ModelTerms): Promise<Model> {
  const address = addressOf(spec);
  const needsLimit = terms.isCapped || address.provider === "anthropic";
  const maxTokens = terms.maxTokens ?? (needsLimit ? defaultLimit(address) : undefined);
  const form = await formOf(address, { ...terms, maxTokens });
  return {
    address,
    form,
    tariff:
      flatTariff(terms.price) ?? (await listedTariff(address, terms.isBatch)) ?? flatTariff(terms.priceIfUnlisted),
    outputLimit: samplingIn(form).maxTokens ?? defaultLimit(address),
    notices: noticesOn(spec, terms, form),
  };
}

/** A token is at least a byte, and a chat's frame adds a few. */
const FRAME_TOKENS = 64;

/** The most that a call can cost. */
export function mostCostOf({ tariff, outputLimit }: Model, packet: string): number | undefined {
  return tariff?.({ input: Buffer.byteLength(packet) + FRAME_TOKENS, output: outputLimit });
}

/** For estimates, and for servers that report no usage. Mathematics takes more tokens than prose. */
export const roughTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3.5);
