import { type Command, Option } from "commander";
import type { AuditOptions } from "../../study/audit/audit.js";
import type { Estimate } from "../../study/models/estimate.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, repeatable, running, studyCommand, wholeNumber, withReadOptions } from "../options.js";
import { hint, printResult } from "../output.js";
import { renderEstimate, renderUnfinished } from "../text/models.js";
import { withModelOptions } from "./model-flags.js";

interface Flags extends Omit<AuditOptions, "files" | "auditors" | "adjudicators">, Printing {
  auditor?: string[];
  adjudicator?: string[];
  dryRun?: boolean;
  yes?: boolean;
}

async function askToGoOn(estimate: Estimate): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  hint(renderEstimate(estimate));
  return (await confirm({ message: "No cap is set. Go on?", initialValue: false, output: process.stderr })) === true;
}

async function runAudit(files: string[], flags: Flags): Promise<void> {
  const { audit, estimateAudit } = await import("../../study/audit/audit.js");
  const options = { ...flags, ...running(), files, auditors: flags.auditor, adjudicators: flags.adjudicator };
  if (flags.dryRun) {
    await printResult(flags, await estimateAudit(options), renderEstimate);
    return;
  }
  const canAsk = process.stdin.isTTY && process.stderr.isTTY && !flags.yes;
  const result = await audit({ ...options, confirm: canAsk ? askToGoOn : undefined });
  const { renderAudit } = await import("../text/audit.js");
  await printResult(flags, result, renderAudit);
  for (const unfinished of result.unfinished) hint(renderUnfinished(unfinished));
  if (!result.finished) process.exitCode = EXIT_CODES.unfinished;
}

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
    .option("--adjudicator <spec>", "a model that rules on disputes and spot checks (repeatable)", repeatable)
    .addOption(
      new Option("--as <kind>", "audit the steps, or have the questions solved").choices(["reasoning", "answer"]),
    )
    .option("--no-checker", "leave the built-in checker out")
    .option("--spot-checks <n>", "draw this many spot checks, if that is more than the plan's", wholeNumber(0))
    .option("--repeats <n>", "how often each model audits each item, where the plan does not say", wholeNumber(1))
    .option("--close-out <name>", "go on without this auditor (repeatable)", repeatable)
    .option("--reason <text>", "why it is closed out");
  withModelOptions(withReadOptions(command))
    .option("--queue <url>", "have workers carry the calls through this Redis server, 256 at once by default")
    .option("--batch-out <file>", "write the calls as OpenAI batch JSON Lines, and make none")
    .option("--batch-in <file>", "file a batch's results, and make no call (repeatable)", repeatable)
    .optionsGroup("Spending:")
    .option("--dry-run", "estimate calls and cost, and write nothing")
    .option("--sample <n>", "a trial on this many random items, which counts towards the full run", wholeNumber(1))
    .option("--yes", "start a large run that has no cap without asking")
    .action(runAudit);
}
