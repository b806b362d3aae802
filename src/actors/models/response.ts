/** From what came back to what it means: a completion, or a failure of a kind that says what to do next. */
import { LIMITS } from "../../protocol/limits.js";
import type { Dialect } from "./address.js";
import { type Completion, readCompletion } from "./completion.js";

/** Why a call can end with no response at all. */
export const FAULTS = ["unreachable", "dropped", "rejected", "lost"] as const;

/** What a carrier brings back, with any key blotted out. */
export type RawReply =
  { status: number; body: string; retryAfterMs?: number } | { fault: (typeof FAULTS)[number]; cause: string };

export const OVERLONG: RawReply = {
  fault: "lost",
  cause: `the reply is over the limit of ${LIMITS.replyBytes / 2 ** 20} MiB`,
};

export interface Failure {
  /**
   * | Kind                    | Tried again | May be billed | Concerns   |
   * | `busy`, `unreachable`   | yes         | no            | the moment |
   * | `dropped`               | yes         | yes           | the moment |
   * | `rejected`              | no          | no            | this call  |
   * | `lost`                  | no          | yes           | this call  |
   * | `key`, `model`, `quota` | no          | no            | every call |
   */
  kind: (typeof FAULTS)[number] | "busy" | "key" | "model" | "quota";
  cause: string;
  retryAfterMs?: number;
}

export type CallResult = { completion: Completion } | { failure: Failure };

export const isPassing = ({ kind }: Failure): boolean => ["busy", "unreachable", "dropped"].includes(kind);
export const mayBeBilled = ({ kind }: Failure): boolean => kind === "dropped" || kind === "lost";
export const meetsEveryCall = ({ kind }: Failure): boolean => ["key", "model", "quota"].includes(kind);

const LONGEST_CAUSE = 400;
/** A longer wait is a quota in all but name. */
const LONGEST_WAIT_MS = 15 * 60_000;

// Google words its per-minute limit as "exceeded your current quota, check your plan and billing", so neither word tells.
const NO_CREDIT =
  /insufficient_quota|credit.balance|spend.limit|billing_(hard_limit|not_active|error)|(usage|hard)_limit|API usage limits/i;
const DAILY = /per.?day|\bdaily\b/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid.api.key|incorrect API key/i;
const NO_MODEL =
  /model_not_found|not a valid model|invalid model|(unknown|no such) model|unsupported_(parameter|value)/i;
/** OpenAI and Azure give a code, OpenRouter the flagged input, and Anthropic only a sentence. */
const POLICY =
  /"(?:code|error_type)":\s*"(invalid_prompt|content_filter|content_policy_violation)"|"flagged_input":|"message":\s*"Output blocked by content filter/;
/** A gateway gave up waiting, while the model may have gone on. */
const GATEWAY_TIMEOUTS = [504, 524];

export function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function messageIn(json: unknown, body: string): string {
  const { error, message, detail } = Object(Array.isArray(json) ? json[0] : json);
  const said = [error?.message, error, message, detail].find((value) => typeof value === "string");
  const line = (said ?? body)
    .slice(0, 10 * LONGEST_CAUSE)
    .replace(/\s+/g, " ")
    .trim();
  // OpenAI repeats both ends of a wrong key around a row of stars.
  return line
    .replace(/\S*\*{4,}\S*/g, "[key]")
    .slice(0, LONGEST_CAUSE)
    .toWellFormed();
}

function kindOf(status: number, body: string, retryAfterMs = 0): Failure["kind"] {
  if (status === 402 || (status === 429 && DAILY.test(body))) return "quota";
  if ([400, 403, 429].includes(status) && NO_CREDIT.test(body)) return "quota";
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(body))) return "key";
  if ((status >= 300 && status < 400) || status === 404 || status === 405) return "model";
  if (status === 400 && NO_MODEL.test(body)) return "model";
  if (retryAfterMs > LONGEST_WAIT_MS) return "quota";
  if ([429, 503, 529].includes(status)) return "busy";
  if (status < 300 || GATEWAY_TIMEOUTS.includes(status)) return "dropped";
  return status >= 500 || status === 408 || status === 409 ? "unreachable" : "rejected";
}

/** Google gives the wait in the body. */
function retryDelayIn(body: string): number | undefined {
  const [, seconds] = /"retryDelay":\s*"([\d.]+)s"/.exec(body) ?? [];
  return seconds ? Number(seconds) * 1000 : undefined;
}

export function interpret(dialect: Dialect, raw: RawReply): CallResult {
  if ("fault" in raw) return { failure: { kind: raw.fault, cause: raw.cause } };
  const { body, status } = raw;
  const json = parseJson(body);
  const completion = status < 300 ? readCompletion(dialect, json) : undefined;
  if (completion) return { completion };
  const message = messageIn(json, body);
  const [isBlocked, finishReason] = ((status === 400 || status === 403) && POLICY.exec(body)) || [];
  if (isBlocked)
    return { completion: { text: message, finishReason, stopped: "refused", usage: { input: 0, output: 0 } } };
  // A gateway that has sent its headers already reports the real status in the body.
  const inner = Number(Object(json).error?.code);
  const retryAfterMs = raw.retryAfterMs ?? retryDelayIn(body);
  const kind = kindOf(status < 300 && inner >= 400 ? inner : status, body, retryAfterMs);
  const what = status < 300 ? " with no completion" : status < 400 ? ", a redirect, which is never followed" : "";
  return { failure: { kind, cause: `HTTP ${status}${what}${message && `: ${message}`}`, retryAfterMs } };
}
