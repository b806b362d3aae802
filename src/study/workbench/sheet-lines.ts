/** A person's audit sheet becomes a reply in labelled lines, and is then read and recorded as any other. */
import * as z from "zod";
import { type Outcome, type StepStatus, stepStatusSchema } from "../../protocol/audit.js";
import { sameJson } from "../../protocol/canonical.js";
import { ordinal, verdictSchema } from "../../protocol/task.js";

const words = z.string().optional();

const entrySchema = z.object({
  label: ordinal,
  /** Absent in an answer round, and where a filed audit only lacks some steps. */
  verdict: verdictSchema.optional(),
  steps: z.array(stepStatusSchema).optional(),
  /** Null: the question has no single right answer. */
  answer: z.string().nullable().optional(),
  /** In per cent. */
  confidence: z.int().min(0).max(100).optional(),
  note: words,
  almostMissed: words,
  almostFalseAlarm: words,
});
export type SheetEntry = z.infer<typeof entrySchema>;

export const filledSheetSchema = z.object({ entries: z.array(entrySchema).max(200).default([]), guess: words });
export type FilledSheet = z.infer<typeof filledSheetSchema>;

/** A value stays on its label's line, so that no note can pass for a verdict. */
function line(label: string, value: string | undefined): string[] {
  return value?.trim() ? [`${label}: ${value.trim().replace(/\s+/g, " ")}`] : [];
}

function entryLines({ label, verdict, steps = [], answer, confidence, ...remarks }: SheetEntry): string[] {
  return [
    `ITEM ${label}`,
    ...line("VERDICT", verdict),
    ...line("ANSWER", answer === null ? "NO SINGLE ANSWER" : answer),
    ...line("CONFIDENCE", confidence === undefined ? undefined : `${confidence}%`),
    ...line("REASON", remarks.note),
    ...steps.flatMap(({ step, status, note, repair }) => [
      `STEP ${step}: ${status}`,
      ...line("REASON", note),
      ...line(`REPAIR ${step}`, repair),
    ]),
    ...line("ALMOST MISSED", remarks.almostMissed),
    ...line("ALMOST FALSE ALARM", remarks.almostFalseAlarm),
  ];
}

export function linesOfSheet(round: string, { entries, guess }: FilledSheet): string {
  const parts = [[`ROUND: ${round}`], ...entries.map(entryLines), line("DESIGN GUESS", guess)];
  return parts.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}

const statuses = (steps: StepStatus[] = []): unknown =>
  Object.fromEntries(steps.map(({ step, status }) => [step, status]));

/** An audit is final, so it is filed only if it was read as it was marked. */
export function isReadAsMarked(entry: SheetEntry, read: { outcome?: Outcome; addedSteps?: StepStatus[] }): boolean {
  if (read.addedSteps) return sameJson(statuses(read.addedSteps), statuses(entry.steps));
  if (read.outcome?.status !== "judged") return false;
  const { audit } = read.outcome;
  if ("answer" in audit) return (audit.answer === null) === (entry.answer === null);
  return audit.verdict === entry.verdict && sameJson(statuses(audit.steps), statuses(entry.steps));
}
