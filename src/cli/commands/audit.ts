import { type Command, Option } from "commander";
import type { AuditOptions } from "../../study/audit/audit.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, repeatable, running, studyCommand, wholeNumber, withReadOptions } from "../options.js";
import { printResult } from "../output.js";
import { renderAudit } from "../text/audit.js";

type Flags = Omit<AuditOptions, "files" | "auditors"> & Printing & { auditor?: string[] };

export function addAuditCommand(program: Command): void {
  const command = studyCommand(
    program,
    "audit <file...>",
    "seal a data set's key, audit it blind, reveal it and open disputes",
  )
    .option(
      "--auditor <spec>",
      "a further auditor, as in openai:MODEL, human:NAME or log:PATH (repeatable)",
      repeatable,
    )
    .addOption(
      new Option("--as <kind>", "audit the steps, or have the questions solved").choices(["reasoning", "answer"]),
    )
    .option("--no-checker", "leave the built-in checker out")
    .option("--spot-checks <n>", "draw this many spot checks, if that is more than the plan's", wholeNumber(0));
  withReadOptions(command).action(async (files: string[], flags: Flags) => {
    const { audit } = await import("../../study/audit/audit.js");
    const result = await audit({ ...flags, ...running(), files, auditors: flags.auditor });
    await printResult(flags, result, renderAudit);
    if (!result.finished) process.exitCode = EXIT_CODES.unfinished;
  });
}
