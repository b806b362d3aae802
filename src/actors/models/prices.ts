/** What a model's calls cost. A model with no known price has no tariff: it is never taken to be free. */
import type { Usage } from "../../protocol/traffic.js";
import type { Address } from "./address.js";

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** US dollars for one call. */
export type Tariff = (usage: Usage) => number;

function listing({ provider, url }: Address): { providerId: string } | { providerApiUrl: string } | undefined {
  if (provider === "compatible") return url?.startsWith("https:") ? { providerApiUrl: url } : undefined;
  return provider === "ollama" ? undefined : { providerId: provider };
}

export function flatTariff(price: Price | undefined): Tariff | undefined {
  return price && (({ input, output }) => (input * price.input + output * price.output) / 1e6);
}

/** From the list that comes with the package. Nothing is fetched. */
export async function listedTariff(address: Address, isBatch: boolean): Promise<Tariff | undefined> {
  const seller = listing(address);
  if (!seller) return undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const priceContext = isBatch ? { processing: "batch" } : undefined;
  const found = calcPrice({ input_tokens: 1, output_tokens: 1 }, address.model, { ...seller, priceContext });
  if (found?.model_price.output_mtok === undefined) return undefined;
  // A list of this one model spares each call the search.
  const provider = { ...found.provider, models: [{ ...found.model, prices: found.model_price }] };
  return ({ input, output, cached = 0 }) => {
    const usage = { input_tokens: input, output_tokens: output, cache_read_tokens: Math.min(cached, input) };
    return calcPrice(usage, address.model, { provider })?.total_price ?? 0;
  };
}
