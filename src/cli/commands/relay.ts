import type { Command } from "commander";
import { shellWord } from "../../protocol/wording.js";
import type { PacketOptions, SubmitOptions } from "../../study/relay/index.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, studyCommand, wholeNumber } from "../options.js";
import { hint, printable, printResult, printText } from "../output.js";
import { renderSubmitted } from "../text/relay.js";
import { addHash, addPlan, addReveal, addSeal } from "./commitment.js";
import {
  delivered,
  encodingOption,
  formatOption,
  handOver,
  hintNext,
  roleOption,
  withDelivery,
  withoutSecret,
} from "./relay-flags.js";

type PacketFlags = PacketOptions & Printing & { copy?: boolean };

function addPacket(program: Command): void {
  studyCommand(program, "packet <round>", "give a chat or a person the text that they are to answer next")
    .requiredOption("--for <spec>", "who gets it, as in relay:NAME or human:NAME")
    .addOption(roleOption("their part (default: worked out from the round)"))
    .option("--items <n>", "at most this many items or disputes; for an author, how many to write", wholeNumber(1))
    .addOption(formatOption("for an author: six short items, or one chain of 20 steps"))
    .option("--copy", "put it on the clipboard")
    .option("--out <file>", "write it to a file")
    .option("--sent <file>", "for a past round: record the text that was really sent")
    .addOption(encodingOption())
    .action(async (round: string, flags: PacketFlags) => {
      const { packet } = await import("../../study/relay/packet.js");
      const issued = await packet({ ...flags, round });
      const place = await handOver(issued, flags);
      if (flags.json) await printResult(flags, withoutSecret(issued), String);
      else await printText(place ? `The ${issued.purpose} packet for ${issued.for} is ${place}.` : issued.text);
      if (!place && !flags.json && printable(issued.text) !== issued.text) {
        hint("note: Control characters are shown escaped here. --out and --copy give the exact text.");
      }
      const command = `corrigenda submit ${round} ${place === "on the clipboard" ? "--paste" : "FILE"} --from ${shellWord(issued.for)}`;
      hintNext([{ text: `Give it to ${issued.for} unchanged, and submit the whole reply.`, command }]);
    });
}

function addSubmit(program: Command): void {
  withDelivery(
    studyCommand(
      program,
      "submit <round> [file]",
      "file the reply of a chat or a person, from a file, a pipe (-) or the clipboard",
    ),
  )
    .requiredOption("--from <spec>", "who wrote it")
    .addOption(roleOption("their part, where the reply answers no packet on record"))
    .option("--dry-run", "show what would be understood, and file nothing")
    .addOption(encodingOption())
    .action(async (round: string, file: string | undefined, flags: SubmitOptions & Printing & { paste?: boolean }) => {
      const { submit } = await import("../../study/relay/submit.js");
      const submitted = await submit({ ...flags, ...(await delivered(file, flags)), round });
      await printResult(flags, submitted, renderSubmitted);
      for (const notice of submitted.notices) hint(`note: ${notice}`);
      hintNext(submitted.next);
      if (!submitted.complete) process.exitCode = EXIT_CODES.unfinished;
    });
}

export function addRelayCommands(program: Command): void {
  for (const add of [addPlan, addSeal, addPacket, addSubmit, addReveal, addHash]) add(program);
}
