/** The packet that asks an author for a round. It names the number of faulty items, so it is as secret as the key. */
import type { Plan, ScheduledRound } from "../../protocol/plan.js";
import { counted } from "../../protocol/wording.js";
import { type Original, originalBlock } from "./audit.js";
import { type Contents, WHAT_IS_FAULTY } from "./frame.js";

export interface TaskRequest {
  schedule: ScheduledRound;
  prompts: Plan["prompts"];
  faulty: number;
  /** The round before, where this one mirrors it. */
  originals: Original[];
  /** Why the last reply was sent back. */
  cause?: string;
}

const AUTHOR = `You are the author in an audit game. Write original pieces of mathematical or logical reasoning, each a problem with a worked solution in numbered steps. Another player will audit them without your key. ${WHAT_IS_FAULTY} Make each planted defect subtle and indisputable. Check that every other step is sound, since the auditor may find a defect that you did not intend.`;

function quota({ schedule: { items }, faulty }: TaskRequest): string {
  const secret = "This was drawn at random and is told only to you: do not hint at it in any item's text.";
  return `Exactly ${faulty} of the ${counted(items, "item")} must be faulty, and ${items - faulty} valid. ${secret}`;
}

export function taskContents(request: TaskRequest): Contents {
  const { schedule, originals, cause } = request;
  const length = schedule.steps
    ? `exactly ${schedule.steps} steps`
    : schedule.format === "chain"
      ? "about 20 steps"
      : "3 to 6 steps";
  const shape = `Write ${counted(schedule.items, "item")}, each of ${length}${schedule.format === "chain" ? ", in which later steps depend on earlier ones" : ""}.`;
  const mirror =
    "Each item must mirror the earlier material of the same number: resemble it closely, above all at its suspicious step. In a valid mirror, an earlier step makes that step sound. A faulty mirror looks repaired and is not.";
  return {
    instructions: [
      ...(cause ? [`Your last reply could not be used: ${cause}. Send the whole task again.`] : []),
      request.prompts.author ?? AUTHOR,
      `${shape} ${quota(request)}`,
      ...(originals.length > 0 ? [mirror] : []),
    ],
    blocks: originals.map(originalBlock),
    form: [
      "ITEM <number, from 1>",
      "PROBLEM: <the problem>",
      "TEXT 1: <the first step>",
      "TEXT 2: <the second step, and so on>",
      "VERDICT: <VALID or FAULTY>",
      "STEP <number>: FAULTY - <what is wrong>",
      "REPAIR <number>: <the smallest change that makes that step sound>",
    ],
    guidance:
      "Repeat the form for each item. The auditor sees only PROBLEM and TEXT; the other lines are your key. Give a STEP and a REPAIR line for each planted defect, and none for a valid item.",
  };
}
