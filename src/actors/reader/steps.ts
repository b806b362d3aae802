/** Reads what a reply says of each step: its status, note and repair. */
import type { StepStatus } from "../../protocol/audit.js";
import { counted } from "../../protocol/wording.js";
import { type Field, lineOf, numbersIn, paragraphOf } from "./labels.js";
import { remark, type Status, statusIn, type Unreadable, unadorned } from "./words.js";

const STEP_LIST =
  /^(?:(?:in |at )?steps? ?#?)?(\d{1,7}(?:(?: ?[-–] ?|,? and |, ?| ?& ?| to )(?:step )?\d{1,7}){0,40})(?!\.?\d)/i;

const MOST_FIELDS = 10_000;

interface Claim {
  steps: number[];
  status: Status;
  note?: string;
  weak?: boolean;
}

/** The steps that a value such as "Step 3" or "2, 4 - the sign flips" begins with. */
export function stepsNamed(value: string): { steps: number[]; rest: string } | undefined {
  const text = /^\W{0,3}-\d/.test(value) ? "" : unadorned(value);
  const [whole, list] = STEP_LIST.exec(text.slice(0, 400)) ?? [];
  return whole && list ? { steps: numbersIn(list), rest: text.slice(whole.length) } : undefined;
}

const isGuess = (rest: string): boolean => /^\W{0,3}(?:\?|or\b|\/ ?\d|maybe|possibly|probably|perhaps)/i.test(rest);

function faultClaim(field: Field): Claim | Unreadable | undefined {
  const text = paragraphOf(field);
  const named = field.label === "faultySteps" || /^\W{0,4}(?:in |at )?step/i.test(text) ? stepsNamed(text) : undefined;
  if (!named) return undefined;
  if (isGuess(named.rest)) return { why: "it does not settle on the faulty step" };
  const note = remark(named.rest.replace(/^[\s*_)\]:,.–—-]{0,12}/, ""));
  return { steps: named.steps, status: "FAULTY", note, weak: field.weak };
}

function statusClaim(field: Field, steps: number[]): Claim | Unreadable | undefined {
  const stated = statusIn(lineOf(field));
  if (!stated) return undefined;
  if (stated.isHedged) return field.weak ? undefined : { why: `it does not settle on a status for step ${steps[0]}` };
  const note = field.value
    ? paragraphOf({ value: stated.note, more: stated.note || field.more[0] ? field.more : [] })
    : stated.note;
  return { steps, status: stated.status, note: remark(note), weak: field.weak };
}

class StepSheet {
  readonly statuses = new Map<number, StepStatus & { weak?: boolean }>();
  readonly repairs = new Map<number, string>();
  /** The steps that the latest lines are about. */
  #subject: number[] = [];
  #lastFault?: number;
  /** Under a heading such as `Defects:`, a step needs no status. */
  #listsDefects = false;

  constructor(
    readonly stepCount: number,
    readonly isSoleStepFaulty: boolean,
  ) {}

  #claim({ steps, status, note, weak }: Claim): Unreadable | undefined {
    for (const step of steps) {
      if (step < 1 || step > this.stepCount) {
        return { why: `it names step ${step}, and the item has ${counted(this.stepCount, "step")}` };
      }
      const earlier = this.statuses.get(step);
      if (earlier && earlier.status !== status) {
        if (Boolean(earlier.weak) === Boolean(weak))
          return { why: `it calls step ${step} both ${earlier.status} and ${status}` };
        if (weak) continue;
      }
      const same = earlier?.status === status ? earlier : undefined;
      this.statuses.set(step, {
        step,
        status,
        note: (weak ? undefined : note) ?? same?.note ?? note,
        weak: weak && (same?.weak ?? true),
      });
      if (status === "FAULTY") this.#lastFault = step;
    }
    this.#subject = steps;
    return undefined;
  }

  #claimOf(field: Field): Claim | Unreadable | undefined {
    if (field.label === "faultySteps" || field.label === "defect") {
      this.#listsDefects = paragraphOf(field) === "";
      return faultClaim(field);
    }
    if (field.label === "status" && this.#subject.length > 0) return statusClaim(field, this.#subject);
    if (field.label === "verdict") {
      const note = statusIn(field.value)?.note ?? "";
      const [, list] = /^\(?(?:at |in )?(steps? [\d, and]{1,40})\)?\.?$/i.exec(note) ?? [];
      return list && statusIn(field.value)?.status === "FAULTY"
        ? { steps: numbersIn(list), status: "FAULTY" }
        : undefined;
    }
    if (field.label !== "step") return undefined;
    this.#subject = field.numbers.length > 0 ? field.numbers : (stepsNamed(field.value)?.steps ?? []);
    const claim = field.numbers.length > 0 ? statusClaim(field, field.numbers) : undefined;
    this.#listsDefects &&= this.#subject.length > 0;
    const isBare = field.numbers.length === 0 && /^\d+$/.test(field.value);
    if (claim || !(this.#listsDefects || (isBare && this.isSoleStepFaulty))) return claim;
    return { steps: this.#subject, status: "FAULTY", note: isBare ? undefined : remark(paragraphOf(field)) };
  }

  read(field: Field): Unreadable | undefined {
    const claim = this.#claimOf(field);
    if (claim) return "why" in claim ? claim : this.#claim(claim);
    if (field.label === "repair") {
      const [step, repair] = [field.numbers[0] ?? this.#lastFault, remark(paragraphOf(field))];
      if (step !== undefined && repair) this.repairs.set(step, repair);
    } else if (field.label === "reason" || field.label === "defect") {
      const stated = this.statuses.get(field.numbers[0] ?? this.#subject[0] ?? 0);
      if (stated && (stated.status === "FAULTY" || field.label === "reason"))
        stated.note ??= remark(paragraphOf(field));
    }
    return undefined;
  }
}

/** In step order; only the steps that the reply speaks of. Beside a FAULTY verdict, a lone `Step: 2` names the fault. */
export function readSteps(fields: readonly Field[], stepCount: number, isFaulty = false): StepStatus[] | Unreadable {
  if (fields.length > MOST_FIELDS) return { why: "it has far more labelled lines than the item has steps" };
  const naming = fields.filter(({ label }) => label === "step" || label === "status" || label === "faultySteps");
  const sheet = new StepSheet(stepCount, isFaulty && naming.length === 1);
  for (const field of fields) {
    const unreadable = sheet.read(field);
    if (unreadable) return unreadable;
  }
  return [...sheet.statuses.values()]
    .sort((a, b) => a.step - b.step)
    .map(({ step, status, note }) => ({
      step,
      status,
      note,
      repair: status === "FAULTY" ? sheet.repairs.get(step) : undefined,
    }));
}
