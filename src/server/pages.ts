/** The built workbench, which holds nothing of any study. A request's path is only ever looked up in this table. */
import { readdirSync, readFileSync } from "node:fs";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";

const BUILT = new URL("./web/workbench/", import.meta.url);
const built = (name: string): Uint8Array<ArrayBuffer> => new Uint8Array(readFileSync(new URL(name, BUILT)));

export function pages(): Hono {
  const index = built("index.html");
  const assets = new Map(readdirSync(new URL("assets", BUILT)).map((name) => [name, built(`assets/${name}`)]));
  return new Hono()
    .get("/assets/:name", (c) => {
      const name = c.req.param("name");
      const asset = assets.get(name);
      const headers = { "Content-Type": getMimeType(name) ?? "", "Cache-Control": "max-age=31536000, immutable" };
      return asset ? c.body(asset, 200, headers) : c.notFound();
    })
    .get("*", (c) => c.body(index, 200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" }));
}
