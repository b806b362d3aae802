import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, workspace } from "./support/command.js";

test("without the optional packages, a queue names the command that installs them", () => {
  const manifest = readFileSync(join(ROOT, "package.json"), "utf8");
  const space = workspace({ "package.json": manifest });
  cpSync(join(ROOT, "dist"), space.path("dist"), { recursive: true });
  for (const name of Object.keys(JSON.parse(manifest).dependencies)) {
    mkdirSync(dirname(space.path("node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), space.path("node_modules", name), "junction");
  }
  const args = ["worker", "--queue", "redis://127.0.0.1:1", "--model", "compatible:m@http://127.0.0.1:1/v1"];
  const { status, stderr } = spawnSync(process.execPath, [space.path("dist", "cli.js"), ...args], { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("npm install bullmq@6 ioredis@6")]);
});
