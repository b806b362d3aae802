/** Packets about disputes: for the author's response, and for an adjudicator's ruling. */
import type { Plan } from "../../protocol/plan.js";
import type { Argument, DisputeView } from "../../protocol/views.js";
import { describeFinding } from "../../protocol/wording.js";
import { type Contents, WHAT_IS_FAULTY } from "./frame.js";
import { type Block, type Part, partsOfItem } from "./quoting.js";

const ADJUDICATOR = `You are an independent adjudicator. Decide each question on its merits, by working it through yourself. Any arguments are unnamed and in random order: any of them may be wrong, and their number proves nothing. ${WHAT_IS_FAULTY} A step that only carries an earlier fault forward is not.`;
const AUTHOR =
  "You wrote these items, and their sealed key is now revealed and disputed. Check each objection afresh. Accept it if your key was wrong or incomplete, and contest it if your key stands. The sealed key never changes: an acceptance is recorded beside it.";

function argumentPart({ finding, note, repair, from }: Argument, index: number): Part {
  const text = [`Finds: ${describeFinding(finding)}.`, note, repair && `Proposed repair: ${repair}`];
  return [from === "key" ? "Your key" : `Argument ${index + 1}`, text.filter(Boolean).join("\n")];
}

function disputeBlock(view: DisputeView): Block {
  const certificates = view.certificates.map(
    ({ step, claim, why }): Part => [
      "Certificate",
      `The checker reads "${claim}" in step ${step} and finds it false: ${why} (it may have misread the text).`,
    ],
  );
  const lints = view.lints.map((why): Part => ["Failed check", why]);
  return {
    heading: `DISPUTE ${view.id}`,
    parts: [...partsOfItem(view.item), ...view.arguments.map(argumentPart), ...certificates, ...lints],
    request: `Question: ${view.question}`,
  };
}

const headingOf = (views: DisputeView[]): string[] => (views.length > 1 ? ["DISPUTE <its id above>"] : []);
const repeatFor = (views: DisputeView[]): string => (views.length > 1 ? "Repeat the form for each dispute. " : "");

export function rulingContents(views: DisputeView[], prompts: Plan["prompts"]): Contents {
  const hasSteps = views.some(({ item }) => item.steps);
  const finding = hasSteps
    ? ["FINDING: <FAULTY, VALID, AMBIGUOUS or UNRESOLVED>"]
    : [
        "FINDING: <ANSWER, AMBIGUOUS or UNRESOLVED>",
        "ANSWER: <the right answer or its letter; one such line for each right answer>",
      ];
  const isWholeItem = hasSteps && views.some(({ step }) => step === null);
  return {
    instructions: [prompts.adjudicator ?? ADJUDICATOR],
    blocks: views.map(disputeBlock),
    form: [
      ...headingOf(views),
      "REASON: <why, in a few sentences>",
      ...finding,
      ...(isWholeItem ? ["FAULTY STEPS: <their numbers, where the question is about the whole item>"] : []),
    ],
    guidance: `${repeatFor(views)}AMBIGUOUS retires an item that has no single reading; UNRESOLVED says that you cannot decide. To correct the item's wording, you may add a line labelled NEW PROBLEM, or ${hasSteps ? "TEXT and a step's number" : "NEW CHOICE and a letter"}, with the whole new text.`,
  };
}

export function responseContents(views: DisputeView[]): Contents {
  const isAnswer = views.some(({ item }) => !item.steps);
  return {
    instructions: [AUTHOR],
    blocks: views.map(disputeBlock),
    form: [...headingOf(views), "REASON: <why, in a few sentences>", "RESPONSE: <ACCEPT or CONTEST>"],
    guidance: `${repeatFor(views)}If you accept and the arguments against you differ, add ${isAnswer ? "an ANSWER" : "a FINDING"} line to say what you accept.`,
  };
}
