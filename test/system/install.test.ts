import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, workspace } from "../support/command.js";
import { WORKED_PROBLEMS } from "../support/tasks.js";

const USE = `
import { audit, type AuditResult, CorrigendaError, disputes } from "corrigenda";

const result: AuditResult = await audit({ files: ["task.jsonl"], study: "from-library" });
const [first] = await disputes({ study: "from-library" });
// @ts-expect-error: a round's commitment is typed, so a misspelt status does not compile
export const misspelt = result.rounds[0]?.commitment.status === "verifed";
console.log(result.keyErrors.open, first?.item, CorrigendaError.name);
`;

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

function tarball(folder: string) {
  const [{ filename }] = JSON.parse(run(ROOT, "npm", "pack", "--json", "--pack-destination", folder));
  return join(folder, filename);
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
function gitUrl(folder: string) {
  const repository = join(folder, "repository");
  for (const file of run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    .split("\0")
    .filter(Boolean)) {
    mkdirSync(dirname(join(repository, file)), { recursive: true });
    cpSync(join(ROOT, file), join(repository, file));
  }
  run(repository, "git", "init", "-q");
  run(repository, "git", "add", "-A");
  run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "Test");
  return `git+${pathToFileURL(repository)}`;
}

test.each([
  ["a packed tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s, the command audits and serves, and the library's types resolve", async (_name, source) => {
  const space = workspace({
    "package.json": '{"private": true, "type": "module"}',
    "task.jsonl": WORKED_PROBLEMS,
    "use.ts": USE,
  });
  run(space.folder, "npm", "install", "--no-audit", "--no-fund", source(workspace().folder));
  expect(run(space.folder, "npx", "corrigenda", "audit", "task.jsonl")).toContain("47 + 38 = 75");
  expect(space.read("study/report.html")).toContain("jacket");

  const server = spawn(process.execPath, [space.path("node_modules", ".bin", "corrigenda"), "serve", "--port", "0"], {
    cwd: space.folder,
  });
  onTestFinished(() => void server.kill());
  const [link] = /http:\/\/\S+/.exec(String(await once(server.stdout, "data")));
  const page = await (await fetch(link)).text();
  expect((await fetch(new URL(/src="([^"]+\.js)"/.exec(page)[1], link))).status).toBe(200);

  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules", "@types")];
  run(
    space.folder,
    process.execPath,
    join(ROOT, "node_modules", "typescript", "bin", "tsc"),
    "use.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    ...types,
  );
  expect(run(space.folder, process.execPath, "use.js")).toBe("2 jacket CorrigendaError\n");
});
