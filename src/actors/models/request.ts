/**
 * A model's requests differ only in the packet's text. So each provider's SDK, which knows what every model accepts,
 * writes the request once with a blank for the text. Going through it for each call would cost more than the ledger does.
 */
import { CorrigendaError } from "../../protocol/errors.js";
import type { Address } from "./address.js";

export interface Sampling {
  temperature?: number;
  /** A level such as `low` or `high`, or for Anthropic and Google a number of thinking tokens. */
  reasoningEffort?: string;
  maxTokens?: number;
}

/** A request's JSON body, with a blank where the packet goes. */
export type Form = Record<string, unknown>;

const BLANK = "{packet}";

export function fillIn(form: Form, packet: string): string {
  return JSON.stringify(form).replace(`"${BLANK}"`, () => JSON.stringify(packet));
}

type Fetch = typeof globalThis.fetch;
type Thinking = { level?: string; tokens?: number };

/** Claude up to 4.5 and Gemini 2.5 take only a number of thinking tokens. Each of these fits the default reply limit. */
const TAKES_NO_LEVEL = /claude-(3|[a-z]+-4(-[015])?(-\d{8})?$)|gemini-2\.5/;
const TOKENS_FOR_LEVEL = new Map(Object.entries({ minimal: 1_024, low: 2_048, medium: 6_144, high: 12_288 }));

/** OpenAI's SDK changes each of these to the nearest level that the model takes. */
const FITTED_LEVELS = ["none", "minimal", "low", "medium", "high", "xhigh"] as const;

function thinkingOf({ provider, model }: Address, effort: string | undefined): Thinking {
  if (effort === undefined) return {};
  if (/^\d+$/.test(effort)) return { tokens: Number(effort) };
  const tokens = provider !== "openai" && TAKES_NO_LEVEL.test(model) && TOKENS_FOR_LEVEL.get(effort);
  return tokens ? { tokens } : { level: effort };
}

async function sdkCall({ provider, model }: Address, { level, tokens }: Thinking, fetch: Fetch) {
  const offline = { apiKey: "none", baseURL: "http://localhost", fetch };
  if (provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    const thinking = tokens ? { type: "enabled", budgetTokens: tokens } : level ? { type: "adaptive" } : undefined;
    return { sdk: createAnthropic(offline)(model), options: { effort: level, thinking } };
  }
  if (provider === "google") {
    const { createGoogle } = await import("@ai-sdk/google");
    const thinkingConfig =
      (level ?? tokens) === undefined ? undefined : { thinkingLevel: level, thinkingBudget: tokens };
    return { sdk: createGoogle(offline)(model), options: { thinkingConfig } };
  }
  const { createOpenAI } = await import("@ai-sdk/openai");
  const reasoning = FITTED_LEVELS.find((fitted) => fitted === level);
  const options = { reasoningEffort: reasoning ? undefined : (level ?? tokens) };
  return { sdk: createOpenAI(offline).chat(model), options, reasoning };
}

/** For some Claude models the SDK binds thinking to a conversation. That needs a beta header, and we have only one turn. */
function withoutBetaFields(form: Form, effort: string | undefined): Form {
  if (effort === undefined) delete form.thinking;
  else delete (form.thinking as Form | undefined)?.block_binding;
  return form;
}

async function vendorForm(address: Address, { temperature, reasoningEffort, maxTokens }: Sampling): Promise<Form> {
  let form: Form | undefined;
  const keepBody: Fetch = async (_url, request) => {
    form = JSON.parse(String(request?.body)) as Form;
    throw new Error("Only the body was wanted.");
  };
  const { sdk, options, reasoning } = await sdkCall(address, thinkingOf(address, reasoningEffort), keepBody);
  try {
    await sdk.doGenerate({
      prompt: [{ role: "user", content: [{ type: "text", text: BLANK }] }],
      temperature,
      reasoning,
      maxOutputTokens: maxTokens,
      providerOptions: { [address.provider]: options },
    });
  } catch (error) {
    if (!form && !reasoningEffort) throw error;
  }
  if (form) return withoutBetaFields(form, reasoningEffort);
  const message = `${address.provider}:${address.model} has no reasoning effort "${reasoningEffort}".`;
  throw new CorrigendaError("BAD_SETTING", message, "Give a level such as low, medium or high.");
}

export async function formOf(address: Address, sampling: Sampling): Promise<Form> {
  if (address.provider !== "ollama" && address.provider !== "compatible") return vendorForm(address, sampling);
  const { temperature, reasoningEffort: reasoning_effort, maxTokens: max_tokens } = sampling;
  const settings = Object.entries({ temperature, reasoning_effort, max_tokens }).filter(([, set]) => set !== undefined);
  return { model: address.model, ...Object.fromEntries(settings), messages: [{ role: "user", content: BLANK }] };
}

interface SentSettings {
  temperature?: number;
  max_completion_tokens?: number;
  max_tokens?: number;
  maxOutputTokens?: number;
  reasoning_effort?: string;
  output_config?: { effort?: string };
  thinking?: { budget_tokens?: number };
  thinkingConfig?: { thinkingLevel?: string; thinkingBudget?: number };
}

/** What the form really asks for, which the SDK may have changed. */
export function samplingIn(form: Form): Sampling {
  const sent = (form.generationConfig ?? form) as SentSettings;
  const level = sent.reasoning_effort ?? sent.output_config?.effort ?? sent.thinkingConfig?.thinkingLevel;
  const tokens = sent.thinking?.budget_tokens ?? sent.thinkingConfig?.thinkingBudget;
  return {
    temperature: sent.temperature,
    maxTokens: sent.max_completion_tokens ?? sent.max_tokens ?? sent.maxOutputTokens,
    reasoningEffort: level ?? tokens?.toString(),
  };
}
