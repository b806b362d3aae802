/** Reads the body of a successful response, in each provider's documented shape. */
import * as z from "zod";
import type { Usage } from "../../protocol/traffic.js";
import type { Dialect } from "./address.js";

export interface Completion {
  text: string;
  /** Thinking that the provider returns apart from the text. It is kept, and never read as the reply. */
  reasoning?: string;
  /** The model that served it. */
  model?: string;
  /** In the provider's own words. */
  finishReason?: string;
  usage?: Usage;
  /** Why the text must not be read as a verdict. */
  stopped?: "refused" | "cut-off";
}

const CUT_OFF = /^(length|max_tokens|model_length|model_context_window_exceeded|pause_turn|continuation|abort)$/i;
const REFUSED = /^(content_filter|refusal|\w*safety|recitation|blocklist|prohibited_content|spii|language)$/i;

/** Servers write null, nothing or something odd for what they do not have. That must not cost a reply that is paid for. */
const maybe = <Type extends z.ZodType>(type: Type) =>
  type
    .nullish()
    .catch(undefined)
    .transform((value) => value ?? undefined);
const text = maybe(z.string());
const count = maybe(z.int().min(0));
const blocks = z.array(z.object({ text, thought: maybe(z.boolean()), thinking: z.unknown().optional() }));
type Blocks = z.infer<typeof blocks>;

const spokenIn = (parts: Blocks): string => parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join("");

function thoughtIn(parts: Blocks): string | undefined {
  const thoughts = parts.map((part) => (part.thought ? part.text : part.thinking));
  return thoughts.filter((thought) => typeof thought === "string").join("") || undefined;
}

const openai = z
  .object({
    model: text,
    choices: z.array(
      z.object({
        finish_reason: text,
        message: z.object({
          content: z.union([z.string(), blocks]).nullish(),
          refusal: text,
          reasoning: text,
          reasoning_content: text,
        }),
      }),
    ),
    usage: maybe(
      z.object({
        prompt_tokens: count,
        completion_tokens: count,
        total_tokens: count,
        prompt_tokens_details: maybe(z.object({ cached_tokens: count })),
        completion_tokens_details: maybe(z.object({ reasoning_tokens: count })),
      }),
    ),
  })
  .transform(({ model, choices: [choice], usage }): Completion | undefined => {
    if (!choice || choice.finish_reason === "error") return undefined;
    const { content, refusal = "", reasoning, reasoning_content } = choice.message;
    const { prompt_tokens: input = 0, completion_tokens = 0, total_tokens = 0 } = usage ?? {};
    return {
      text: (typeof content === "string" ? content : spokenIn(content ?? [])) + refusal,
      reasoning: reasoning_content || reasoning || undefined,
      model,
      finishReason: choice.finish_reason,
      stopped: refusal ? "refused" : undefined,
      usage: {
        input,
        // Some servers count thinking only in the total.
        output: Math.max(completion_tokens, total_tokens - input),
        cached: usage?.prompt_tokens_details?.cached_tokens,
        reasoning: usage?.completion_tokens_details?.reasoning_tokens,
      },
    };
  });

const anthropic = z
  .object({
    model: text,
    content: blocks,
    stop_reason: text,
    usage: maybe(
      z.object({
        input_tokens: count,
        output_tokens: count,
        cache_creation_input_tokens: count,
        cache_read_input_tokens: count,
      }),
    ),
  })
  .transform(
    ({ model, content, stop_reason, usage }): Completion => ({
      text: spokenIn(content),
      reasoning: thoughtIn(content),
      model,
      finishReason: stop_reason,
      usage: usage && {
        input:
          (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0),
        output: usage.output_tokens ?? 0,
        cached: usage.cache_read_input_tokens,
      },
    }),
  );

const google = z
  .object({
    modelVersion: text,
    candidates: maybe(z.array(z.object({ content: maybe(z.object({ parts: maybe(blocks) })), finishReason: text }))),
    promptFeedback: maybe(z.object({ blockReason: text })),
    usageMetadata: maybe(
      z.object({
        promptTokenCount: count,
        candidatesTokenCount: count,
        thoughtsTokenCount: count,
        cachedContentTokenCount: count,
      }),
    ),
  })
  .transform(({ modelVersion, candidates, promptFeedback, usageMetadata: usage }): Completion | undefined => {
    const [candidate] = candidates ?? [];
    if (!candidate && !promptFeedback?.blockReason) return undefined;
    const parts = candidate?.content?.parts ?? [];
    return {
      text: spokenIn(parts),
      reasoning: thoughtIn(parts),
      model: modelVersion,
      finishReason: candidate?.finishReason ?? promptFeedback?.blockReason,
      stopped: candidate ? undefined : "refused",
      usage: usage && {
        input: usage.promptTokenCount ?? 0,
        output: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
        cached: usage.cachedContentTokenCount,
        reasoning: usage.thoughtsTokenCount,
      },
    };
  });

const SHAPES = { openai, anthropic, google };

/** Undefined when the body is not a completion. */
export function readCompletion(dialect: Dialect, body: unknown): Completion | undefined {
  const completion = SHAPES[dialect].safeParse(body).data;
  if (!completion) return undefined;
  const { text, reasoning, model, finishReason = "" } = completion;
  const stopped = CUT_OFF.test(finishReason) ? "cut-off" : REFUSED.test(finishReason) ? "refused" : completion.stopped;
  // No packet is empty, so a server that counts no input has not counted, and its calls are not free.
  const usage = completion.usage?.input ? completion.usage : undefined;
  // JSON can spell half of a surrogate pair, and the ledger's canonical form cannot.
  return {
    text: text.toWellFormed(),
    reasoning: reasoning?.toWellFormed(),
    model: model?.toWellFormed(),
    finishReason: completion.finishReason?.toWellFormed(),
    usage,
    stopped,
  };
}
