import { once } from "node:events";
import { getRequestListener } from "@hono/node-server";
import type { StudyOptions } from "../study/options.js";
import { DEFAULT_PORT, holdStudy, linkTo, originOf } from "../study/workbench/address.js";
import { newToken } from "../study/workbench/links.js";
import { statusIfAny } from "../study/workbench/overview.js";
import { createApp } from "./app.js";
import { openBrowser } from "./browser.js";
import { isLoopback } from "./guards.js";
import { Jobs } from "./jobs.js";
import { listen, originFor } from "./listen.js";
import { Threads } from "./threads.js";

export interface ServeOptions extends StudyOptions {
  /** Default: 127.0.0.1. */
  host?: string;
  /** Default: 4747, or a free port if that is taken. 0 takes a free one. */
  port?: number;
  /** The address that participants use, where a proxy or a tunnel stands in front. */
  url?: string;
  /** Opens the workbench in the browser. */
  open?: boolean;
}

export interface Serving {
  /** The facilitator's link. It lasts as long as this server. */
  url: string;
  origin: string;
  token: string;
  /** Stops a running job cleanly, then the server. The `signal` option does the same. */
  close(): Promise<void>;
}

export async function startServer({ study, host, port, url, open, signal, onNotice }: ServeOptions): Promise<Serving> {
  const address = host?.trim() || "127.0.0.1";
  const publicOrigin = url === undefined ? undefined : originOf(url);
  await statusIfAny({ study, signal });
  const server = await listen(address, port);
  const origin = publicOrigin ?? originFor(server, address);
  const [token, jobs, threads] = [newToken(), new Jobs(), new Threads()];
  const secrets = { token, ticket: open ? newToken() : undefined };
  const app = createApp({ study, host: address, origin, secrets, jobs, threads, onNotice });

  // The study may come into being while it is served.
  const hold = (): ReturnType<typeof holdStudy> => holdStudy({ study }, origin).catch(() => undefined);
  let held = hold();
  const respond = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on("request", async (request, response) => {
    await respond(request, response);
    held = held.then((release) => release ?? (server.listening ? hold() : undefined));
  });

  async function shutDown(): Promise<void> {
    const closed = once(server.close(), "close");
    await jobs.stop();
    server.closeAllConnections();
    await Promise.all([closed, threads.close(), held.then((release) => release?.())]);
  }
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());
  signal?.addEventListener("abort", close);

  if (!isLoopback(address) && !origin.startsWith("https:")) {
    onNotice?.(
      "Other machines can reach this server, over plain HTTP. Outside a network that you trust, put it behind HTTPS and give --url.",
    );
  }
  if (port === undefined && !url && !origin.endsWith(`:${DEFAULT_PORT}`)) {
    onNotice?.(`Port ${DEFAULT_PORT} is taken. Choose one with --port, so that participants' links outlive a restart.`);
  }
  await held;
  if (secrets.ticket) openBrowser(linkTo(origin, secrets.ticket));
  return { url: linkTo(origin, token), origin, token, close };
}
