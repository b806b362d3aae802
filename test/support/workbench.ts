import { once } from "node:events";
import { request } from "node:http";
import { afterAll } from "vitest";
import type { Workspace } from "./command.js";

const stops: (() => Promise<unknown>)[] = [];
afterAll(() => Promise.all(stops.map((stop) => stop())));

export function formWith(files: Record<string, string>, options = {}, field = "file") {
  const form = new FormData();
  form.set("options", JSON.stringify(options));
  for (const [name, text] of Object.entries(files)) form.append(field, new File([text], name));
  return form;
}

/** `corrigenda serve` on a workspace's study, with a client for each token. */
export async function served(space: Workspace, flags: string[] = [], env = {}) {
  const { child, output, done } = space.start(["serve", "--json", "--port", "0", ...flags], { env });
  const stop = () => {
    child.kill();
    return done;
  };
  stops.push(stop);
  await Promise.race([once(child.stdout, "data"), done]);
  const { url, origin, token } = JSON.parse(output.stdout || JSON.stringify({ url: output.stderr }));

  function client(bearer?: string) {
    async function call(method: string, path: string, body?: unknown) {
      const response = await fetch(`${origin}/api${path}`, {
        method,
        headers: bearer ? { authorization: `Bearer ${bearer}` } : {},
        body: body instanceof FormData ? body : JSON.stringify(body),
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    }
    async function ok(method: string, path: string, body?: unknown) {
      const { status, text } = await call(method, path, body);
      if (status >= 300) throw new Error(`${method} ${path} gave ${status}: ${text}`);
      return JSON.parse(text);
    }
    return { call, get: (path: string) => ok("GET", path), post: (path: string, body = {}) => ok("POST", path, body) };
  }

  const facilitator = client(token);

  async function invite(by: string, role: string, more = {}) {
    const link = await facilitator.post("/links", { by, role, ...more });
    return { ...client(link.token), link };
  }

  /** The status of a request whose headers `fetch` would not send. */
  async function statusWith(headers: Record<string, string>, path = "/api/session", method = "GET") {
    const sent = request(origin, { path, method, headers: { authorization: `Bearer ${token}`, ...headers } });
    sent.flushHeaders();
    const [response] = await once(sent, "response");
    sent.on("error", () => {}).destroy();
    return response.statusCode;
  }

  return { url, origin, token, client, facilitator, invite, statusWith, stop };
}

export type Served = Awaited<ReturnType<typeof served>>;
export type Client = Served["facilitator"];
