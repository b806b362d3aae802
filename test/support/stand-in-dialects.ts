/** How each provider's documented API reads a request, and words a reply or an error. */

type Finish = "stop" | "length" | "refusal" | "blocked";

export interface Said {
  text: string;
  finish?: Finish;
  thinking?: string;
  usage?: { input: number; output: number };
}

export type Trouble = "bad-key" | "no-model" | "rate-limit" | "daily-quota" | "no-credit" | "overloaded" | "too-long";

// biome-ignore lint/suspicious/noExplicitAny: a request's body is whatever was sent
export type Json = any;

export interface Dialect {
  keyIn(headers: Record<string, unknown>): string | undefined;
  /** Throws what the provider would answer with HTTP 400. */
  read(body: Json, path: string, headers: Record<string, unknown>): { model: string; prompt: string };
  reply(model: string, said: Required<Omit<Said, "thinking">> & Said): Json;
  error(status: number, message: string, code?: string, details?: Json): Json;
  troubles: Record<Trouble, [status: number, message: string, code?: string, details?: Json]>;
}

function demand(condition: unknown, message: string): void {
  if (!condition) throw new Error(message);
}

const textOf = (content: Json): string =>
  typeof content === "string" ? content : content.map((part: Json) => part.text).join("");
const promptOf = (messages: Json): string => messages.map((message: Json) => textOf(message.content)).join("\n\n");

const openai: Dialect = {
  keyIn: ({ authorization }) => (authorization as string | undefined)?.replace(/^Bearer /, ""),
  read(body) {
    demand(body.model && body.messages?.length, "model and messages are required.");
    if (/^(o\d|gpt-5)/.test(body.model)) {
      demand(body.max_tokens === undefined, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.");
      demand((body.temperature ?? 1) === 1, "Unsupported value: 'temperature'.");
    }
    return { model: body.model, prompt: promptOf(body.messages) };
  },
  reply: (model, { text, finish, thinking, usage }) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1,
    model,
    choices: [
      {
        index: 0,
        message: {
          role: "assistant",
          content: finish === "refusal" ? null : text,
          refusal: finish === "refusal" ? text : null,
          reasoning_content: thinking,
        },
        finish_reason: { stop: "stop", length: "length", refusal: "stop", blocked: "content_filter" }[finish],
      },
    ],
    usage: { prompt_tokens: usage.input, completion_tokens: usage.output, total_tokens: usage.input + usage.output },
  }),
  error: (_status, message, code) => ({ error: { message, type: "invalid_request_error", param: null, code } }),
  troubles: {
    "bad-key": [401, "Incorrect API key provided: {key}.", "invalid_api_key"],
    "no-model": [404, "The model does not exist.", "model_not_found"],
    "rate-limit": [429, "Rate limit reached on requests per min (RPM).", "rate_limit_exceeded"],
    "daily-quota": [429, "Rate limit reached on requests per day (RPD).", "rate_limit_exceeded"],
    "no-credit": [429, "You exceeded your current quota.", "insufficient_quota"],
    overloaded: [503, "The engine is currently overloaded."],
    "too-long": [400, "This model's maximum context length is exceeded.", "context_length_exceeded"],
  },
};

const anthropic: Dialect = {
  keyIn: (headers) => headers["x-api-key"] as string | undefined,
  read(body, _path, headers) {
    demand(headers["anthropic-version"], "anthropic-version: header is required");
    demand(body.model && body.messages?.length && body.max_tokens, "model, messages and max_tokens are required");
    demand((body.temperature ?? 1) <= 1, "temperature: range: 0..1");
    return { model: body.model, prompt: promptOf(body.messages) };
  },
  reply: (model, { text, finish, thinking, usage }) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model,
    content: [...(thinking ? [{ type: "thinking", thinking, signature: "s" }] : []), { type: "text", text }],
    stop_reason: { stop: "end_turn", length: "max_tokens", refusal: "refusal", blocked: "refusal" }[finish],
    stop_sequence: null,
    usage: { input_tokens: usage.input, output_tokens: usage.output, cache_read_input_tokens: null },
  }),
  error: (_status, message, type = "invalid_request_error", details) => ({
    type: "error",
    error: { type, message, details },
  }),
  troubles: {
    "bad-key": [401, "invalid x-api-key {key}", "authentication_error"],
    "no-model": [404, "model: not found", "not_found_error"],
    "rate-limit": [429, "This request would exceed your rate limit per minute.", "rate_limit_error"],
    "daily-quota": [429, "Limit reached.", "rate_limit_error", { error_code: "enforced_spend_limit_reached" }],
    "no-credit": [400, "Your credit balance is too low."],
    overloaded: [529, "Overloaded", "overloaded_error"],
    "too-long": [413, "Request exceeds the maximum size.", "request_too_large"],
  },
};

const googleQuota = (quotaId: string): Dialect["troubles"][Trouble] => [
  429,
  "You exceeded your current quota, please check your plan and billing details.",
  "RESOURCE_EXHAUSTED",
  [
    { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
    { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "0.05s" },
  ],
];

const google: Dialect = {
  keyIn: (headers) => headers["x-goog-api-key"] as string | undefined,
  read(body, path) {
    demand(body.contents?.length && !body.messages, "contents is not specified");
    const model = decodeURIComponent(/models\/(.*):/.exec(path)?.[1] ?? "");
    return { model, prompt: body.contents.map(({ parts }: Json) => textOf(parts)).join("\n\n") };
  },
  reply: (modelVersion, { text, finish, thinking, usage }) => ({
    ...(finish === "blocked"
      ? { promptFeedback: { blockReason: "OTHER" } }
      : {
          candidates: [
            {
              content: { role: "model", parts: [...(thinking ? [{ text: thinking, thought: true }] : []), { text }] },
              finishReason: { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[finish],
            },
          ],
        }),
    usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
    modelVersion,
  }),
  error: (code, message, status = "INVALID_ARGUMENT", details) => ({ error: { code, message, status, details } }),
  troubles: {
    "bad-key": [400, "API key not valid: {key}", "INVALID_ARGUMENT", [{ reason: "API_KEY_INVALID" }]],
    "no-model": [404, "The model is not found for API version v1beta.", "NOT_FOUND"],
    "rate-limit": googleQuota("GenerateRequestsPerMinutePerProjectPerModel"),
    "daily-quota": googleQuota("GenerateRequestsPerDayPerProjectPerModel"),
    "no-credit": [402, "Payment required."],
    overloaded: [503, "The model is overloaded.", "UNAVAILABLE"],
    "too-long": [400, "The input token count exceeds the maximum."],
  },
};

export function dialectAt(path: string): Dialect | undefined {
  if (path === "/v1/chat/completions") return openai;
  if (path === "/v1/messages") return anthropic;
  return /^\/v1beta\/models\/[^/]+:generateContent$/.test(path) ? google : undefined;
}
