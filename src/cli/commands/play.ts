import { type Command, Option } from "commander";
import type { PlayOptions } from "../../study/play/play.js";
import { EXIT_CODES } from "../failure.js";
import { type Printing, repeatable, running, studyCommand } from "../options.js";
import { hint, printResult, printText } from "../output.js";
import { renderUnfinished } from "../text/models.js";
import { renderSubmitted } from "../text/relay.js";
import { withModelOptions } from "./model-flags.js";
import { delivered, encodingOption, handOver, hintNext, withDelivery, withoutSecret } from "./relay-flags.js";

interface Flags extends PlayOptions, Printing {
  player?: string[];
  adjudicator?: string[];
  reply?: string;
  paste?: boolean;
  copy?: boolean;
}

async function runPlay(flags: Flags): Promise<void> {
  const [{ play }, { renderGame, pasteSteps }] = await Promise.all([
    import("../../study/play/play.js"),
    import("../text/play.js"),
  ]);
  const { file, via } = flags.reply !== undefined || flags.paste ? await delivered(flags.reply, flags) : {};
  const result = await play({
    ...flags,
    ...running(),
    players: flags.player,
    adjudicators: flags.adjudicator,
    reply: file,
    via,
  });
  const { awaiting, understood, finished } = result;
  if (understood) hint(renderSubmitted({ ...understood, filed: true, next: [] }));
  for (const notice of understood?.notices ?? []) hint(`note: ${notice}`);
  const place = awaiting && (await handOver(awaiting, flags));
  if (awaiting && !flags.json)
    await printText(place ? `The ${awaiting.purpose} packet for ${awaiting.for} is ${place}.` : awaiting.text);
  else await printResult(flags, { ...result, awaiting: awaiting && withoutSecret(awaiting) }, () => renderGame(result));
  if (awaiting) hintNext(pasteSteps(awaiting, flags));
  for (const unfinished of result.unfinished) hint(renderUnfinished(unfinished));
  if (!finished) process.exitCode = EXIT_CODES.unfinished;
}

export function addPlayCommand(program: Command): void {
  const command = studyCommand(program, "play", "play the audit game: two players author and audit in turn")
    .option(
      "--player <spec>",
      "a model, relay:NAME, human:NAME or generator; the first named authors first (twice)",
      repeatable,
    )
    .option("--adjudicator <spec>", "who rules on the disputes (repeatable)", repeatable)
    .option("--reply <file>", "the awaited reply, or - for a pipe")
    .addOption(
      new Option("--skip", "go on without an awaited reply that is neither a task nor an audit").conflicts([
        "reply",
        "paste",
      ]),
    )
    .option("--copy", "put the next packet on the clipboard")
    .addOption(encodingOption());
  withModelOptions(withDelivery(command)).action(runPlay);
}
