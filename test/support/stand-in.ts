/** A server on loopback that stands in for OpenAI, Anthropic, Google, Ollama and compatible servers at once. */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Dialect, dialectAt, type Json, type Said, type Trouble } from "./stand-in-dialects.js";

export interface Asked {
  /** From 1. */
  number: number;
  model: string;
  prompt: string;
  key?: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Json;
  /** How many calls were under way when it came, itself included. */
  inFlight: number;
}

type Headers = Record<string, string>;
export type Answer =
  | string
  | Said
  | { trouble: Trouble; headers?: Headers }
  | { status: number; body?: string; headers?: Headers }
  | { hangUp: true };

export const KEYS = {
  OPENAI_API_KEY: "sk-openai-0123456789",
  ANTHROPIC_API_KEY: "sk-ant-0123456789",
  GEMINI_API_KEY: "AIza-google-0123456789",
};

export function wordAnswer(
  dialect: Dialect,
  { model, prompt, key }: Pick<Asked, "model" | "prompt" | "key">,
  answer: Exclude<Answer, { hangUp: true }>,
): { status: number; body: string; headers?: Headers } {
  if (typeof answer === "string") return wordAnswer(dialect, { model, prompt, key }, { text: answer });
  if ("status" in answer) return { body: "", ...answer };
  if ("trouble" in answer) {
    const [status, message, ...more] = dialect.troubles[answer.trouble];
    const body = JSON.stringify(dialect.error(status, message.replace("{key}", key ?? ""), ...more));
    return { status, body, headers: answer.headers };
  }
  const usage = { input: Math.ceil(prompt.length / 4), output: Math.ceil(answer.text.length / 4) };
  return { status: 200, body: JSON.stringify(dialect.reply(`${model}-served`, { finish: "stop", usage, ...answer })) };
}

export interface StandIn {
  /** As in `http://127.0.0.1:4321`. OpenAI's API is under `/v1`. */
  origin: string;
  /** Points every provider here, with a key of its own. */
  env: Record<string, string>;
  asked: Asked[];
  close(): void;
}

export async function standIn(
  answer: (asked: Asked) => Answer | Promise<Answer> = () => "VERDICT: VALID\nCONFIDENCE: 90%",
  { latencyMs = 0, keepsCalls = true } = {},
): Promise<StandIn> {
  const asked: Asked[] = [];
  let [count, inFlight] = [0, 0];

  async function respond(path: string, headers: IncomingHttpHeaders, text: string) {
    const dialect = dialectAt(path);
    if (!dialect) return { status: 404, body: "404 page not found" };
    let call: Asked;
    try {
      const body = JSON.parse(text);
      const read = dialect.read(body, path, headers);
      call = { ...read, number: ++count, key: dialect.keyIn(headers), path, headers, body, inFlight };
    } catch (error) {
      return { status: 400, body: JSON.stringify(dialect.error(400, (error as Error).message)) };
    }
    if (keepsCalls) asked.push(call);
    if (latencyMs > 0) await sleep(latencyMs);
    const given = await answer(call);
    return typeof given === "object" && "hangUp" in given ? undefined : wordAnswer(dialect, call, given);
  }

  const server = createServer({ keepAliveTimeout: 60_000, requestTimeout: 0 }, (request, response) => {
    let text = "";
    request.setEncoding("utf8").on("data", (chunk) => (text += chunk));
    request.on("end", async () => {
      inFlight += 1;
      const reply = await respond(request.url ?? "", request.headers, text);
      inFlight -= 1;
      if (!reply) return void request.socket.destroy();
      const headers = { "content-type": "application/json", ...("headers" in reply && reply.headers) };
      response.writeHead(reply.status, headers).end(reply.body);
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const bases = {
    OPENAI_BASE_URL: `${origin}/v1`,
    ANTHROPIC_BASE_URL: origin,
    GOOGLE_GENERATIVE_AI_BASE_URL: origin,
    OLLAMA_HOST: origin.replace("http://", ""),
  };
  return { origin, env: { ...bases, ...KEYS }, asked, close: () => void server.close().closeAllConnections() };
}
