import { type Command, InvalidArgumentError, Option } from "commander";
import { CorrigendaError } from "../../protocol/errors.js";
import type { Replacement } from "../../protocol/ruling.js";
import { counted } from "../../protocol/wording.js";
import type { DisputesOptions } from "../../study/adjudication/disputes.js";
import type { ObjectOptions } from "../../study/adjudication/object.js";
import type { Adjudicated } from "../../study/adjudication/rule.js";
import type { SpotCheckOptions } from "../../study/adjudication/spot-check.js";
import type { StudyOptions } from "../../study/options.js";
import { type Printing, repeatable, studyCommand, wholeNumber } from "../options.js";
import { hint, printResult } from "../output.js";
import { renderDispute, renderDisputes } from "../text/disputes.js";
import { renderRound } from "../text/status.js";

interface FindingFlags extends StudyOptions, Printing {
  by: string;
  finding?: string;
  answer?: string[];
  reason?: string;
}

interface RuleFlags extends FindingFlags {
  step?: number[];
  replaceProblem?: string;
  replaceStep?: Replacement[];
  replaceChoice?: Replacement[];
  related?: boolean;
  spotChecks?: boolean;
}

function withFinding(command: Command, who: string): Command {
  return command
    .requiredOption("--by <spec>", `${who}, as in human:NAME`)
    .option("--finding <finding>", "faulty, valid, answer, ambiguous (retires the item) or unresolved")
    .option("--answer <answer>", "a right answer (repeatable)", repeatable)
    .option("--reason <text>", "why; it stays on record");
}

function replacementOf(part: "step" | "choice"): (flag: string, earlier?: Replacement[]) => Replacement[] {
  return (flag, earlier = []) => {
    const [, digits, letter, text] = /^\s*(?:([1-9]\d*)|([A-Za-z]))\s*=(.+)$/s.exec(flag) ?? [];
    if (!text) throw new InvalidArgumentError(`Give ${part === "step" ? "3" : "B"}=the new text.`);
    return [...earlier, { part, number: letter ? Number.parseInt(letter, 36) - 9 : Number(digits), text }];
  };
}

async function printAdjudicated(flags: Printing, result: Adjudicated): Promise<void> {
  await printResult(flags, result, renderDispute);
  if (result.rulings.length > 0 && result.awaitedRulings > 0)
    hint(`The panel needs ${counted(result.awaitedRulings, "more ruling")}.`);
  for (const id of result.opened) hint(`This raises a further question: corrigenda disputes ${id}`);
}

function addDisputes(program: Command): void {
  studyCommand(program, "disputes [round|id]", "list disputes, strongest evidence first, or show one in full")
    .option("--open", "only those that are open")
    .option("--limit <n>", "at most this many", wholeNumber(1))
    .action(async (round: string | undefined, flags: DisputesOptions & Printing) => {
      const { disputes } = await import("../../study/adjudication/disputes.js");
      await printResult(flags, await disputes({ ...flags, round }), renderDisputes);
    });
}

function addObject(program: Command): void {
  withFinding(
    studyCommand(program, "object <round|id> [item]", "question an item's key by hand, or reopen a decided dispute"),
    "who objects",
  )
    .option("--item <id>", "the item's id in its source file")
    .option("--label <n>", "the item's number in its packets, in place of its id", wholeNumber(1))
    .option("--step <n>", "the step in question (default: the whole item)", wholeNumber(1))
    .action(async (target: string, id: string | undefined, flags: ObjectOptions & FindingFlags) => {
      const { object } = await import("../../study/adjudication/object.js");
      const item = id ?? flags.item;
      const isReopening = item === undefined && flags.label === undefined;
      const subject = isReopening ? { dispute: target } : { round: target, item };
      const opened = await object({ ...flags, ...subject, answers: flags.answer });
      await printAdjudicated(flags, opened);
      if (opened.further && !flags.finding)
        hint("The key faults this step already. To argue that it is valid, object with --finding valid.");
    });
}

function addRespond(program: Command): void {
  withFinding(studyCommand(program, "respond <id>", "accept or contest a dispute, as the author"), "the round's author")
    .addOption(new Option("--accept", "concede that the key is wrong").conflicts("contest"))
    .option("--contest", "stand by the key")
    .action(async (dispute: string, flags: FindingFlags & { accept?: true; contest?: true }) => {
      if (!flags.accept && !flags.contest)
        throw new CorrigendaError("USAGE", "The response takes no side.", "Add --accept or --contest.");
      const { respond } = await import("../../study/adjudication/respond.js");
      await printAdjudicated(
        flags,
        await respond({ ...flags, dispute, stance: flags.accept ? "accept" : "contest", answers: flags.answer }),
      );
    });
}

function addRule(program: Command): void {
  withFinding(
    studyCommand(program, "rule [id]", "rule on a dispute; with no id, walk through the open ones"),
    "the adjudicator",
  )
    .option(
      "--step <n>",
      "a faulty step, where the question is about the whole item (repeatable)",
      (text, earlier: number[] = []) => [...earlier, ...text.split(",").map(wholeNumber(1))],
    )
    .option("--replace-problem <text>", "corrected text for the problem")
    .option("--replace-step <n=text>", "corrected text for a step (repeatable)", replacementOf("step"))
    .option("--replace-choice <letter=text>", "corrected text for a choice (repeatable)", replacementOf("choice"))
    .option("--related", "you maintain the data set or are tied to a party, so the ruling is not independent")
    .option("--spot-checks", "with no id, walk through the spot checks alone")
    .action(async (dispute: string | undefined, flags: RuleFlags) => {
      if (dispute === undefined && (flags.finding || flags.answer || flags.reason || flags.json)) {
        throw new CorrigendaError(
          "USAGE",
          "The ruling names no dispute.",
          "Give its id, as in `rule d1`. To walk through them all, give only --by.",
        );
      }
      if (dispute === undefined) return (await import("../walk.js")).walkThroughDisputes(flags);
      const { rule } = await import("../../study/adjudication/rule.js");
      const problem: Replacement[] = flags.replaceProblem ? [{ part: "problem", text: flags.replaceProblem }] : [];
      const replacements = [...problem, ...(flags.replaceStep ?? []), ...(flags.replaceChoice ?? [])];
      const ruling = { dispute, answers: flags.answer, steps: flags.step, reason: flags.reason ?? "", replacements };
      await printAdjudicated(flags, await rule({ ...flags, ...ruling }));
    });
}

function addSpotCheck(program: Command): void {
  studyCommand(program, "spot-check [round]", "draw further spot checks, to narrow the estimate of the error rate")
    .requiredOption("--more <n>", "how many further items to draw", wholeNumber(1))
    .action(async (round: string | undefined, flags: SpotCheckOptions & Printing) => {
      const { spotCheck } = await import("../../study/adjudication/spot-check.js");
      await printResult(flags, await spotCheck({ ...flags, round }), (rounds) => rounds.map(renderRound).join("\n\n"));
      hint("Judge them: corrigenda rule --spot-checks --by human:YOUR-NAME");
    });
}

export function addAdjudicationCommands(program: Command): void {
  for (const add of [addDisputes, addRule, addRespond, addObject, addSpotCheck]) add(program);
}
