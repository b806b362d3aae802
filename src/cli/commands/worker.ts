import type { Command } from "commander";
import { counted } from "../../protocol/wording.js";
import type { WorkerOptions } from "../../study/models/worker.js";
import { type Printing, printingCommand, repeatable, running, wholeNumber } from "../options.js";
import { printResult } from "../output.js";

type Flags = Omit<WorkerOptions, "models"> & Printing & { model: string[] };

export function addWorkerCommand(program: Command): void {
  printingCommand(program, "worker", "carry calls from a queue to models, with this machine's own credentials")
    .requiredOption("--queue <url>", "the Redis server, as in redis://localhost:6379")
    .requiredOption("--model <spec>", "a model that this worker may call (repeatable)", repeatable)
    .option("--concurrency <n>", "calls at once, for each model (default: 4)", wholeNumber(1))
    .option("--timeout <seconds>", "how long to wait for a reply (default: 3600)", wholeNumber(1))
    .action(async (flags: Flags) => {
      const { worker } = await import("../../study/models/worker.js");
      const result = await worker({ ...flags, ...running(), models: flags.model });
      await printResult(flags, result, ({ calls }) => `Stopped after ${counted(calls, "call")}.`);
    });
}
