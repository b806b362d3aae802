/** What an adjudicator can find, and how a panel's rulings become one decision. */
import * as z from "zod";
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

/** Equal for findings that say the same, whichever steps or spellings they name. */
export function signatureOf(finding: Finding): string {
  if (finding.kind !== "answer") return finding.kind;
  return JSON.stringify([...new Set(finding.answers.map(({ value }) => value))].sort());
}

function sharedFinding(first: Finding, votes: Vote[], needed: number): Finding {
  if (first.kind !== "faulty") return first;
  const named = votes.flatMap(({ finding }) => (finding.kind === "faulty" ? finding.steps : []));
  const steps = [...new Set(named)].filter((step) => named.filter((other) => other === step).length >= needed);
  return { kind: "faulty", steps: steps.sort((a, b) => a - b) };
}

/** Undefined until the whole panel has ruled. The panel is the one in force at the last ruling. */
export function decide(votes: Vote[]): Decision | undefined {
  const last = votes.at(-1);
  if (!last || votes.length < last.panel.size) return undefined;
  const needed = last.panel.rule === "unanimity" ? votes.length : Math.floor(votes.length / 2) + 1;
  const winners = votes
    .map((vote) => votes.filter((other) => signatureOf(other.finding) === signatureOf(vote.finding)))
    .find((side) => side.length >= needed);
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
