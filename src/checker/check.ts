import type { Certificate } from "./certificate.js";
import { arithmetic } from "./claims/arithmetic.js";
import type { Claim, ClaimKind, Refutation } from "./claims/claim.js";
import { withAllowance } from "./math/budget.js";
import { proofHolds } from "./proof.js";
import { readItem } from "./reading/item.js";

/** Rises whenever some item's certificates change. */
export const CHECKER_VERSION = 1;

/** Where two kinds refute the same words, the earlier one speaks. */
const KINDS: ClaimKind[] = [arithmetic];

const CERTIFICATES_PER_STEP = 3;
const WORK_PER_ITEM = 1_000_000;
const WORK_PER_CHARACTER = 20;

export interface CheckedItem {
  claimsChecked: number;
  certificates: Certificate[];
}

function certify(text: string, { step, start, end }: Claim, { proof, why, repair }: Refutation): Certificate {
  const certificate: Certificate = { step, claim: text.slice(start, end), start, why, proof };
  if (repair) certificate.repair = text.slice(start, repair.start) + repair.text + text.slice(repair.end, end);
  return certificate;
}

/** Tests every claim that it can read in the steps, and certifies the false ones. Silence says nothing. */
export function checkItem({ problem, steps }: { problem: string; steps: readonly string[] }): CheckedItem {
  const reading = readItem(problem, steps);
  const certificates: Certificate[] = [];
  let claimsChecked = 0;
  withAllowance(WORK_PER_ITEM + WORK_PER_CHARACTER * reading.text.length, () => {
    const claims = KINDS.flatMap((kind) => [...kind(reading)]).sort((a, b) => a.step - b.step || a.start - b.start);
    claimsChecked = new Set(claims.map(({ step, start }) => `${step} ${start}`)).size;
    // A false claim that is made again is carried forward, and is no new defect.
    const proved = new Set<string>();
    for (const claim of claims) {
      const { refutation, step } = claim;
      if (!refutation || certificates.at(-CERTIFICATES_PER_STEP)?.step === step) continue;
      const last = certificates.at(-1);
      const proof = JSON.stringify(refutation.proof);
      if (proved.has(proof) || (last?.step === step && last.start === claim.start) || !proofHolds(refutation.proof))
        continue;
      proved.add(proof);
      certificates.push(certify(steps[step - 1] as string, claim, refutation));
    }
  });
  return { claimsChecked, certificates };
}
