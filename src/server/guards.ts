/** What every request passes before any route: the Host and Origin checks, and the headers of every reply. */
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { withCommas } from "../protocol/wording.js";
import { Refusal } from "./failure.js";

const bare = (host: string): string => host.replace(/^\[(.*)\]$/, "$1").toLowerCase();

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1)$/.test(bare(host));

interface Site {
  /** What the server listens on. */
  host: string;
  /** Where participants reach it. */
  origin: string;
}

/** A page elsewhere can point its own name at this machine, so only names that are known to be ours pass. */
function isOurs(name: string, { host, origin }: Site): boolean {
  if (isLoopback(name) || name === bare(host) || name === bare(new URL(origin).hostname)) return true;
  return !isLoopback(host) && (isIP(name) !== 0 || name === hostname().toLowerCase());
}

export function sameSiteOnly(site: Site): MiddlewareHandler {
  return ({ req }, next) => {
    const own = `http://${req.header("host")}`;
    if (!URL.canParse(own) || !isOurs(bare(new URL(own).hostname), site)) {
      const nextStep = "Use the link that the server printed. Behind a proxy, give its address with --url.";
      throw new Refusal(403, "WRONG_HOST", "The workbench is not served under this name.", nextStep);
    }
    const origin = req.header("origin");
    if (origin !== undefined && origin !== new URL(own).origin && origin !== site.origin) {
      throw new Refusal(403, "WRONG_ORIGIN", "The request came from another site.", "Open the workbench itself.");
    }
    return next();
  };
}

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    // KaTeX sizes its roots and brackets with style attributes.
    styleSrcAttr: ["'unsafe-inline'"],
    fontSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
});

export function atMost(maxSize: number): MiddlewareHandler {
  const limit = bodyLimit({
    maxSize,
    onError: () => {
      const message = `The request is larger than the limit of ${withCommas(maxSize / 2 ** 20)} MiB.`;
      throw new Refusal(413, "TOO_LARGE", message, "Send less at once, or use the command line.");
    },
  });
  return (c, next) => {
    // Hono copies a request of unstated length to count it, and cannot copy the Node adapter's own kind.
    if (c.req.method !== "GET" && !c.req.header("content-length")) {
      const { url, method, headers, body } = c.req.raw;
      c.req.raw = new Request(url, { method, headers, body, duplex: "half" } as RequestInit);
    }
    return limit(c, next);
  };
}
