import * as z from "zod";
import { CorrigendaError } from "./errors.js";
import { identityOf, vendorOf } from "./families.js";

export const actorSchema = z.strictObject({
  name: z.string().min(1).max(300),
  spec: z.string(),
  channel: z.enum(["checker", "api", "relay", "human", "log", "generator", "source"]),
  family: z.string(),
  /** The model or person behind the name. Independence is judged on this. */
  identity: z.string(),
});
export type Actor = z.infer<typeof actorSchema>;
export type Channel = Actor["channel"];

const PROVIDERS = ["openai", "anthropic", "google", "ollama", "compatible"] as const;
export type Provider = (typeof PROVIDERS)[number];

export type Spec =
  | { channel: "checker" | "generator" | "source" }
  | { channel: "relay" | "human"; who: string }
  | { channel: "log"; path: string }
  | { channel: "api"; provider: Provider; model: string; url?: string };

/** Relays and people get packets by hand, and may be asked again when a reply cannot be read. */
export const isManual = ({ channel }: { channel: Channel }): boolean => channel === "relay" || channel === "human";

/** People and models, who alone can be given a packet, and so respond or rule. */
export const canRule = (actor: { channel: Channel }): boolean => actor.channel === "api" || isManual(actor);

function badSpec(message: string): CorrigendaError {
  return new CorrigendaError(
    "BAD_ACTOR",
    message,
    "Use checker, human:NAME, relay:NAME, openai:MODEL, anthropic:MODEL, google:MODEL, ollama:MODEL, compatible:MODEL@URL or log:PATH, with NAME= in front to name it.",
  );
}

function parseModel(provider: Provider, rest: string): Spec {
  const [, model = rest, url] = /^(.*?)@(https?:\/\/.*)$/i.exec(rest) ?? [];
  if (!model || (url ? !URL.canParse(url) : provider === "compatible")) {
    throw badSpec(`${provider}: needs a model and a server, as in ${provider}:my-model@http://localhost:8080/v1.`);
  }
  const address = url ? new URL(url) : undefined;
  if (address && (address.username || address.password || address.search)) {
    throw new CorrigendaError(
      "BAD_ACTOR",
      `The address of ${provider}:${model} holds a login or a query, and a study would publish it.`,
      "Remove that part, and give the API key in the environment.",
    );
  }
  return { channel: "api", provider, model, url };
}

export function parseSpec(spec: string): Spec {
  if (spec === "checker" || spec === "generator" || spec === "source") return { channel: spec };
  const [, prefix = "", rest = ""] = /^([a-z]+):\s*(\S.*)$/i.exec(spec) ?? [];
  const scheme = prefix.toLowerCase();
  // Suggested commands get pasted as they stand, and the ledger forgets no name.
  if (/^(?:YOUR-)?NAME$/.test(rest)) {
    const nextStep = `Put a name in its place, as in ${scheme}:Ada.`;
    throw new CorrigendaError("BAD_ACTOR", `${rest} only shows where the name goes.`, nextStep);
  }
  if (scheme === "relay" || scheme === "human") return { channel: scheme, who: rest };
  if (scheme === "log") return { channel: "log", path: rest };
  const provider = PROVIDERS.find((known) => known === scheme);
  if (provider) return parseModel(provider, rest);
  throw badSpec(`${JSON.stringify(spec)} is neither an actor of this study nor an actor spec.`);
}

/** Splits `NAME=SPEC`. An equals sign after the first colon belongs to the spec. */
export function splitName(text: string): { name?: string; spec: string } {
  const [, name, spec = text] = /^([^:=]+)=(.*)$/s.exec(text) ?? [];
  return { name: name?.trim(), spec: spec.trim() };
}

/** An actor whose answers or calls come from `model`. An unknown vendor makes it a family of its own. */
export function modelActor(channel: Channel, spec: string, model: string, name: string): Actor {
  const identity = identityOf(model);
  return { name, spec, channel, family: vendorOf(model) ?? identity, identity };
}

export function actorOf(spec: string, name?: string): Actor {
  if (/\p{Cc}/u.test(`${name}${spec}`)) throw badSpec("An actor's name or spec holds a control character.");
  const parsed = parseSpec(spec);
  switch (parsed.channel) {
    case "api": {
      const actor = modelActor("api", spec, parsed.model, name ?? spec);
      const isVendor = !parsed.url && ["openai", "anthropic", "google"].includes(parsed.provider);
      return isVendor ? { ...actor, family: parsed.provider } : actor;
    }
    case "relay":
      return modelActor("relay", spec, parsed.who, name ?? parsed.who);
    case "log":
      return modelActor("log", spec, parsed.path, name ?? spec);
    case "human": {
      const identity = identityOf(parsed.who);
      return { name: name ?? parsed.who, spec, channel: "human", family: identity, identity };
    }
    default:
      return { name: name ?? spec, spec, channel: parsed.channel, family: spec, identity: spec };
  }
}
