import { afterEach, expect, test, vi } from "vitest";
import { addressOf } from "./address.js";
import { endpointOf } from "./endpoint.js";

afterEach(() => vi.unstubAllEnvs());

/** It only works the address out: nothing is sent. */
function endpoint(spec: string, env: Record<string, string> = {}) {
  const keys = { OPENAI_API_KEY: "o", ANTHROPIC_API_KEY: "a", GEMINI_API_KEY: "g", OLLAMA_API_KEY: "l" };
  const unset = { OPENAI_BASE_URL: "", GOOGLE_GENERATIVE_AI_BASE_URL: "", COMPATIBLE_API_KEY: "" };
  for (const [name, value] of Object.entries({ ...keys, ...unset, ...env })) vi.stubEnv(name, value);
  return endpointOf(addressOf(spec), []);
}

test.each([
  ["anthropic:m", { ANTHROPIC_BASE_URL: "http://localhost:1/" }, "http://localhost:1/v1/messages", "a"],
  ["anthropic:m", { ANTHROPIC_BASE_URL: "http://localhost:1/v1" }, "http://localhost:1/v1/messages", "a"],
  [
    "google:m?",
    { GOOGLE_GEMINI_BASE_URL: "http://localhost:1" },
    "http://localhost:1/v1beta/models/m%3F:generateContent",
    "g",
  ],
  ["openai:m@http://localhost:1/v1/", {}, "http://localhost:1/v1/chat/completions", "o"],
  ["compatible:m@http://localhost:1/v1/chat/completions", {}, "http://localhost:1/v1/chat/completions", undefined],
  ["ollama:m", { OLLAMA_HOST: "localhost" }, "http://localhost:11434/v1/chat/completions", undefined],
  ["ollama:m", { OLLAMA_HOST: ":1" }, "http://127.0.0.1:1/v1/chat/completions", undefined],
])("%s with %j is called at %s", (spec, env, url, key) => {
  const found = endpoint(spec, env);
  expect([found.url.href, found.key]).toEqual([url, key]);
});

test("a spec cannot send a vendor's key to another host, unless the environment names that host", () => {
  const spec = "openai:m@https://gateway.invalid/v1";
  expect(() => endpoint(spec)).toThrow(expect.objectContaining({ code: "FOREIGN_SERVER" }));
  expect(endpoint(spec, { OPENAI_BASE_URL: "https://gateway.invalid" }).key).toBe("o");
});
