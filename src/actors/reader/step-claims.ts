/** What each of a reply's fields claims about steps, in the order in which it says so. */
import { type Field, lineOf, numbersIn, paragraphOf } from "./labels.js";
import { remark, type Status, statusIn, type Unreadable, unadorned } from "./words.js";

export interface Claim {
  steps: number[];
  status: Status;
  note?: string;
  /** `list`: as in "First error step: 2". `synonym`: as in "Step 2: incorrect". `prose`: as in "Step 2 is wrong". */
  form: "label" | "list" | "synonym" | "prose";
}

const STEP_LIST =
  /^(?:(?:in |at )?steps? ?#?)?(\d{1,7}(?:(?: ?[-–] ?|,? and |, ?| ?& ?| to )(?:step )?\d{1,7}){0,40})(?!\.?\d)/i;
const GUESS = /^\W{0,3}(?:\?|or\b|\/ ?\d|maybe|possibly|probably|perhaps)/i;

const NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const SPELLED_STEP = new RegExp(`(?<=^(?:in |at )?step )(?:${NUMBER_WORDS.join("|")})\\b`, "i");
const inDigits = (word: string): string => String(NUMBER_WORDS.indexOf(word.toLowerCase()) + 1);

/** The steps that a value such as "Step 3" or "2, 4 - the sign flips" begins with. */
function stepsNamed(value: string): { steps: number[]; rest: string } | undefined {
  const text = /^\W{0,3}-\d/.test(value) ? "" : unadorned(value).replace(SPELLED_STEP, inDigits);
  const [whole, list] = STEP_LIST.exec(text.slice(0, 400)) ?? [];
  return whole && list ? { steps: numbersIn(list), rest: text.slice(whole.length) } : undefined;
}

function listClaim(field: Field): Claim | Unreadable | undefined {
  const text = paragraphOf(field);
  const named = field.label === "faultySteps" || /^\W{0,4}(?:in |at )?step/i.test(text) ? stepsNamed(text) : undefined;
  if (!named) return undefined;
  if (GUESS.test(named.rest)) return { why: "it does not settle on the faulty step" };
  const note = remark(named.rest.replace(/^[\s*_)\]:,.–—-]{0,12}/, ""));
  return {
    steps: named.steps,
    status: "FAULTY",
    note,
    form: field.weak ? "prose" : field.label === "defect" ? "label" : "list",
  };
}

/** A step that is called FAULTY later in its line must not pass as one that was not spoken of. */
function lateClaim(line: string, steps: number[]): Claim | Unreadable | undefined {
  if (!/(?<!not |NOT )\bFAULTY\b/.test(line)) return undefined;
  const isLastWord = /[-–—→>:.(]\s?[*_]{0,2}FAULTY[*_).]{0,4}$/.test(line.slice(-20));
  return isLastWord
    ? { steps, status: "FAULTY", form: "label" }
    : { why: `it does not settle on a status for step ${steps[0]}` };
}

function statusClaim(field: Field, steps: number[]): Claim | Unreadable | undefined {
  const line = lineOf(field);
  const stated = statusIn(line);
  if (!stated) return field.weak ? undefined : lateClaim(line, steps);
  if (stated.isHedged) return field.weak ? undefined : { why: `it does not settle on a status for step ${steps[0]}` };
  const note = field.value
    ? paragraphOf({ value: stated.note, more: stated.note || field.more[0] ? field.more : [] })
    : stated.note;
  const isOurWord = unadorned(line).slice(0, stated.status.length).toUpperCase() === stated.status;
  const isInherited = stated.status === "FAULTY" && /^\W{0,4}(?:inherited|propagated)\b/i.test(stated.note);
  return {
    steps,
    status: isInherited ? "INHERITED" : stated.status,
    note: remark(note),
    form: field.weak ? "prose" : isOurWord ? "label" : "synonym",
  };
}

