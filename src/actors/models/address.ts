import { type Provider, parseSpec } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";

/** A model as its spec names it. */
export interface Address {
  provider: Provider;
  model: string;
  url?: string;
}

export function addressOf(spec: string): Address {
  const parsed = parseSpec(spec);
  if (parsed.channel === "api") return { provider: parsed.provider, model: parsed.model, url: parsed.url };
  throw new CorrigendaError(
    "BAD_ACTOR",
    `${spec} is not a model that can be called.`,
    "Use openai:MODEL, anthropic:MODEL, google:MODEL, ollama:MODEL or compatible:MODEL@URL.",
  );
}

/** Ollama and compatible servers speak OpenAI's chat completions. */
export type Dialect = "openai" | "anthropic" | "google";

export const dialectOf = ({ provider }: Address): Dialect =>
  provider === "anthropic" || provider === "google" ? provider : "openai";

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
