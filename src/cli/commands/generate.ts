import { type Command, InvalidArgumentError, Option } from "commander";
import { counted, shellWord } from "../../protocol/wording.js";
import type { GenerateOptions } from "../../study/generate/generate.js";
import { printingCommand, running, wholeNumber } from "../options.js";
import { hint, printLines } from "../output.js";

interface Flags extends Omit<GenerateOptions, "faulty" | "families"> {
  faulty?: (items: number) => number;
  family?: string[];
  out?: string;
}

/** A count, or a share such as `30%`, which depends on how many items there are. */
function countOrShare(text: string): (items: number) => number {
  const share = Number(/^\s*(\d+(?:\.\d+)?)\s*%\s*$/.exec(text)?.[1]);
  if (share <= 100) return (items) => Math.round((items * share) / 100);
  if (!/^[\d,_\s]+$/.test(text)) throw new InvalidArgumentError("Give a count, or a share from 0% to 100%.");
  const count = wholeNumber(0)(text);
  return () => count;
}

const commaSeparated = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((name) => name.trim().toLowerCase()),
];

export function addGenerateCommand(program: Command): void {
  printingCommand(program, "generate", "write a fresh task, with a key that is right by construction, as JSON Lines")
    .requiredOption("--seed <text>", "any text; the same seed gives the same bytes, and gives the key away")
    .requiredOption("--items <n>", "how many items, besides any mirrors", wholeNumber(1))
    .addOption(new Option("--format <format>", "a few steps or 20 (default: short)").choices(["short", "chain"]))
    .option("--mirrors", "add a valid twin and a faulty decoy for each faulty item")
    .addOption(
      new Option("--arm <arm>", "whether mirrors are met alone, or after the original and its key (default: half each)")
        .choices(["fresh", "primed"])
        .implies({ mirrors: true }),
    )
    .option("--difficulty <level>", "1, 2 or 3 (default: 2)", wholeNumber(1))
    .option("--faulty <n>", "how many items are faulty, as a count or as in 30% (default: about half)", countOrShare)
    .option("--family <names>", "only these families, as in sets,limits", commaSeparated)
    .option("--out <file>", "write to this file, and not to stdout")
    .action(async ({ faulty, family, out, ...flags }: Flags) => {
      const { generate, generateFile } = await import("../../study/generate/generate.js");
      const options = { ...flags, ...running(), faulty: faulty?.(flags.items), families: family };
      if (out === undefined) return printLines(generate(options), (record) => JSON.stringify(record));
      const { records } = await generateFile({ ...options, out });
      hint(
        `Wrote ${counted(records, "item")} to ${out}, key included. Next: corrigenda audit ${shellWord(out, "FILE")} --auditor SPEC`,
      );
    });
}
