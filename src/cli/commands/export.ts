import { type Command, Option } from "commander";
import { counted, shellWord, withCommas } from "../../protocol/wording.js";
import type { ExportErrataOptions, ExportedErrata } from "../../study/errata/export-errata.js";
import type { ExportDatasetOptions } from "../../study/files/export-dataset.js";
import type { BundleOptions } from "../../study/record/bundle.js";
import { type Printing, running, studyCommand } from "../options.js";
import { hint, printable, printResult, writeRaw } from "../output.js";
import { renderExportedDataset } from "../text/files.js";

const ROUND_HELP = "only this round's data set (default: every data set, in its latest release)";

function renderErrata({ out, errata }: ExportedErrata): string {
  const statuses = [...new Set(errata.map(({ status }) => status))];
  const counts = statuses.map(
    (wanted) => `${withCommas(errata.filter(({ status }) => status === wanted).length)} ${wanted}`,
  );
  return `Wrote ${counted(errata.length, "erratum", "errata")} to ${out}${counts[0] ? `: ${counts.join(", ")}` : ""}.`;
}

function addErrata(parent: Command): void {
  studyCommand(parent, "errata", "list what the rulings change, with reasons and certificates")
    .option("--out <path>", "a .jsonl, .csv or .md file (default: standard output)")
    .addOption(new Option("--format <format>", "where the name does not say").choices(["jsonl", "csv", "md"]))
    .option("--round <id>", ROUND_HELP)
    .option("--all", "also list open disputes and those where the key stands, for check --errata")
    .action(async (flags: ExportErrataOptions & Printing) => {
      const { exportErrata } = await import("../../study/errata/export-errata.js");
      const { text, ...result } = await exportErrata({
        ...flags,
        ...running(),
        out: flags.out === "-" ? undefined : flags.out,
      });
      if (text === undefined || flags.json) await printResult(flags, result, renderErrata);
      else await writeRaw(printable(text));
      const { open, upheld } = result.leftOut;
      if (open + upheld === 0) return;
      const leftOut = [
        open > 0 && counted(open, "open dispute"),
        upheld > 0 && `${counted(upheld, "dispute")} where the key stands`,
      ];
      hint(
        `Left out: ${leftOut.filter(Boolean).join(", and ")}. Add --all to list every dispute, so that check --errata accepts it.`,
      );
    });
}

function addDataset(parent: Command): void {
  studyCommand(parent, "dataset", "write the source file again, with the decided corrections applied")
    .requiredOption("--out <path>", "a new file, or a folder when the data set has several")
    .option("--round <id>", ROUND_HELP)
    .option("--drop-retired", "leave retired records out, instead of marking them")
    .action(async (flags: ExportDatasetOptions & Printing) => {
      const { exportDataset } = await import("../../study/files/export-dataset.js");
      const result = await exportDataset({ ...flags, ...running() });
      await printResult(flags, result, (exported) => renderExportedDataset(exported, flags.dropRetired));
    });
}

function addBundle(parent: Command): void {
  studyCommand(parent, "bundle", "write the record as plain files that anyone can verify")
    .requiredOption("--out <path>", "a new folder, or an earlier bundle of this study")
    .action(async (flags: BundleOptions & Printing) => {
      const { exportBundle } = await import("../../study/record/bundle.js");
      const result = await exportBundle({ ...flags, ...running() });
      await printResult(
        flags,
        result,
        ({ out, entries, files }) => `Wrote ${counted(entries, "entry", "entries")} to ${out}: ${files.join(", ")}`,
      );
      hint(`Anyone can check it: corrigenda verify ${shellWord(result.out, "FOLDER")}`);
    });
}

export function addExportCommand(program: Command): void {
  const parent = program.command("export").description("write errata, a corrected data set or a bundle");
  for (const add of [addErrata, addDataset, addBundle]) add(parent);
}
