/** Packets out and replies in: the relay desk, and a person's audit sheet. */
import { type Context, Hono } from "hono";
import * as z from "zod";
import { type Participant, ROLES } from "../../study/workbench/links.js";
import { filledSheetSchema } from "../../study/workbench/sheet-lines.js";
import { turns } from "../../study/workbench/turns.js";
import { type Env, participantIn } from "../access.js";
import { bodyOf } from "../input.js";
import type { Services } from "./services.js";

const parties = z.object({ round: z.string(), by: z.string().default(""), role: z.enum(ROLES).optional() });
const pasted = parties.extend({ text: z.string(), dryRun: z.boolean().optional(), freshChat: z.boolean().optional() });

/** Adjudicators have the queue instead: a packet's errors name the parties. */
function participantOf(c: Context<Env>): Participant | undefined {
  return c.var.visitor.role === "facilitator" ? undefined : participantIn(c, "auditor", "author");
}

export function exchangeRoutes({ study, threads }: Services): Hono<Env> {
  const carrier = (c: Context<Env>): { study?: string; participant?: Participant } => ({
    study,
    participant: participantOf(c),
  });
  const auditor = (c: Context<Env>): { study?: string; by: string } => ({ study, by: participantIn(c, "auditor").by });
  return new Hono<Env>()
    .get("/turns", async (c) => c.json(await turns(carrier(c))))
    .post("/packet", async (c) => c.json(await threads.run("packet", { ...carrier(c), ...(await bodyOf(c, parties)) })))
    .post("/reply", async (c) => {
      const options = { ...carrier(c), ...(await bodyOf(c, pasted)) };
      return c.json((await threads.run("reply", options)) as object);
    })
    .get("/sheets", async (c) => c.json(await threads.run("assignments", auditor(c))))
    .post("/sheets/:round", async (c) => c.json(await threads.run("openSheet", { ...auditor(c), ...c.req.param() })))
    .post("/sheets/:round/audit", async (c) => {
      const options = { ...auditor(c), ...c.req.param(), ...(await bodyOf(c, filledSheetSchema)) };
      return c.json(await threads.run("fileSheet", options));
    });
}
