/** What a person has marked on one item so far. */
import type { StepStatus } from "../../../protocol/audit.js";
import type { Sheet } from "../../../study/workbench/sheet.js";
import type { SheetEntry } from "../../../study/workbench/sheet-lines.js";

export type Asked = Sheet["items"][number];

export interface Marks extends Omit<SheetEntry, "label" | "verdict" | "steps" | "confidence"> {
  /** By step number. */
  steps?: Record<number, Omit<StepStatus, "step">>;
  isSound?: boolean;
  confidence?: string;
}

export function firstFaultIn({ steps = {} }: Marks): number | undefined {
  const [first] = Object.entries(steps).find(([, { status }]) => status === "FAULTY") ?? [];
  return first === undefined ? undefined : Number(first);
}

/** A step can inherit only from a fault before it. */
export const mayInherit = ({ missingSteps }: Asked, marks: Marks, step: number): boolean =>
  missingSteps.length > 0 || step > (firstFaultIn(marks) ?? step);

function reasoningIn(asked: Asked, marks: Marks, isChain: boolean): Pick<SheetEntry, "verdict" | "steps"> | string {
  const { item, missingSteps } = asked;
  const steps = Object.entries(marks.steps ?? {})
    .map(
      ([step, mark]): StepStatus => ({
        ...mark,
        step: Number(step),
        repair: mark.status === "FAULTY" ? mark.repair : undefined,
      }),
    )
    .filter(({ step, status }) => status !== "INHERITED" || mayInherit(asked, marks, step));
  const firstFault = firstFaultIn(marks);
  const later = (item.steps ?? [])
    .map((_, index) => index + 1)
    .filter((step) => isChain && step > (firstFault ?? step));
  const unmarked = (missingSteps.length > 0 ? missingSteps : later).filter(
    (step) => !steps.some((one) => one.step === step),
  );
  if (unmarked.length > 0) return `Still to mark: step ${unmarked.join(", ")}`;
  if (missingSteps.length > 0) return { steps };
  if (firstFault !== undefined) return { verdict: "FAULTY", steps };
  return marks.isSound || steps.length === item.steps?.length ? { verdict: "VALID", steps } : "No verdict yet";
}

/** The entry to file, or what it still lacks. */
export function entryOf(asked: Asked, marks: Marks, isChain: boolean): SheetEntry | string {
  const { answer, note, almostMissed, almostFalseAlarm } = marks;
  const judged = asked.item.steps
    ? reasoningIn(asked, marks, isChain)
    : answer === null || answer?.trim()
      ? { answer, note }
      : "No answer yet";
  if (typeof judged === "string") return judged;
  const confidence = marks.confidence ? Math.round(Number(marks.confidence)) : undefined;
  if (confidence !== undefined && !(confidence >= 0 && confidence <= 100)) return "Confidence runs from 0 to 100";
  return { label: asked.item.label, ...judged, confidence, almostMissed, almostFalseAlarm };
}

export function summaryOf({ verdict, steps = [], answer }: SheetEntry): string {
  if (answer !== undefined) return answer === null ? "no single answer" : `answer ${answer}`;
  const faulted = steps.flatMap(({ step, status }) => (status === "FAULTY" ? step : []));
  return faulted.length > 0 ? `faulty at step ${faulted.join(", ")}` : verdict ? "valid" : "steps marked";
}
