import { type Context, Hono } from "hono";
import * as z from "zod";
import { replacementSchema } from "../../protocol/ruling.js";
import { ordinal } from "../../protocol/task.js";
import { object } from "../../study/adjudication/object.js";
import { respond } from "../../study/adjudication/respond.js";
import { rule } from "../../study/adjudication/rule.js";
import { type Hearing, hearing, nextHearing } from "../../study/workbench/hearing.js";
import type { Party, PartyOptions } from "../../study/workbench/party.js";
import { queueRows } from "../../study/workbench/queue.js";
import { type Env, facilitatorOnly, forbidden, participantIn } from "../access.js";
import { bodyOf, flag, queryOf } from "../input.js";
import { Presence } from "../presence.js";
import type { Services } from "./services.js";

const acting = z.union([
  z.object({ role: z.enum(["adjudicator", "author"]), by: z.string(), related: flag }),
  z.object({ role: z.literal("facilitator").default("facilitator") }),
]);
const filter = z.object({
  spotChecks: flag,
  mechanical: flag,
  show: z.enum(["waiting", "done", "all"]).optional(),
  round: z.string().optional(),
  search: z.string().max(500).optional(),
});
const ids = z.object({
  ids: z
    .string()
    .transform((list) => list.split(","))
    .pipe(z.array(z.string()).max(100)),
});
const finding = z.object({
  finding: z.string().optional(),
  answers: z.array(z.string()).optional(),
  steps: z.array(ordinal).optional(),
});
const ruling = finding.extend({ reason: z.string(), replacements: z.array(replacementSchema).optional() });
const response = finding.extend({ stance: z.enum(["accept", "contest"]), reason: z.string().optional() });

export interface Recorded {
  /** Disputes that this opened in turn. */
  opened: string[];
}

/** A participant is what their link says. The facilitator may act for someone, as on the command line. */
function partyOf(c: Context<Env>): Party {
  return c.var.visitor.role === "facilitator" ? queryOf(c, acting) : participantIn(c, "adjudicator", "author");
}

function partyIn(c: Context<Env>, role: "adjudicator" | "author"): { by: string; related?: boolean } {
  const party = partyOf(c);
  if (party.role === "facilitator" || party.role !== role) throw forbidden();
  return { by: party.by, related: party.related };
}

export function disputeRoutes({ study, threads }: Services): Hono<Env> {
  const presence = new Presence();
  const asked = (c: Context<Env>): PartyOptions => ({ study, party: partyOf(c) });

  function shown(c: Context<Env>, heard: Hearing | null): Response {
    const party = partyOf(c);
    if (heard?.waiting && party.role === "adjudicator") presence.note(party.by, heard.id);
    return c.json(heard as object | null);
  }

  return new Hono<Env>()
    .get("/queue", async (c) => c.json(await threads.run("queue", { ...asked(c), ...queryOf(c, filter) })))
    .get("/queue/rows", async (c) => c.json(await queueRows({ ...asked(c), ...queryOf(c, ids) })))
    .get("/queue/next", async (c) => {
      const { party } = asked(c);
      const readers = (id: string): number => (party.role === "adjudicator" ? presence.othersReading(party.by, id) : 0);
      return shown(c, await nextHearing({ study, party, ...queryOf(c, ids), readers }));
    })
    .get("/estimates", async (c) => {
      const isBestCase = c.var.visitor.role !== "facilitator";
      return c.json(await threads.run("estimates", { ...asked(c), isBestCase }));
    })
    .get("/disputes/:dispute", async (c) => shown(c, await hearing({ ...asked(c), ...c.req.param() })))
    .post("/disputes/:dispute/ruling", async (c) => {
      const { opened } = await rule({
        study,
        ...partyIn(c, "adjudicator"),
        ...c.req.param(),
        ...(await bodyOf(c, ruling)),
      });
      return c.json({ opened } satisfies Recorded);
    })
    .post("/disputes/:dispute/response", async (c) => {
      const { by } = partyIn(c, "author");
      const { opened } = await respond({ study, by, ...c.req.param(), ...(await bodyOf(c, response)) });
      return c.json({ opened } satisfies Recorded);
    })
    .post("/disputes/:dispute/objection", facilitatorOnly, async (c) => {
      const stated = await bodyOf(c, z.object({ by: z.string(), reason: z.string() }));
      const { id } = await object({ study, ...c.req.param(), ...stated });
      return c.json({ opened: [id] } satisfies Recorded);
    });
}
