/** `corrigenda serve` on an empty study, with a stopwatch on each request. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { COMMAND } from "./measure.js";

export interface Request {
  /** As in `GET /queue?show=all`. */
  route: string;
  body?: object;
  /** Default: the facilitator's. */
  token?: string;
}

export interface Server {
  call(request: Request): Promise<{ seconds: number; text: string }>;
  stop(): Promise<unknown>;
}

export async function startServer(cwd: string): Promise<Server> {
  const child = spawn(process.execPath, [COMMAND, "serve", "--json", "--port", "0"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const facilitator = JSON.parse(String(await once(child.stdout, "data"))) as { origin: string; token: string };
  return {
    async call({ route, body, token = facilitator.token }) {
      const [method, path] = route.split(" ");
      const start = performance.now();
      const response = await fetch(`${facilitator.origin}/api${path}`, {
        method,
        body: body instanceof FormData ? body : JSON.stringify(body),
        headers: { authorization: `Bearer ${token}` },
      });
      const bytes = await response.arrayBuffer();
      const seconds = (performance.now() - start) / 1000;
      const text = Buffer.from(bytes).toString("latin1");
      if (!response.ok) throw new Error(`${route}: ${text}`);
      return { seconds, text };
    },
    stop: () => (child.kill() ? once(child, "close") : Promise.resolve()),
  };
}
