/** The peers live in a cache folder, outside the project's dependencies. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { timeProgram } from "../measure.js";

const VERSIONS = { promptfoo: "0.126.0", Inspect: "0.3.224" };

const FOLDER = resolve(process.env.BENCH_PEERS_DIR ?? join(homedir(), ".cache", "corrigenda-peers"));
const MODULES = join(FOLDER, "promptfoo", "node_modules");

export const PEERS = {
  /** promptfoo needs Node 22. */
  node: join(MODULES, "node", "bin", "node"),
  promptfoo: join(MODULES, ".bin", "promptfoo"),
  python: join(FOLDER, "inspect", "bin", "python"),
  inspect: join(FOLDER, "inspect", "bin", "inspect"),
};

export async function installPeers(): Promise<void> {
  if (!existsSync(PEERS.promptfoo) || !existsSync(PEERS.node)) {
    console.error(`Installing promptfoo in ${FOLDER}`);
    const cwd = join(FOLDER, "promptfoo");
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true }));
    await timeProgram("npm", ["install", "--prefix", cwd, "node@22", `promptfoo@${VERSIONS.promptfoo}`], { cwd });
  }
  if (!existsSync(PEERS.inspect)) {
    console.error(`Installing Inspect in ${FOLDER}`);
    await timeProgram("python3", ["-m", "venv", join(FOLDER, "inspect")]);
    // With openai 3, every call of this Inspect fails on the type of its timeout.
    await timeProgram(PEERS.python, ["-m", "pip", "install", `inspect-ai==${VERSIONS.Inspect}`, "openai>=2.26,<3"]);
  }
}
