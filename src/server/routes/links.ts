import { Hono } from "hono";
import * as z from "zod";
import { addLink, links, ROLES, revokeLink } from "../../study/workbench/links.js";
import type { Env } from "../access.js";
import { bodyOf } from "../input.js";
import type { Services } from "./services.js";

const request = z.object({
  by: z.string(),
  role: z.enum(ROLES),
  round: z.string().optional(),
  related: z.boolean().optional(),
});

export function linkRoutes({ study, origin }: Services): Hono<Env> {
  return new Hono<Env>()
    .get("/links", async (c) => c.json(await links({ study })))
    .post("/links", async (c) => c.json(await addLink({ study, url: origin, ...(await bodyOf(c, request)) })))
    .delete("/links/:id", async (c) => c.json(await revokeLink({ study, ...c.req.param() })));
}
