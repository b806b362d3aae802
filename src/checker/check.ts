import type { Certificate } from "./certificate.js";
import type { Claim, Refutation } from "./claims/claim.js";
import { KINDS } from "./claims/kinds.js";
import { withAllowance } from "./math/budget.js";
import { proofHolds } from "./proof.js";
import { opensMath } from "./reading/dollars.js";
import type { Span } from "./reading/formulas.js";
import { type Reading, readItem } from "./reading/item.js";

/** Rises with each release in which some item's certificates change. */
export const CHECKER_VERSION = 1;

const CERTIFICATES_PER_STEP = 3;
const WORK_PER_ITEM = 1_000_000;
const WORK_PER_CHARACTER = 10;
const LONE_SURROGATE = /\p{Surrogate}/u;

export interface CheckedItem {
  claimsChecked: number;
  certificates: Certificate[];
}

/** Widens a quote over a currency sign, a `\left` or the brace of a `\boxed` that belongs to it. */
function widen(text: string, claim: Span): Span {
  const quote = text.slice(claim.start, claim.end);
  const prefix =
    /(?:\\left|\\\$|[€£]|\\boxed\{)$/.exec(text.slice(Math.max(0, claim.start - 7), claim.start))?.[0] ?? "";
  const isMoney = text[claim.start - 1] === "$" && /^\d/.test(quote) && !opensMath(text, claim.start - 1);
  const isUnclosed = (prefix + quote).split("{").length > quote.split("}").length;
  return {
    start: claim.start - (prefix.length || Number(isMoney)),
    end: claim.end + Number(isUnclosed && text[claim.end] === "}"),
  };
}

function certify(text: string, claim: Claim, { proof, why, repair }: Refutation): Certificate {
  const { start, end } = widen(text, claim);
  const certificate: Certificate = { step: claim.step, claim: text.slice(start, end), start, why, proof };
  if (repair) certificate.repair = text.slice(start, repair.start) + repair.text + text.slice(repair.end, end);
  return certificate;
}

function isWellFormed({ claim, why, proof }: Certificate): boolean {
  return !LONE_SURROGATE.test(`${claim} ${why}`) && !/\\ud[89a-f]/.test(JSON.stringify(proof));
}

function certifyAll({ passages }: Reading, claims: Claim[]): Certificate[] {
  const certificates: Certificate[] = [];
  // A false claim that is made again is carried forward, and is no new defect.
  const proved = new Set<string>();
  let last: Claim | undefined;
  for (const claim of claims) {
    const { refutation, step } = claim;
    if (!refutation || certificates.at(-CERTIFICATES_PER_STEP)?.step === step) continue;
    const isCovered = last?.step === step && (claim.end <= last.end || claim.start === last.start);
    const proof = JSON.stringify(refutation.proof);
    if (isCovered || proved.has(proof) || !proofHolds(refutation.proof)) continue;
    const certificate = certify(passages[step]?.text ?? "", claim, refutation);
    if (isWellFormed(certificate)) certificates.push(certificate);
    proved.add(proof);
    last = claim;
  }
  return certificates;
}

/** Tests every claim that it can read in the steps, and certifies the false ones. Silence says nothing. */
export function checkItem({ problem, steps }: { problem: string; steps: readonly string[] }): CheckedItem {
  const allowance = WORK_PER_ITEM + WORK_PER_CHARACTER * steps.reduce((size, step) => size + step.length, 0);
  // Each stage has its own allowance, so that costly claims cannot use up what the proofs need.
  const reading = withAllowance(allowance, () => readItem(problem, steps));
  const claims: Claim[] = [];
  withAllowance(allowance, () => {
    for (const kind of KINDS) for (const claim of kind(reading)) claims.push(claim);
  });
  claims.sort((a, b) => a.step - b.step || a.start - b.start);
  const distinct = claims.filter(
    ({ step, start }, at) => claims[at - 1]?.start !== start || claims[at - 1]?.step !== step,
  );
  return { claimsChecked: distinct.length, certificates: withAllowance(allowance, () => certifyAll(reading, claims)) };
}
