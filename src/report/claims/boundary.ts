/** The claims boundary: a run of named checks on the ledger, and the explanations that the failed ones leave open. */
import type { Report } from "../model.js";
import type { Facts } from "./check.js";
import { DESIGN_CHECKS } from "./design.js";
import { KEY_CHECKS } from "./key.js";
import { mirrorCheck } from "./mirrors.js";
import { RECORD_CHECKS } from "./record.js";

export function claimsBoundary(facts: Facts): Pick<Report, "claims" | "alternatives"> {
  if (facts.rounds.length === 0) return { claims: [], alternatives: [] };
  const checks = [...RECORD_CHECKS, ...KEY_CHECKS, ...DESIGN_CHECKS, ...(facts.results.mirrors ? [mirrorCheck] : [])];
  const judged = checks.map(({ id, claim, judge }) => ({ id, claim, ...judge(facts) }));
  const leftOpen = judged.flatMap(({ holds, alternative }) => (!holds && alternative ? [alternative] : []));
  return {
    claims: judged.map(({ id, holds, claim, text }) => ({ id, holds, claim, text })),
    alternatives: [
      ...leftOpen.map((text) => ({ text, from: "ledger" as const })),
      ...facts.study.plan.alternatives.map((text) => ({ text, from: "researcher" as const })),
    ],
  };
}
