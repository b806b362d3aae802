/** What an adjudicator can find, and how a panel's rulings become one decision. */
import * as z from "zod";
import { sameAnswers } from "./answer-value.js";
import type { Panel } from "./plan.js";
import { answerSchema, ordinal } from "./task.js";

export const findingSchema = z.discriminatedUnion("kind", [
  /** `steps` answers a whole-item question; it is empty when the question names the step. */
  z.strictObject({ kind: z.literal("faulty"), steps: z.array(ordinal) }),
  z.strictObject({ kind: z.literal("valid") }),
  z.strictObject({ kind: z.literal("answer"), answers: z.array(answerSchema).min(1) }),
  /** Retires the item. */
  z.strictObject({ kind: z.literal("ambiguous") }),
  z.strictObject({ kind: z.literal("unresolved") }),
]);
export type Finding = z.infer<typeof findingSchema>;

export const replacementSchema = z.discriminatedUnion("part", [
  z.strictObject({ part: z.literal("problem"), text: z.string().min(1) }),
  z.strictObject({ part: z.enum(["step", "choice"]), number: ordinal, text: z.string().min(1) }),
]);
export type Replacement = z.infer<typeof replacementSchema>;

/** From the strongest to the weakest. */
export const BASES = ["independent", "related", "conceded"] as const;
export type Basis = (typeof BASES)[number];

export interface Decision {
  /** The entry that decided it. */
  seq: number;
  finding: Finding;
  basis: Basis;
  reason: string;
  by: string[];
  replacements: Replacement[];
}

interface Vote {
  seq: number;
  actor: string;
  finding: Finding;
  basis: Basis;
  reason: string;
  replacements?: Replacement[];
  panel: Panel;
}

/** Whether two findings say the same. Spellings aside, and faulty steps after the first. */
export function sameFinding(left: Finding, right: Finding): boolean {
  if (left.kind === "answer" && right.kind === "answer") return sameAnswers(left.answers, right.answers);
  if (left.kind === "faulty" && right.kind === "faulty") return left.steps[0] === right.steps[0];
  return left.kind === right.kind;
}

/** Groups those who say the same. Each joins the first side with all of whose members it agrees. */
export function sidesOf<Voice>(voices: readonly Voice[], findingOf: (voice: Voice) => Finding): Voice[][] {
  const sides: Voice[][] = [];
  for (const voice of voices) {
    const side = sides.find((members) => members.every((member) => sameFinding(findingOf(member), findingOf(voice))));
    if (side) side.push(voice);
    else sides.push([voice]);
  }
  return sides;
}

function sharedFinding(first: Finding, votes: Vote[], needed: number): Finding {
  if (first.kind !== "faulty") return first;
  const named = votes.flatMap(({ finding }) => (finding.kind === "faulty" ? finding.steps : []));
  const steps = [...new Set(named)].filter((step) => named.filter((other) => other === step).length >= needed);
  return { kind: "faulty", steps: steps.sort((a, b) => a - b) };
}

/** Undefined until the whole panel has ruled. The panel is the one in force at the last ruling. */
export function decide(rulings: Vote[]): Decision | undefined {
  const votes = rulings.filter((ruling) => rulings.findLast(({ actor }) => actor === ruling.actor) === ruling);
  const last = votes.at(-1);
  if (!last || votes.length < last.panel.size) return undefined;
  const needed = last.panel.rule === "unanimity" ? votes.length : Math.floor(votes.length / 2) + 1;
  const winners = sidesOf(votes, ({ finding }) => finding).find((side) => side.length >= needed);
  const deciding = winners ?? votes;
  return {
    seq: last.seq,
    finding: winners?.[0] ? sharedFinding(winners[0].finding, winners, needed) : { kind: "unresolved" },
    basis: deciding.every(({ basis }) => basis === "independent") ? "independent" : "related",
    reason: [...new Set(deciding.map(({ reason }) => reason))].join("\n"),
    by: deciding.map(({ actor }) => actor),
    replacements: winners?.find(({ replacements }) => replacements?.length)?.replacements ?? [],
  };
}
