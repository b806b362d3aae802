import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const COMMAND = join(ROOT, "dist", "cli.js");

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

interface Launch {
  input?: string | Uint8Array;
  env?: Record<string, string | undefined>;
}

/** An empty folder in which the built command runs, as a user would run it. The study is `./study`. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "corrigenda-test-"));
  folders.push(folder);
  const path = (...parts: string[]) => join(folder, ...parts);

  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  function start(args: string[], { input, env }: Launch = {}) {
    const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder, env: { ...process.env, ...env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const)
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    child.stdin.on("error", () => {}).end(input);
    const done = new Promise<typeof output & { code: number | null }>((resolve) =>
      child.on("close", (code) => resolve({ code, ...output })),
    );
    return { child, output, done };
  }

  const run = (args: string[], launch?: Launch) => start(args, launch).done;

  /** Runs a command that must exit with 0. */
  async function ok(args: string[], launch?: Launch) {
    const result = await run(args, launch);
    if (result.code !== 0)
      throw new Error(`corrigenda ${args.join(" ")} exited with ${result.code}:\n${result.stderr}`);
    return result;
  }

  const json = async (args: string[], launch?: Launch) => JSON.parse((await ok([...args, "--json"], launch)).stdout);

  /** The bytes of every file of a study outside its vault, as one text. */
  function outsideVault(study = "study") {
    const names = readdirSync(path(study), { recursive: true, encoding: "utf8" });
    const exposed = names.filter((name) => !name.startsWith("vault") && statSync(path(study, name)).isFile());
    return exposed.map((name) => readFileSync(path(study, name), "latin1")).join("\n");
  }

  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    folder,
    path,
    write,
    read: (name: string) => readFileSync(path(name), "utf8"),
    start,
    run,
    ok,
    json,
    outsideVault,
  };
}

export type Workspace = ReturnType<typeof workspace>;
