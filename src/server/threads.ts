/** Work that grows with the study runs in another thread, so that the server keeps answering. */
import { MessageChannel } from "node:worker_threads";
import { Tinypool } from "tinypool";
import { CorrigendaError } from "../protocol/errors.js";
import type { RunOptions } from "../study/options.js";
import type { Call, Ending, Message, Tasks } from "./worker.js";

type OptionsOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export class Threads {
  readonly #pool = new Tinypool({
    filename: new URL("./workbench-worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: 4,
    idleTimeout: 30_000,
  });

  async run<Name extends keyof Tasks>(name: Name, given: OptionsOf<Name> & RunOptions): Promise<ResultOf<Name>> {
    const { signal, onProgress, onNotice, ...options } = given;
    const { port1: port, port2 } = new MessageChannel();
    const ended = new Promise<Ending>((resolve) =>
      port.on("message", (message: Message) => {
        if ("progress" in message) onProgress?.(message.progress);
        else if ("notice" in message) onNotice?.(message.notice);
        else resolve(message);
      }),
    );
    const stop = (): void => port.postMessage("stop");
    signal?.addEventListener("abort", stop);
    try {
      // Tinypool takes a list, but its type follows another overload of `postMessage`.
      await this.#pool.run({ name, options, port: port2 } satisfies Call, { transferList: [port2] as never });
      const ending = await ended;
      if ("result" in ending) return ending.result as ResultOf<Name>;
      const { code, message, nextStep, kind } = ending.error;
      throw new CorrigendaError(code, message, nextStep, kind);
    } finally {
      signal?.removeEventListener("abort", stop);
      port.close();
    }
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
