/** The peers live in a cache folder, outside the project's dependencies. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { timeProgram } from "../measure.js";

const VERSIONS = { promptfoo: "0.126.0", Inspect: "0.3.299", openai: "3.77.0" };

const FOLDER = resolve(process.env.BENCH_PEERS_DIR ?? join(homedir(), ".cache", "corrigenda-peers"));

export const PEERS = {
  promptfoo: join(FOLDER, "promptfoo", "node_modules", ".bin", "promptfoo"),
  python: join(FOLDER, "inspect", "bin", "python"),
  inspect: join(FOLDER, "inspect", "bin", "inspect"),
};

export async function installPeers(): Promise<void> {
  if (!existsSync(PEERS.promptfoo)) {
    console.error(`Installing promptfoo in ${FOLDER}`);
    const cwd = join(FOLDER, "promptfoo");
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true }));
    await timeProgram("npm", ["install", "--prefix", cwd, `promptfoo@${VERSIONS.promptfoo}`], { cwd });
  }
  if (!existsSync(PEERS.inspect)) {
    console.error(`Installing Inspect in ${FOLDER}`);
    await timeProgram("python3", ["-m", "venv", join(FOLDER, "inspect")]);
    await timeProgram(PEERS.python, [
      "-m",
      "pip",
      "install",
      `inspect-ai==${VERSIONS.Inspect}`,
      `openai==${VERSIONS.openai}`,
    ]);
  }
}
