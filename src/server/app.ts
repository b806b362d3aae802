import { Hono } from "hono";
import type { RunOptions } from "../study/options.js";
import type { Link } from "../study/workbench/links.js";
import { statusIfAny } from "../study/workbench/overview.js";
import { authenticate, type Env, facilitatorOnly, type Secrets, type Visitor } from "./access.js";
import { failureOf, Refusal, statusOf } from "./failure.js";
import { sameSiteOnly, strictHeaders } from "./guards.js";
import { pages } from "./pages.js";
import { disputeRoutes } from "./routes/disputes.js";
import { exchangeRoutes } from "./routes/exchange.js";
import { gameRoutes } from "./routes/game.js";
import { linkRoutes } from "./routes/links.js";
import { reportRoutes } from "./routes/report.js";
import type { Services } from "./routes/services.js";
import { studyRoutes } from "./routes/study.js";

export interface Session {
  role: Visitor["role"];
  name: string | null;
  channel: Link["channel"] | null;
  study: { id: string; title: string | null } | null;
  /** Given in exchange for a ticket. */
  token?: string;
}

interface AppOptions extends Services, Pick<RunOptions, "onNotice"> {
  host: string;
  secrets: Secrets;
}

function api(options: AppOptions): Hono<Env> {
  const { study, secrets } = options;
  return (
    new Hono<Env>()
      .use((c, next) => {
        c.header("Cache-Control", "no-store");
        return next();
      })
      .use(authenticate({ study }, secrets))
      .get("/session", async (c) => {
        const { visitor } = c.var;
        const known = (await statusIfAny({ study }))?.study;
        const { name = null, channel = null } = visitor.role === "facilitator" ? {} : visitor;
        return c.json({
          role: visitor.role,
          token: "token" in visitor ? visitor.token : undefined,
          name,
          channel,
          study: known ? { id: known.id, title: known.title } : null,
        } satisfies Session);
      })
      .route("/", disputeRoutes(options))
      .route("/", exchangeRoutes(options))
      // Every route below this line is closed to participants.
      .use(facilitatorOnly)
      .route("/", studyRoutes(options))
      .route("/", gameRoutes(options))
      .route("/", linkRoutes(options))
      .route("/", reportRoutes(options))
      .all("*", () => {
        throw new Refusal(404, "NO_SUCH_ROUTE", "There is no such route.", "They are listed in docs/workbench.md.");
      })
  );
}

export function createApp(options: AppOptions): Hono<Env> {
  return new Hono<Env>()
    .use(strictHeaders, sameSiteOnly(options))
    .route("/api", api(options))
    .route("/", pages())
    .onError((error, c) => {
      const status = statusOf(error);
      if (status === 500) options.onNotice?.(`${c.req.method} ${c.req.path} failed: ${error.stack}`);
      return c.json({ error: failureOf(error, c.var.visitor?.role === "facilitator") }, status);
    });
}
