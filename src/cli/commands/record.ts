import type { Command } from "commander";
import type { ReceiptOptions } from "../../study/record/receipt.js";
import type { Verification, VerifyOptions } from "../../study/verify/verify.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, repeatable, running, studyCommand } from "../options.js";
import { hint, oneLine, printResult } from "../output.js";

const LEVELS = { "self-signed": "self-signed", "extends-receipt": "extends a receipt", "time-stamped": "time-stamped" };

function renderVerification({ kind, checks, chronology, cannotProve }: Verification): string {
  const lines = checks.map(({ ok, text }) => `${ok ? "ok    " : "FAILED"}  ${oneLine(text, 600)}`).join("\n");
  if (!chronology) return `${lines}\n\nThis ${kind} does not verify.`;
  const limits = cannotProve.map((limit) => `  - ${limit}`).join("\n");
  return `${lines}\n\nThis ${kind} verifies.\nChronology: ${LEVELS[chronology.level]}. ${chronology.text}\n\nWhat this cannot prove:\n${limits}`;
}

export function addRecordCommands(program: Command): void {
  studyCommand(program, "verify [path]", "check a study or a bundle, offline")
    .option("--receipt <file>", "a receipt or packet kept from before (repeatable)", repeatable)
    .option("--trust <file>", "the root certificate of a time-stamp authority (repeatable)", repeatable)
    .option("--regenerate", "also rebuild the generator's rounds from their revealed seeds")
    .option("--reindex", "rebuild the study's indexes from its entries first")
    .action(async (path: string | undefined, flags: VerifyOptions & Printing & { receipt?: string[] }) => {
      const { verify } = await import("../../study/verify/verify.js");
      const verification = await verify({ ...flags, ...running(), path, receipts: flags.receipt });
      await printResult(flags, verification, renderVerification);
      if (!verification.ok) process.exitCode = EXIT_CODES.failed;
    });

  studyCommand(program, "receipt", "print the ledger's signed head, for someone else to keep")
    .option("--tsa <url>", "have an RFC 3161 authority time-stamp it")
    .action(async (flags: ReceiptOptions & Printing) => {
      const { receipt } = await import("../../study/record/receipt.js");
      const result = await receipt({ ...flags, ...running() });
      await printResult(flags, result, ({ text }) => text.trimEnd());
      if (result.timestamp)
        hint(`Time-stamped at ${result.timestamp.time} by ${oneLine(result.timestamp.signer)}, and recorded.`);
      hint("Give this to someone outside the study. With it they can later check that these entries were not rebuilt.");
    });
}
