// Installs and builds whatever is missing or stale, so that a fresh clone needs only Node.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

interface Manifest {
  version: string;
  bin: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

const root = join(import.meta.dirname, "..");
const manifest = (folder: string): Manifest => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));

function run(script: string, args: string[], env = process.env): void {
  // Output goes to stderr, which keeps the stdout of `npm start` and `npm pack` clean.
  const { status } = spawnSync(process.execPath, [script, ...args], { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function runTool(name: string, command: string, ...args: string[]): void {
  const folder = join("node_modules", name);
  run(join(folder, manifest(folder).bin[command] ?? command), args);
}

function isInstalled([name, version]: [string, string]): boolean {
  const folder = join("node_modules", name);
  return existsSync(join(root, folder, "package.json")) && manifest(folder).version === version;
}

function install(): void {
  if (!process.env.npm_execpath) throw new Error("Dependencies are missing. Run: npm run build");
  // An outer `npm install --global` would otherwise pass its own target down to this install.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location|dry_run)$/i.test(name)),
  );
  run(process.env.npm_execpath, ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], env);
}

const modified = (path: string): number => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isStale(output: string, folder: string): boolean {
  const sources = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).filter(
    (file) => !file.includes(".test."),
  );
  const inputs = ["package.json", "tsdown.config.ts", ...sources.map((file) => join(folder, file))];
  return inputs.some((input) => modified(input) > modified(output));
}

const { dependencies, devDependencies } = manifest(".");
if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) install();
if (isStale("dist/cli.js", "src")) runTool("tsdown", "tsdown", "--logLevel", "error");
for (const page of ["report", "workbench"]) {
  if (existsSync(join(root, "src/web", page)) && isStale(`dist/web/${page}/index.html`, "src/web")) {
    runTool("vite", "vite", "build", "src/web", "--mode", page, "--logLevel", "warn");
  }
}
if (process.argv.includes("--types") && isStale("dist/types/index.d.ts", "src")) {
  runTool("typescript", "tsc", "-p", "tsconfig.types.json");
}