/** `VERDICT: FAULTY (step 2)`, or `FINDING: FAULTY - steps 2 and 3`. */
function verdictClaim({ value }: Field): Claim | undefined {
  const stated = statusIn(value);
  if (stated?.status !== "FAULTY") return undefined;
  const list = /^\(?(?:at |in )?(steps? [\d, and]{1,40})\)?\.?$/i.exec(stated.note)?.[1];
  if (list) return { steps: numbersIn(list), status: "FAULTY", form: "label" };
  const [, step, note = ""] =
    /^\(?(?:at |in )?step (\d{1,4})(?::|,? (?=is (?:faulty|invalid|incorrect|wrong|false)\b))(.{0,400})$/i.exec(
      stated.note,
    ) ?? [];
  const isOnlyStep = step && !/\bsteps? \d/i.test(note) && statusIn(note)?.status !== "VALID";
  return isOnlyStep ? { steps: [Number(step)], status: "FAULTY", note: stated.note, form: "prose" } : undefined;
}

class ClaimReader {
  readonly claims: Claim[] = [];
  readonly repairs = new Map<number, string>();
  /** The steps that the latest lines are about. */
  #subject: number[] = [];
  #lastFault?: number;
  /** Under a heading such as `Defects:`, a step needs no status. */
  #listsDefects = false;

  constructor(readonly isSoleStepFaulty: boolean) {}

  #stepClaim(field: Field): Claim | Unreadable | undefined {
    this.#subject = field.numbers.length > 0 ? field.numbers : (stepsNamed(field.value)?.steps ?? []);
    const claim = field.numbers.length > 0 ? statusClaim(field, field.numbers) : undefined;
    this.#listsDefects &&= this.#subject.length > 0;
    const isBare = field.numbers.length === 0 && /^\d+$/.test(field.value);
    if (claim || !(this.#listsDefects || (isBare && this.isSoleStepFaulty))) return claim;
    return {
      steps: this.#subject,
      status: "FAULTY",
      note: isBare ? undefined : remark(paragraphOf(field)),
      form: "label",
    };
  }

  #claimOf(field: Field): Claim | Unreadable | undefined {
    const { label } = field;
    if (label === "step") return this.#stepClaim(field);
    if (label === "status" && this.#subject.length > 0) return statusClaim(field, this.#subject);
    if (label === "verdict" || label === "finding") {
      this.#listsDefects = false;
      return verdictClaim(field);
    }
    if (label !== "faultySteps" && label !== "defect") return undefined;
    this.#listsDefects = paragraphOf(field) === "";
    return listClaim(field);
  }

  #annotate(field: Field): void {
    const last = this.claims.at(-1);
    const step = field.numbers[0] ?? this.#lastFault;
    const text = remark(paragraphOf(field));
    if (field.label === "repair") {
      if (step !== undefined && text) this.repairs.set(step, text);
    } else if (last && last.steps[0] === this.#subject[0] && (last.status === "FAULTY" || field.label === "reason")) {
      last.note ??= text;
    }
  }

  read(field: Field): Unreadable | undefined {
    const claim = this.#claimOf(field);
    if (claim && "why" in claim) return claim;
    if (claim) {
      this.claims.push(claim);
      this.#subject = claim.steps;
      if (claim.status === "FAULTY") this.#lastFault = claim.steps[0];
    } else if (field.label === "repair" || field.label === "reason" || field.label === "defect") {
      this.#annotate(field);
    }
    return undefined;
  }
}

/** Beside a FAULTY verdict, a lone `Step: 2` names the fault. */
export function claimsIn(
  fields: readonly Field[],
  isFaulty: boolean,
): Pick<ClaimReader, "claims" | "repairs"> | Unreadable {
  const naming = fields.filter(({ label }) => label === "step" || label === "status" || label === "faultySteps");
  const reader = new ClaimReader(isFaulty && naming.length === 1);
  for (const field of fields) {
    const unreadable = reader.read(field);
    if (unreadable) return unreadable;
  }
  return reader;
}
