import type { Certificate } from "./certificate.js";
import { arithmetic } from "./claims/arithmetic.js";
import type { Claim, ClaimKind, Refutation } from "./claims/claim.js";
import { conditions } from "./claims/conditions.js";
import { congruences } from "./claims/congruences.js";
import { definitions } from "./claims/definitions.js";
import { derivations } from "./claims/derivation.js";
import { restatements } from "./claims/restatements.js";
import { rewrites } from "./claims/rewrites.js";
import { systems } from "./claims/systems.js";
import { values } from "./claims/values.js";
import { divisions } from "./claims/words/division.js";
import { finalAnswer } from "./claims/words/final-answer.js";
import { lists } from "./claims/words/lists.js";
import { operations } from "./claims/words/operations.js";
import { quantities } from "./claims/words/quantities.js";
import { roots } from "./claims/words/roots.js";
import { statements } from "./claims/words/statements.js";
import { withAllowance } from "./math/budget.js";
import { proofHolds } from "./proof.js";
import { opensMath } from "./reading/dollars.js";
import type { Span } from "./reading/formulas.js";
import { readItem } from "./reading/item.js";

/** Rises whenever some item's certificates change. */
export const CHECKER_VERSION = 1;

/** Where two kinds refute the same words, the earlier one speaks. */
const KINDS: ClaimKind[] = [
  arithmetic,
  congruences,
  statements,
  quantities,
  divisions,
  lists,
  values,
  rewrites,
  restatements,
  derivations,
  systems,
  conditions,
  operations,

  definitions,
  finalAnswer,
  roots,
];

const CERTIFICATES_PER_STEP = 3;
const WORK_PER_ITEM = 1_000_000;
const WORK_PER_CHARACTER = 20;

export interface CheckedItem {
  claimsChecked: number;
  certificates: Certificate[];
}

/** Widens a quote over a currency sign, a `\left` or the brace of a `\boxed` that belongs to it. */
function widen(text: string, claim: Span): Span {
  const quote = text.slice(claim.start, claim.end);
  const unclosed = quote.split("{").length - quote.split("}").length;
  const prefix =
    /(?:\\left|\\\$|[€£]|\\boxed\{)$/.exec(text.slice(Math.max(0, claim.start - 7), claim.start))?.[0] ?? "";
  const isMoney = text[claim.start - 1] === "$" && /^\d/.test(quote) && !opensMath(text, claim.start - 1);
  const start = claim.start - (prefix.length || Number(isMoney));
  return { start, end: claim.end + Number(text[claim.end] === "}" && unclosed + Number(prefix.endsWith("{")) > 0) };
}

function certify(text: string, claim: Claim, { proof, why, repair }: Refutation): Certificate {
  const [{ step }, { start, end }] = [claim, widen(text, claim)];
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
      if (
        proved.has(proof) ||
        (last?.step === step &&
          last.start + last.claim.length > claim.start &&
          last.start + last.claim.length >= claim.end) ||
        !proofHolds(refutation.proof)
      )
        continue;
      proved.add(proof);
      certificates.push(certify(steps[step - 1] as string, claim, refutation));
    }
  });
  return { claimsChecked, certificates };
}
