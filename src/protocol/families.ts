/** Who is behind an actor, judged from a model's name. The plan can set a family where this guess is wrong. */

const VENDORS: [family: string, model: RegExp][] = [
  ["deepseek", /deepseek/],
  ["anthropic", /claude|anthropic|\b(opus|sonnet|haiku)\b/],
  ["openai", /^(chat)?gpt|openai|^o\d\b/],
  ["google", /gemini|gemma|google/],
  ["meta", /llama/],
  ["alibaba", /qwen|qwq/],
  ["mistral", /mi[sx]tral|ministral|magistral|codestral/],
  ["xai", /grok/],
  ["microsoft", /^phi-?\d/],
  ["moonshot", /kimi/],
  ["zhipu", /^(chat)?glm/],
  ["cohere", /^command-[ar]/],
];

/** One string for one model or person, whichever route or spelling reaches them. */
export function identityOf(modelOrPerson: string): string {
  const name = modelOrPerson.normalize("NFKC").toLowerCase().split("/").findLast(Boolean) ?? "";
  return name
    .replace(/[:-]latest$|-\d{4}-?\d\d-?\d\d$/, "")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/[\s_]+/g, "-");
}

export function vendorOf(model: string): string | undefined {
  const identity = identityOf(model);
  return VENDORS.find(([, pattern]) => pattern.test(identity))?.[0];
}
