import { Hono } from "hono";
import * as z from "zod";
import { ordinal, roundKindSchema } from "../../protocol/task.js";
import { spotCheck } from "../../study/adjudication/spot-check.js";
import type { Status } from "../../study/status.js";
import { statusIfAny } from "../../study/workbench/overview.js";
import type { Env } from "../access.js";
import { actorSpec, bodyOf } from "../input.js";
import type { Job } from "../jobs.js";
import { dataSetOf, formOf, readOptions } from "../uploads.js";
import type { Services } from "./services.js";

export interface Overview {
  status: Status | null;
  job: Job | null;
}

const auditOptions = readOptions.extend({
  auditors: z.array(actorSpec).optional(),
  as: roundKindSchema.optional(),
  checker: z.boolean().optional(),
  maxCost: z.number().min(0).optional(),
  sample: ordinal.optional(),
});

const revealOptions = z.object({
  closeOut: z.array(z.string()).optional(),
  reason: z.string().optional(),
  nonce: z.string().optional(),
  nonceFrom: z.string().optional(),
  acceptMismatch: z.boolean().optional(),
  withheld: z.boolean().optional(),
  yes: z.boolean().optional(),
});

export function studyRoutes({ study, threads, jobs }: Services): Hono<Env> {
  return new Hono<Env>()
    .get("/overview", async (c) => {
      // A job that reads as ended must come with the status that it left.
      const job = structuredClone(jobs.latest);
      return c.json({ status: await statusIfAny({ study }), job } satisfies Overview);
    })
    .post("/preview", async (c) => c.json(await threads.run("previewUpload", await dataSetOf(c, readOptions))))
    .post("/audit/estimate", async (c) =>
      c.json(await threads.run("estimateAudit", { ...(await dataSetOf(c, auditOptions)), study })),
    )
    .post("/audit", async (c) => {
      const options = await dataSetOf(c, auditOptions);
      const title = `The audit of ${options.files.length > 1 ? `${options.files.length} files` : options.files[0]?.name}`;
      const job = jobs.start(title, async (running) => {
        const { unfinished } = await threads.run("audit", { ...options, ...running, study });
        for (const { message, nextStep } of unfinished) running.onNotice?.(`${message}\n${nextStep}`);
      });
      return c.json(job, 202);
    })
    .post("/rounds/:round/reveal", async (c) => {
      const { options, uploads } = await formOf(c, revealOptions);
      const [[key], [reading]] = [await uploads("key"), await uploads("reading")];
      const round = c.req.param("round");
      const { strongest, ...revealed } = await jobs.run(`The reveal of round ${round}`, (running) =>
        threads.run("reveal", { ...options, ...running, study, round, key, reading }),
      );
      return c.json(revealed);
    })
    .delete("/job", async (c) => {
      await jobs.stop();
      return c.json(jobs.latest);
    })
    .post("/spot-checks", async (c) => {
      const options = await bodyOf(c, z.object({ round: z.string().optional(), more: ordinal.max(1_000) }));
      return c.json(await spotCheck({ ...options, study }));
    });
}
