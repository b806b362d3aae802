import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { jsonLines, workspace } from "./support/command.js";
import { sums } from "./support/tasks.js";
import { formWith, type Served, served } from "./support/workbench.js";

describe("the server's guards", () => {
  const space = workspace();
  const task = jsonLines(sums(10));
  let server: Served;
  beforeAll(async () => {
    server = await served(space);
  });

  test("it listens on loopback, and creates no study by being looked at", async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
    expect(await server.facilitator.get("/overview")).toEqual({ status: null, job: null });
    expect((await server.facilitator.post("/preview", formWith({ "task.jsonl": task }))).files[0].records).toBe(10);
    expect(existsSync(space.path("study"))).toBe(false);
  });

  test.each([
    [{ host: "localhost:8080" }, 200],
    [{ host: "[::1]" }, 200],
    [{ host: "elsewhere.test" }, 403],
    [{ host: "127.0.0.1.elsewhere.test" }, 403],
    [{ host: "localhost:8080", origin: "http://localhost:8080" }, 200],
    [{ host: "localhost:8080", origin: "http://localhost:8081" }, 403],
    [{ origin: "https://elsewhere.test" }, 403],
    [{ origin: "null" }, 403],
  ])("a request with %j gets %i", async (headers, status) => {
    expect(await server.statusWith(headers)).toBe(status);
  });

  test.each([
    ["/api/reply", 17 * 2 ** 20],
    ["/api/audit", 257 * 2 ** 20],
  ])("%s refuses %i bytes before reading any", async (path, bytes) => {
    expect(await server.statusWith({ "content-length": String(bytes) }, path, "POST")).toBe(413);
  });

  test("a body of unstated length is read", async () => {
    const form = new Response(formWith({ "task.jsonl": task }));
    const headers = { authorization: `Bearer ${server.token}`, "content-type": form.headers.get("content-type") };
    const reply = await fetch(`${server.origin}/api/preview`, {
      method: "POST",
      headers,
      body: form.body,
      duplex: "half",
    });
    expect((await reply.json()).files[0].records).toBe(10);
  });

  test.each([
    ["POST", "/links", undefined, 400, "BAD_REQUEST"],
    ["POST", "/links", { by: "human:A", role: "facilitator" }, 400, "BAD_REQUEST"],
    ["POST", "/preview", { file: "task.jsonl" }, 400, "BAD_REQUEST"],
    ["POST", "/audit", formWith({}, { files: ["task.jsonl"] }), 400, "BAD_REQUEST"],
    ["POST", "/audit", formWith({ "a.jsonl": task }, { auditors: ["x = LOG:task.jsonl"] }), 400, "BAD_REQUEST"],
    ["GET", "/export/ledger.db", undefined, 400, "BAD_REQUEST"],
    ["GET", "/queue", undefined, 404, "NO_STUDY"],
    ["GET", "/nothing", undefined, 404, "NO_SUCH_ROUTE"],
  ])("%s %s with bad input says what is wrong", async (method, path, body, status, code) => {
    const reply = await server.facilitator.call(method, path, body);
    expect([reply.status, JSON.parse(reply.text).error.code]).toEqual([status, code]);
  });

  test("pages and errors carry a policy that loads nothing from elsewhere, and replies are not cached", async () => {
    const [page, refusal] = [await fetch(server.origin), await server.client().call("GET", "/overview")];
    for (const { headers } of [page, refusal]) {
      expect(headers.get("content-security-policy")).toMatch(
        /^default-src 'none'; script-src 'self'; style-src 'self';/,
      );
      expect(headers.get("cache-control")).toBe("no-store");
    }
    expect(await page.text()).not.toMatch(/https?:/);
    expect(await server.statusWith({}, "/assets/..%2f..%2f..%2fcli.js")).toBe(404);
  });

  test("an upload's name is only a label, and a request cannot choose the study", async () => {
    const form = formWith({ "../../outside.jsonl": task }, { study: "other", batchOut: "calls.jsonl" });
    await server.facilitator.post("/audit", form);
    await expect
      .poll(async () => (await server.facilitator.get("/overview")).job.state, { timeout: 60_000 })
      .toBe("ended");
    const { headers } = await server.facilitator.call("GET", "/export/dataset?out=x");
    expect(headers.get("content-disposition")).toBe("attachment; filename*=UTF-8''outside.jsonl");
    expect(readdirSync(space.folder)).toEqual(["study"]);
  });

  test("a port that is taken is refused with the next step", async () => {
    const { code, stderr } = await space.run(["serve", "--port", new URL(server.origin).port]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/CANNOT_LISTEN.*another program.*--port/s)]);
  });

  test("behind a proxy, its address passes the checks and is the one in the links", async () => {
    const { port } = new URL(server.origin);
    await server.stop();
    const url = "https://audit.example.test";
    const { child, done } = space.start(["serve", "--port", port, "--url", url]);
    const [link] = await once(child.stdout, "data");
    const authorization = `Bearer ${link.trim().split("#token=")[1]}`;
    const statuses = [
      await server.statusWith({ authorization, host: "audit.example.test", origin: url }),
      await server.statusWith({ authorization, host: "audit.example.test", origin: "https://other.example.test" }),
    ];
    child.kill();
    await done;
    expect(statuses).toEqual([200, 403]);
    expect((await space.json(["link", "add", "human:A", "--role", "adjudicator"])).url).toContain(`${url}/#token=`);
  });
});
