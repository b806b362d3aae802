/** The commands that fix things beforehand and open them afterwards: plan, seal, reveal and hash. */
import { type Command, Option } from "commander";
import { shellWord } from "../../protocol/wording.js";
import type { HashOptions, PlanOptions, RevealOptions, SealOptions } from "../../study/relay/index.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, printingCommand, repeatable, running, studyCommand, withReadOptions } from "../options.js";
import { hint, indent, printResult } from "../output.js";
import { renderHashed, renderPlanned, renderRevealed, renderSealed } from "../text/relay.js";
import { withModelOptions } from "./model-flags.js";
import {
  delivered,
  encodingOption,
  formatOption,
  hintNext,
  withCommitment,
  withDelivery,
  withReading,
} from "./relay-flags.js";

export function addPlan(program: Command): void {
  studyCommand(program, "plan [file]", "print the plan as commented YAML, or record a file as the plan")
    .option("--reason <text>", "why the plan changes, once a round is sealed")
    .addOption(encodingOption())
    .action(async (file: string | undefined, flags: PlanOptions & Printing) => {
      const { plan } = await import("../../study/relay/plan.js");
      const planned = await plan({ ...flags, file });
      await printResult(flags, planned, () => (file ? renderPlanned(planned) : planned.yaml.trimEnd()));
      if (file) return;
      for (const [index, { time, reason }] of planned.deviations.entries())
        hint(`Deviation ${index + 1}, ${time.slice(0, 10)}: ${reason}`);
      hint("To change it, save this in a file, edit it, and record it: corrigenda plan FILE");
    });
}

export function addSeal(program: Command): void {
  const command = studyCommand(program, "seal [file]", "open a round: commit to a task's key before anyone audits it")
    .requiredOption("--author <spec>", "who wrote it, as in relay:NAME or human:NAME")
    .option("--round <id>", "the round's id (default: r1, r2, …)")
    .addOption(
      new Option("--as <kind>", "audit the steps, or have the questions solved").choices(["reasoning", "answer"]),
    )
    .addOption(formatOption("a chain gets a status for every step (default: chain from 12 steps on)"))
    .option("--past <date>", "enter a round that happened elsewhere on this date, as in 2026-09-30");
  withReadOptions(withDelivery(withCommitment(command, "the hash of a key that its author keeps"))).action(
    async (file: string | undefined, flags: SealOptions & Printing & { paste?: boolean }) => {
      const { seal } = await import("../../study/relay/seal.js");
      const sealed = await seal({ ...flags, ...(await delivered(file, flags)), ...running() });
      await printResult(flags, sealed, renderSealed);
      if (sealed.custody === "author" && !sealed.past) {
        hint(
          "note: This key was not salted and padded by `corrigenda hash --prepare`, so packets leave out its hash. Keep the ledger from auditors too.",
        );
      }
      const submit = {
        text: "Enter each auditor's reply.",
        command: `corrigenda submit ${sealed.id} FILE --from relay:NAME`,
      };
      hintNext(sealed.past ? [submit] : sealed.next);
    },
  );
}

async function confirmReading(reading: string): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  hint(`The key reads as:\n${indent(reading)}`);
  return (
    (await confirm({ message: "Is that what it says? A key is read once, for good.", output: process.stderr })) === true
  );
}

export function addReveal(program: Command): void {
  const command = studyCommand(
    program,
    "reveal <round>",
    "check the key against its commitment, open it, and open the disputes",
  )
    .option("--key <file>", "the key file, where its author kept it")
    .option("--close-out <spec>", "stop waiting for this auditor; needs --reason (repeatable)", repeatable)
    .option("--accept-mismatch", "go on with a key that misses its commitment; needs --reason")
    .option("--withheld", "record that the key will not be opened; needs --reason")
    .option("--reason <text>", "why; it stays on record")
    .option("--nonce <text>", "any text from an outsider, which seeds the spot checks")
    .option("--nonce-from <name>", "who gave the nonce")
    .option("--yes", "confirm the reading of an author-kept key");
  withModelOptions(withReadOptions(withReading(command))).action(
    async (round: string, flags: RevealOptions & Printing) => {
      const { reveal } = await import("../../study/relay/reveal.js");
      const confirm = process.stdin.isTTY && process.stderr.isTTY ? confirmReading : undefined;
      const revealed = await reveal({ ...flags, ...running(), round, confirm });
      await printResult(flags, revealed, renderRevealed);
      hintNext(revealed.next);
    },
  );
}

export function addHash(program: Command): void {
  withCommitment(
    printingCommand(program, "hash <file>", "print a file's commitment, or check the file against one"),
    "the hash to check it against",
  )
    .option("--prepare", "write a salted and padded copy of a key, and print that copy's commitment")
    .option("--out <file>", "where the prepared copy goes (default: FILE.prepared)")
    .action(async (file: string, flags: HashOptions & Printing) => {
      const { hash } = await import("../../study/relay/hash.js");
      const hashed = await hash({ ...flags, file });
      await printResult(flags, hashed, renderHashed);
      if (hashed.matches === false) process.exitCode = EXIT_CODES.failed;
      if (flags.prepare) {
        hint(
          `Keep ${shellWord(hashed.file, "that file")} secret and unchanged: it is the key to reveal. Seal the items with:`,
        );
        hint(`  corrigenda seal ITEMS --author SPEC --sha256 ${hashed.sha256} --bytes ${hashed.bytes}`);
      } else if (!hashed.sealed && hashed.fragile.length > 0) {
        hint(
          `note: Editors and chats often change what this file has (${hashed.fragile.join(", ")}). For a key, --prepare writes a sturdier copy.`,
        );
      }
    });
}
