/** Who is asking. Tokens come in a header and never in a cookie, so another site cannot make a browser send one. */
import type { Context, MiddlewareHandler } from "hono";
import { sha256 } from "../protocol/canonical.js";
import type { StudyOptions } from "../study/options.js";
import { type Link, linkFor, type Participant, type Role } from "../study/workbench/links.js";
import { Refusal } from "./failure.js";

export type Visitor = Link | { role: "facilitator"; token?: string };

export interface Env {
  Variables: { visitor: Visitor };
}

/** `ticket` stands for the facilitator's token once. It is what a browser is started with: others can read a command line. */
export interface Secrets {
  token: string;
  ticket?: string;
}

export function authenticate(options: StudyOptions, secrets: Secrets): MiddlewareHandler<Env> {
  function visitorWith(token: string): Visitor | undefined {
    // Comparing hashes tells nothing about a secret by how long it takes.
    const is = (secret?: string): boolean => secret !== undefined && sha256(secret) === sha256(token);
    if (is(secrets.token)) return { role: "facilitator" };
    if (!is(secrets.ticket)) return linkFor(options, token);
    secrets.ticket = undefined;
    return { role: "facilitator", token: secrets.token };
  }

  return (c, next) => {
    const [, token = ""] = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "") ?? [];
    const visitor = visitorWith(token);
    if (!visitor) {
      c.header("WWW-Authenticate", "Bearer");
      const message = token ? "This link has been revoked, or is not for this server." : "The workbench needs a link.";
      const nextStep = "Ask the facilitator for one. The facilitator's own is new at each start: see the terminal.";
      throw new Refusal(401, "NO_ACCESS", message, nextStep);
    }
    c.set("visitor", visitor);
    return next();
  };
}

export function forbidden(): Refusal {
  return new Refusal(403, "WRONG_ROLE", "Your link is not for this.", "Ask the facilitator for another.");
}

export const facilitatorOnly: MiddlewareHandler<Env> = (c, next) => {
  if (c.var.visitor.role !== "facilitator") throw forbidden();
  return next();
};

export function participantIn<Allowed extends Role>(
  c: Context<Env>,
  ...roles: Allowed[]
): Participant & { role: Allowed } {
  const { visitor } = c.var;
  const role = roles.find((allowed) => allowed === visitor.role);
  if (!role || visitor.role === "facilitator") throw forbidden();
  return { role, by: visitor.name, related: visitor.related };
}
