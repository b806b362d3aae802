import { type Command, Option } from "commander";
import type { ReportOptions } from "../../study/report/report.js";
import { type Printing, running, studyCommand } from "../options.js";
import { hint, printResult, writeRaw } from "../output.js";

type Flags = ReportOptions & Printing & { full?: boolean };

async function printReport(flags: Flags): Promise<void> {
  const { pagePath, renderedReport, report } = await import("../../study/report/report.js");
  const { format, json } = flags;
  const out = flags.out === "-" ? undefined : flags.out;
  const options = { ...flags, ...running(), out };
  if (out === undefined && !json && (format === "html" || format === "markdown")) {
    await writeRaw(await renderedReport(format, options));
    return;
  }
  const result = await report(options);
  const { renderReport } = await import("../text/report.js");
  await printResult({ json: json || (out === undefined && format === "json") }, result, () =>
    out === undefined ? renderReport(result, flags) : result.finding,
  );
  if (out !== undefined) hint(`Wrote ${out}`);
  else if (!json && !format) hint(`With plots and disputes: ${pagePath(flags.study)}`);
}

export function addReportCommand(program: Command): void {
  studyCommand(program, "report", "say what the study shows, and what it does not")
    .option("--out <file>", "write it to an .html, .md or .json file")
    .addOption(
      new Option("--format <format>", "instead of text, or of what --out implies").choices([
        "html",
        "markdown",
        "json",
      ]),
    )
    .option("--full", "print long tables and cells whole")
    .action(printReport);
}
