/** Options that several commands share. Their names are the library's, so they can be passed straight on. */
import { type Command, InvalidArgumentError } from "commander";
import type { RunOptions } from "../study/options.js";
import { hint } from "./output.js";
import { progressBar } from "./progress.js";

export interface Printing {
  json?: boolean;
}

/** A command that prints results. */
export function printingCommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option("--json", "print the result as JSON");
}

/** A command that uses a study and prints results. */
export function studyCommand(parent: Command, usage: string, description: string): Command {
  return printingCommand(parent, usage, description).option("--study <dir>", "the study's folder (default: ./study)");
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    const digits = text.trim().replace(/(?<=\d)[,_](?=\d{3}\b)/g, "");
    if (/^\d{1,15}$/.test(digits) && Number(digits) >= least) return Number(digits);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

function indexBase(text: string): 0 | 1 | "none" {
  if (text === "none") return text;
  if (text === "0" || text === "1") return text === "0" ? 0 : 1;
  throw new InvalidArgumentError("Give 0, 1 or none.");
}

export function withReadOptions(command: Command): Command {
  return command
    .option("--map <fields>", "which columns hold what, as in problem=question,answer=gold")
    .option(
      "--index-base <base>",
      "whether the file counts steps and choices from 0 or 1, or holds no index (none)",
      indexBase,
    )
    .option("--encoding <label>", "the file's text encoding, as in windows-1252 (default: utf-8)")
    .option("--sheet <name>", "the sheet of a workbook");
}

/** Progress and notices on stderr. The first Ctrl-C stops the work cleanly, and a second at once. */
export function running(): Required<RunOptions> {
  const controller = new AbortController();
  const stop = (): void => {
    controller.abort();
    // The work may be waiting for a paste.
    process.stdin.on("error", () => undefined).destroy(controller.signal.reason);
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
  return { signal: controller.signal, onProgress: progressBar(), onNotice: (notice) => hint(`note: ${notice}`) };
}
