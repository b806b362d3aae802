/** Carries calls straight to each model's server. It follows no redirect, so a key reaches one host only. */
import type { IncomingHttpHeaders } from "node:http";
import { Agent, EnvHttpProxyAgent } from "undici";
import { LIMITS } from "../../protocol/limits.js";
import { type Address, isLoopback } from "../models/address.js";
import { type Endpoint, endpointOf } from "../models/endpoint.js";
import { OVERLONG, type RawReply } from "../models/response.js";
import type { Carrier } from "./carrier.js";

/** Reasoning models can be silent for far longer than the five minutes that `fetch` waits. */
const DEFAULT_TIMEOUT_SECONDS = 3_600;
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** The connection was made, so the request may have reached the model. */
const BROKEN_OFF = /^(UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|ECONNRESET)$/;

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const stated = headers["retry-after"] ?? "";
  const waits = [
    Number(headers["retry-after-ms"]),
    Number(stated || Number.NaN) * 1000,
    Date.parse(stated) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** A stand-by key such as `EMPTY` or `x` is no secret, and may well be a word of the reply. */
function withoutKey(body: string, key: string | undefined, isError: boolean): string {
  if (!key || key.length < (isError ? 4 : 8) || (!isError && /^[a-z]{0,15}$/i.test(key))) return body;
  const spellings = [key, JSON.stringify(key).slice(1, -1), key.replaceAll("/", "\\/"), encodeURIComponent(key)];
  return spellings.reduce((text, spelling) => text.replaceAll(spelling, "[key]"), body);
}

function faultOf(error: unknown, { host }: URL): RawReply {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_DESTROYED") return { fault: "lost", cause: "the run was stopped" };
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") return OVERLONG;
  const fault = BROKEN_OFF.test(code) ? "dropped" : "unreachable";
  return { fault, cause: `the connection to ${host} failed (${code || message})` };
}

/** It finds a missing key or a bad address at once, before any call. */
export function httpCarrier(addresses: Address[], timeoutSeconds = DEFAULT_TIMEOUT_SECONDS): Carrier {
  const endpoints = new Map(addresses.map((address) => [address, endpointOf(address, addresses)]));
  const endpointFor = (address: Address): Endpoint => endpoints.get(address) ?? endpointOf(address, addresses);
  // Undici's own timeouts measure silence, and some gateways send spaces for as long as they wait.
  const patience = { headersTimeout: 0, bodyTimeout: 0 };
  // Under HTTP/2 the calls would share a connection, and one break would lose them all.
  const limits = { ...patience, allowH2: false, maxResponseSize: LIMITS.replyBytes };
  const direct = new Agent(limits);
  const isAllLocal = [...endpoints.values()].every(({ url }) => isLoopback(url));
  // Without a tunnel, undici drops the limits on a plain HTTP call through a proxy.
  const proxied = isAllLocal ? direct : new EnvHttpProxyAgent({ ...limits, proxyTunnel: true });
  return {
    async carry({ address, body }) {
      const { url, headers, key } = endpointFor(address);
      const overdue = new AbortController();
      const timer = setTimeout(() => overdue.abort(), Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS));
      const { signal } = overdue;
      try {
        const request = { origin: url.origin, path: url.pathname + url.search, method: "POST", headers, body, signal };
        const response = await (isLoopback(url) ? direct : proxied).request(request);
        const status = response.statusCode;
        const text = withoutKey(await response.body.text(), key, status >= 300);
        return { status, body: text, retryAfterMs: status < 400 ? undefined : retryAfterMs(response.headers) };
      } catch (error) {
        if (signal.aborted) return { fault: "lost", cause: `no reply in ${timeoutSeconds} s (see --timeout)` };
        return faultOf(error, url);
      } finally {
        clearTimeout(timer);
      }
    },
    advise(address, kind) {
      const { url, key, keyVariable } = endpointFor(address);
      const likely = url.pathname === "/chat/completions" ? " Most servers want /v1 at the end of their URL." : "";
      if (kind === "model")
        return `Check the model's name and settings, and the address ${url.origin}${url.pathname}.${likely}`;
      return keyVariable ? `${key ? "Check" : "Set"} the key in ${keyVariable}.` : `Check who may use ${url.host}.`;
    },
    async close() {
      await Promise.all([direct.destroy(), proxied.destroy()]);
    },
  };
}
