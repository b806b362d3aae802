import type { Command } from "commander";
import { counted, withCommas } from "../../protocol/wording.js";
import type { CheckedItem, CheckOptions } from "../../study/check/check.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, printingCommand, running, withReadOptions } from "../options.js";
import { hint, oneLine, printLines } from "../output.js";

function renderNewFindings({ id, file, line, findings }: CheckedItem): string {
  return findings
    .filter(({ known }) => !known)
    .map(({ step, claim, why }) => {
      const message = step === null ? `: ${why}` : `, step ${step}: “${oneLine(claim)}” ${why}`;
      return `${file}:${line}: ${oneLine(`item ${id}${message}`, 600)}`;
    })
    .join("\n");
}

export function addCheckCommand(program: Command): void {
  const command = printingCommand(
    program,
    "check <file...>",
    "run the checker and the lints, with no study: for a data set's CI",
  ).option("--errata <file>", "accept the findings that this errata file lists, and fail only on new ones");
  withReadOptions(command).action(async (files: string[], flags: Omit<CheckOptions, "files"> & Printing) => {
    const { check } = await import("../../study/check/check.js");
    const total = { items: 0, reached: 0, claims: 0, known: 0, fresh: 0 };
    await printLines(check({ ...flags, ...running(), files }), (item) => {
      total.items += 1;
      total.reached += item.claimsChecked > 0 ? 1 : 0;
      total.claims += item.claimsChecked;
      for (const { known } of item.findings) total[known ? "known" : "fresh"] += 1;
      return flags.json ? JSON.stringify(item) : renderNewFindings(item);
    });
    const known = total.known > 0 ? `, besides ${withCommas(total.known)} already known` : "";
    hint(
      `${counted(total.fresh, "new finding")}${known}. Evaluated ${counted(total.claims, "claim")} in ${withCommas(total.reached)} of ${counted(total.items, "item")}.`,
    );
    if (total.fresh > 0) process.exitCode = EXIT_CODES.failed;
  });
}
