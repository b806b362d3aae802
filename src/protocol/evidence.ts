/** Ranks disputes: certificates first, then agreement among strong auditors of different families. */
import type { Certificate } from "../checker/certificate.js";
import { challengesOf } from "./disputes.js";
import type { Dispute, Dossier } from "./dossier.js";
import { actorNamed } from "./roster.js";
import { sidesOf } from "./ruling.js";
import { enrolmentOf, type Round, type Study } from "./state.js";

/** What the rank of a dispute depends on, small enough to index. */
export interface Evidence {
  /** 2 for a certificate, 1 for a lint without one. */
  mechanical: 0 | 1 | 2;
  /** The challengers, grouped by what they claim. */
  sides: string[][];
  /** Auditors who judged the item and raised no challenge here. */
  others: string[];
}

export function certificatesOf({ audits }: Dossier, { step, kind, lints = [] }: Dispute): Certificate[] {
  if (kind === "spot-check") return [];
  const filed = audits.flatMap(({ outcome }) =>
    outcome.status === "judged" && "verdict" in outcome.audit ? (outcome.audit.certificates ?? []) : [],
  );
  const linted = lints.flatMap(({ certificate }) => certificate ?? []);
  return [...filed.filter((certificate) => step === null || certificate.step === step), ...linted];
}

export function evidenceOf(dossier: Dossier, dispute: Dispute): Evidence {
  const challenges = challengesOf(dossier, dispute);
  const sides = sidesOf(challenges, ({ claim }) => claim).map((side) => side.map(({ actor }) => actor));
  const others = dossier.audits
    .filter(
      ({ outcome, actor, checker }) =>
        !checker && outcome.status === "judged" && !challenges.some((c) => c.actor === actor),
    )
    .map(({ actor }) => actor);
  // A certificate speaks against the key only where someone says that the step is faulty.
  const isCertified =
    !challenges.some(({ claim }) => claim.kind === "valid") && certificatesOf(dossier, dispute).length > 0;
  return { mechanical: isCertified ? 2 : dispute.lints ? 1 : 0, sides, others };
}

/** An auditor's strength is its agreement with the sealed key on the round, smoothed for small rounds. */
function strengthOf(round: Round, actor: string): number {
  const { agreed = 0, answered = 0 } = enrolmentOf(round, actor) ?? {};
  return ((agreed + 1) / (answered + 2)) ** 2;
}

/** Models of one family share blind spots, so each further voice from a family counts half as much as the last. */
function weigh(study: Study, round: Round, actors: string[]): number {
  const voices = new Map<string, number>();
  return actors
    .map((name) => ({ family: actorNamed(study, name).family, strength: strengthOf(round, name) }))
    .sort((a, b) => b.strength - a.strength)
    .reduce((sum, { family, strength }) => {
      const earlier = voices.get(family) ?? 0;
      voices.set(family, earlier + 1);
      return sum + strength / 2 ** earlier;
    }, 0);
}

/** Higher is likelier to be a wrong key. It orders the queue and is not a probability. */
export function rankOf(study: Study, round: Round, { mechanical, sides, others }: Evidence): number {
  const support = Math.max(0, ...sides.map((side) => weigh(study, round, side)));
  return mechanical + support / (support + weigh(study, round, others) + 1);
}
