import { Hono } from "hono";
import * as z from "zod";
import { gameState } from "../../study/workbench/game-state.js";
import type { Env } from "../access.js";
import { actorSpec, bodyOf } from "../input.js";
import type { Services } from "./services.js";

const move = z.object({
  players: z.array(actorSpec).optional(),
  adjudicators: z.array(actorSpec).optional(),
  maxCost: z.number().min(0).optional(),
  text: z.string().optional(),
  freshChat: z.boolean().optional(),
  skip: z.boolean().optional(),
});

export function gameRoutes({ study, threads, jobs }: Services): Hono<Env> {
  return new Hono<Env>()
    .get("/game", async (c) => c.json(await gameState({ study })))
    .post("/game", async (c) => {
      const options = await bodyOf(c, move);
      return c.json(
        (await jobs.run("The game", (running) => threads.run("playMove", { ...options, ...running, study }))) as object,
      );
    })
    .post("/game/reading", async (c) => {
      const { text } = await bodyOf(c, z.object({ text: z.string() }));
      return c.json((await threads.run("readPlayReply", { study, text })) as object);
    });
}
