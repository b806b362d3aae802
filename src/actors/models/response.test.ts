import { expect, test } from "vitest";
import { interpret } from "./response.js";

const error = (message: string, code?: string | number) => JSON.stringify({ error: { message, code } });

test.each([
  ["an item about eggs per day, repeated in a rejection", 400, error("Bad input: 16 eggs per day"), 0, "rejected"],
  ["a bare 402", 402, "", 0, "quota"],
  ["a wait of an hour", 429, error("Slow down."), 3_600_000, "quota"],
  ["a gateway's 429 inside a 200", 200, error("Rate limited.", 429), 0, "busy"],
  ["a completion with no choice", 200, '{"choices":[]}', 0, "dropped"],
  ["a gateway that gave up waiting", 524, "<html>", 0, "dropped"],
  ["a server's fault", 500, "", 0, "unreachable"],
  ["a setting that the model never takes", 400, error("No.", "unsupported_parameter"), 0, "model"],
])("%s is a failure of its own kind", (_name, status, body, retryAfterMs, kind) => {
  expect(interpret("openai", { status, body, retryAfterMs })).toMatchObject({ failure: { kind } });
});

test.each([
  ["OpenAI", 400, error("Flagged.", "invalid_prompt")],
  ["Anthropic", 400, error("Output blocked by content filtering policy")],
  ["OpenRouter", 403, JSON.stringify({ error: { code: 403, message: "No.", metadata: { flagged_input: "x" } } })],
])("an item that the policy of %s forbids is a refusal, which no retry would change", (_name, status, body) => {
  expect(interpret("openai", { status, body })).toMatchObject({ completion: { stopped: "refused" } });
});

test.each([
  ["zeros", { prompt_tokens: 0, completion_tokens: 0 }],
  ["nonsense", { prompt_tokens: 2.5, completion_tokens: -1 }],
])("a usage of %s is no usage, and the reply is kept", (_name, usage) => {
  const body = JSON.stringify({ choices: [{ message: { content: "A", reasoning: {} } }], usage });
  expect(interpret("openai", { status: 200, body })).toEqual({ completion: { text: "A" } });
});

test("the ends of a key that an error shows are blotted out", () => {
  const result = interpret("openai", { status: 401, body: error("Incorrect API key provided: sk-ab******wxyz.") });
  expect(JSON.stringify(result)).not.toMatch(/sk-ab|wxyz/);
});

test("a sparse completion is read, in parts and with half a surrogate pair", () => {
  const body = '{"choices":[{"message":{"content":[{"type":"text","text":"A\\ud800"}]}}],"usage":null}';
  expect(interpret("openai", { status: 200, body })).toEqual({ completion: { text: "A\ufffd" } });
});
