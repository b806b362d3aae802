/** Settles what a reply says of each step: its status, note and repair. */
import type { StepStatus } from "../../protocol/audit.js";
import { counted } from "../../protocol/wording.js";
import { type Field, lineOf } from "./labels.js";
import { type Claim, claimsIn } from "./step-claims.js";
import { statusIn, type Unreadable } from "./words.js";

const MOST_FIELDS = 5_000;
const CARRIED_FORWARD =
  /\b(?:based on|due to|result of|because of|follows? from|rel(?:y|ies) on|carr\w+|propagat\w+)\b.{0,60}\b(?:steps?|previous|earlier|prior|above)\b/i;

/**
 * In free prose, "step 5 is incorrect" is said as often of a step that only inherits a fault. So a fault that is worded
 * loosely is left out where the reply also names its faults plainly, or blames an earlier step.
 */
function withoutLooseFaults(claims: Claim[]): Claim[] {
  const faults = claims.filter(({ status }) => status === "FAULTY");
  const hasPlainFault = faults.some(({ form }) => form !== "prose");
  const listedAt = claims.findLastIndex(({ form }) => form === "list");
  const firstListed = claims[listedAt]?.steps[0] ?? 0;
  return claims.filter((claim, at) => {
    const { status, form, steps, note = "" } = claim;
    if (status !== "FAULTY" || form === "label" || form === "list") return true;
    if (form === "prose" && hasPlainFault) return false;
    if (at < listedAt && (steps[0] ?? 0) > firstListed) return false;
    return claim === faults[0] || !CARRIED_FORWARD.test(note.slice(0, 200));
  });
}

/** Where the form below the verdict faults a step, loose talk of faults in the working above it is a draft. */
function withoutWorking(fields: readonly Field[]): readonly Field[] {
  const formAt = fields.findIndex(({ label, weak }) => label === "verdict" && !weak);
  const isPlainFault = (field: Field): boolean =>
    field.label === "step" && !field.weak && /^\W{0,8}faulty\b(?!\?)/i.test(lineOf(field));
  if (formAt < 1 || !fields.slice(formAt).some(isPlainFault)) return fields;
  return fields.filter((field, at) => {
    if (at > formAt || field.label !== "step" || isPlainFault(field)) return true;
    const stated = statusIn(lineOf(field));
    return stated ? stated.status !== "FAULTY" && !stated.isHedged : !lineOf(field).includes("FAULTY");
  });
}

function settle(claims: Claim[]): Map<number, Claim> | Unreadable {
  const byStep = new Map<number, Claim>();
  for (const claim of claims) {
    for (const step of claim.steps) {
      const earlier = byStep.get(step);
      const [wasProse, isProse] = [earlier?.form === "prose", claim.form === "prose"];
      // VALID and INHERITED both pass a step.
      if (earlier && (earlier.status === "FAULTY") !== (claim.status === "FAULTY") && wasProse === isProse) {
        return { why: `it calls step ${step} both ${earlier.status} and ${claim.status}` };
      }
      if (earlier && isProse) continue;
      byStep.set(step, earlier?.status === claim.status && !claim.note ? { ...claim, note: earlier.note } : claim);
    }
  }
  return byStep;
}

/** In step order; only the steps that the reply speaks of. */
export function readSteps(fields: readonly Field[], stepCount: number, isFaulty = false): StepStatus[] | Unreadable {
  if (fields.length > MOST_FIELDS) return { why: "it has far more labelled lines than the item has steps" };
  const read = claimsIn(withoutWorking(fields), isFaulty);
  if ("why" in read) return read;
  const claims = withoutLooseFaults(read.claims);
  for (const { steps } of claims) {
    const stray = steps.find((step) => !Number.isInteger(step) || step < 1 || step > stepCount);
    if (stray !== undefined) return { why: `it names step ${stray}, and the item has ${counted(stepCount, "step")}` };
  }
  const byStep = settle(claims);
  if ("why" in byStep) return byStep;
  return [...byStep]
    .sort(([a], [b]) => a - b)
    .map(([step, { status, note }]) => ({
      step,
      status,
      note,
      repair: status === "FAULTY" ? read.repairs.get(step) : undefined,
    }));
}
