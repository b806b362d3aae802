import { Hono } from "hono";
import * as z from "zod";
import type { Env } from "../access.js";
import { flag, queryOf, shaped } from "../input.js";
import type { Services } from "./services.js";

const download = z.enum([
  "errata.jsonl",
  "errata.csv",
  "errata.md",
  "report.html",
  "report.md",
  "report.json",
  "dataset",
  "bundle",
]);
const terms = z.object({ round: z.string().optional(), all: flag, dropRetired: flag });
const NOTICES_SENT = 10;

export function reportRoutes({ study, threads }: Services): Hono<Env> {
  return new Hono<Env>()
    .get("/report", async (c) =>
      c.body(await threads.run("report", { study }), 200, { "Content-Type": "application/json" }),
    )
    .get("/export/:what", async (c) => {
      const what = shaped(download, c.req.param("what"));
      const { name, bytes, notices } = await threads.run("download", { study, what, ...queryOf(c, terms) });
      const more = notices.length > NOTICES_SENT ? [`And ${notices.length - NOTICES_SENT} more.`] : [];
      const said = [...notices.slice(0, NOTICES_SENT).map((notice) => notice.slice(0, 300)), ...more];
      return c.body(bytes as Uint8Array<ArrayBuffer>, 200, {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name.toWellFormed())}`,
        "Corrigenda-Notices": encodeURIComponent(said.join("\n").toWellFormed()),
      });
    });
}
