/** Where a model is called, and with which key. This is the only file that reads credentials. */
import type { Provider } from "../../protocol/actor.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { type Address, isLoopback } from "./address.js";

export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  key?: string;
  /** The variable that the key is taken from. */
  keyVariable: string;
}

const SERVICES: Record<Exclude<Provider, "compatible">, { home: string; bases: string[]; keys: string[] }> = {
  openai: { home: "https://api.openai.com/v1", bases: ["OPENAI_BASE_URL"], keys: ["OPENAI_API_KEY"] },
  anthropic: { home: "https://api.anthropic.com", bases: ["ANTHROPIC_BASE_URL"], keys: ["ANTHROPIC_API_KEY"] },
  google: {
    home: "https://generativelanguage.googleapis.com",
    bases: ["GOOGLE_GENERATIVE_AI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"],
    keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
  },
  ollama: { home: "http://127.0.0.1:11434", bases: ["OLLAMA_HOST"], keys: ["OLLAMA_API_KEY"] },
};
const ANY_COMPATIBLE_KEY = "COMPATIBLE_API_KEY";

const setting = (variable: string): string | undefined => process.env[variable]?.trim() || undefined;

/** Ollama takes a bare host, with its own port by default. */
function ollamaUrl(host: string): string {
  return host.includes("://") ? host : `http://${host.replace(/^:/, "127.0.0.1:")}${/:\d+/.test(host) ? "" : ":11434"}`;
}

function configuredBase(provider: keyof typeof SERVICES): URL {
  const variable = SERVICES[provider].bases.find(setting) ?? "";
  const text = setting(variable) ?? SERVICES[provider].home;
  const url = URL.parse(provider === "ollama" ? ollamaUrl(text) : text);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new CorrigendaError("BAD_URL", `${variable} is not an http or https address.`, "Correct it, or unset it.");
}

function baseOf({ provider, url = "" }: Address): URL {
  return url || provider === "compatible" ? new URL(url) : configuredBase(provider);
}

/** Each provider's own clients disagree on whether a base holds the API's version, so both forms are taken. */
function pathOf({ provider, model }: Address, { pathname }: URL): string {
  const base = pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|messages)$/, "");
  const versioned = (version: string): string => (/\/v1\w*$/.test(base) ? base : `${base}/${version}`);
  if (provider === "anthropic") return `${versioned("v1")}/messages`;
  if (provider === "ollama") return `${versioned("v1")}/chat/completions`;
  if (provider !== "google") return `${base}/chat/completions`;
  const resource = (model.includes("/") ? model : `models/${model}`).split("/").map(encodeURIComponent).join("/");
  return `${versioned("v1beta")}/${resource}:generateContent`;
}

function compatibleKeyVariable(base: URL, together: Address[]): string {
  const own = `${ANY_COMPATIBLE_KEY}_${base.host.toUpperCase().replace(/[^A-Z0-9]+/g, "_")}`;
  const other = together.find((address) => address.provider === "compatible" && baseOf(address).host !== base.host);
  if (setting(own)) return own;
  if (!other) return ANY_COMPATIBLE_KEY;
  if (!setting(ANY_COMPATIBLE_KEY)) return own;
  throw new CorrigendaError(
    "AMBIGUOUS_KEY",
    `${ANY_COMPATIBLE_KEY} does not say whether it is for ${base.host} or for ${baseOf(other).host}.`,
    `Unset it, and give each server that needs a key its own variable, as in ${own}.`,
  );
}

/** A spec can come from someone else's plan, so only the environment can send a key to another machine. */
function checkMayHaveKey(provider: keyof typeof SERVICES, { model }: Address, base: URL): void {
  const { home, bases, keys } = SERVICES[provider];
  if (isLoopback(base) || [new URL(home).origin, configuredBase(provider).origin].includes(base.origin)) return;
  throw new CorrigendaError(
    "FOREIGN_SERVER",
    `${provider}:${model} would send ${keys[0]} to ${base.host}, which is not that provider.`,
    `If it is your gateway, set ${bases[0]} to it. For another provider, use compatible:${model}@${base.href}`,
  );
}

function keyVariableOf(address: Address, base: URL, together: Address[]): string {
  const { provider } = address;
  if (provider === "compatible") return compatibleKeyVariable(base, together);
  const { keys } = SERVICES[provider];
  if (provider === "ollama") return base.origin === "https://ollama.com" ? "OLLAMA_API_KEY" : "";
  checkMayHaveKey(provider, address, base);
  const variable = keys.find(setting);
  if (variable) return variable;
  throw new CorrigendaError(
    "NO_API_KEY",
    `${provider}:${address.model} needs an API key, and ${keys[0]} is not set.`,
    `Set ${keys[0]} in the environment. It is sent to that provider only, and stored nowhere.`,
  );
}

function credentialHeaders({ provider }: Address, key: string | undefined): Record<string, string> {
  if (!key) return {};
  if (provider === "anthropic") return { "x-api-key": key, "anthropic-version": "2023-06-01" };
  return provider === "google" ? { "x-goog-api-key": key } : { authorization: `Bearer ${key}` };
}

/** `together` are all the models of this run. */
export function endpointOf(address: Address, together: Address[]): Endpoint {
  const url = baseOf(address);
  const keyVariable = keyVariableOf(address, url, together);
  const key = setting(keyVariable);
  if (key && /[^!-~]/.test(key)) {
    const message = `${keyVariable} holds a space, a line break or another character that no API key has.`;
    throw new CorrigendaError("BAD_API_KEY", message, "Copy the key into it again.");
  }
  url.pathname = pathOf(address, url);
  const headers = { "content-type": "application/json", "user-agent": "corrigenda" };
  return { url, headers: { ...headers, ...credentialHeaders(address, key) }, key, keyVariable };
}
