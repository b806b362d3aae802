/** A real `redis-server` of our own, on a free loopback port. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

export interface OwnRedis {
  url: string;
  start(): Promise<void>;
  /** It saves nothing, so every job is lost. */
  kill(): Promise<void>;
}

export async function ownRedis(password?: string): Promise<OwnRedis> {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", password ?? ""];
  let child: ChildProcess;
  const start = (): Promise<void> =>
    new Promise((resolve, reject) => {
      child = spawn("redis-server", args, { stdio: ["ignore", "pipe", "inherit"] });
      child.on("error", reject).on("exit", () => reject(new Error("redis-server stopped.")));
      child.stdout?.on("data", (text) => String(text).includes("Ready to accept") && resolve());
    });
  await start();
  return { url: `redis://${password ? `:${password}@` : ""}127.0.0.1:${port}`, start, kill: () => kill(child) };
}
