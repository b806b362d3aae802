/** The other end of `Threads`. Use cases load when first asked for. */
import type { MessagePort } from "node:worker_threads";
import { CorrigendaError } from "../protocol/errors.js";
import type { Progress, RunOptions } from "../study/options.js";

function lazily<Options, Result>(
  load: () => Promise<(options: Options) => Promise<Result>>,
): (options: Options) => Promise<Result> {
  return async (options) => (await load())(options);
}

const TASKS = {
  audit: lazily(async () => (await import("../study/audit/audit.js")).audit),
  sample: lazily(async () => (await import("../study/workbench/sample.js")).sample),
  estimates: lazily(async () => (await import("../study/workbench/estimates.js")).estimates),
  queue: lazily(async () => (await import("../study/workbench/queue.js")).queue),
};
export type Tasks = typeof TASKS;

export interface Call {
  name: keyof Tasks;
  options: object;
  port: MessagePort;
}

export type Ending = { result: unknown } | { error: Pick<CorrigendaError, "code" | "message" | "nextStep" | "kind"> };
export type Message = Ending | { progress: Progress } | { notice: string };

export default async function perform({ name, options, port }: Call): Promise<void> {
  const send = (message: Message): void => port.postMessage(message);
  const controller = new AbortController();
  port.on("message", () => controller.abort());
  const running: RunOptions = {
    signal: controller.signal,
    onProgress: (progress) => send({ progress }),
    onNotice: (notice) => send({ notice }),
  };
  try {
    send({ result: await TASKS[name]({ ...options, ...running } as never) });
  } catch (error) {
    // An error's own fields do not survive the passage between threads.
    if (!(error instanceof CorrigendaError)) throw error;
    send({ error: { code: error.code, message: error.message, nextStep: error.nextStep, kind: error.kind } });
  }
}
