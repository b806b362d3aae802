/** The errata that a study's rulings amount to. */
import { describeKey, type Erratum, keyedChoices } from "../../datasets/errata/erratum.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { type AdjudicatedKey, type Amendment, adjudicate, standingDecisions } from "../../protocol/adjudicated-key.js";
import type { Dispute, Dossier } from "../../protocol/dossier.js";
import { certificatesOf } from "../../protocol/evidence.js";
import { contentHash } from "../../protocol/records.js";
import { dossierAt, type Round } from "../../protocol/state.js";
import { describeFinding } from "../../protocol/wording.js";

/** Undefined for a ruling that a later one replaced, and for a spot check that found nothing. */
function statusOf(
  dispute: Dispute,
  standing: Amendment | undefined,
  adjudicated: AdjudicatedKey,
): Erratum["status"] | undefined {
  const isAmong = (decisions: Amendment[]): boolean => decisions.some((decision) => decision.dispute === dispute);
  if (isAmong(adjudicated.amendments)) return standing?.finding.kind === "ambiguous" ? "retired" : "corrected";
  if (isAmong(adjudicated.rewordings)) return "reworded";
  if (dispute.kind === "spot-check") return undefined;
  if (standing) return "upheld";
  return (dispute.decision?.finding.kind ?? "unresolved") === "unresolved" ? "open" : undefined;
}

function errataOfItem({ receipt }: Snapshot, round: Round, dossier: Dossier): Erratum[] {
  const { item, key, origin } = dossier;
  if (!key || !origin) return [];
  const adjudicated = adjudicate(dossier, key);
  const decisions = standingDecisions(dossier);
  const newKey = adjudicated.retired || adjudicated.unlabelled ? undefined : adjudicated.key;
  return dossier.disputes.flatMap((dispute) => {
    const standing = decisions.find((decided) => decided.dispute === dispute);
    const status = statusOf(dispute, standing, adjudicated);
    if (!status) return [];
    const decision = standing ?? dispute.decision;
    const { step, rulings, response, lints = [] } = dispute;
    return {
      file: round.reveal?.sources?.[origin.source ?? 0]?.name ?? null,
      row: origin.row ?? null,
      id: origin.id,
      contentHash: contentHash(item),
      status,
      step,
      oldKey: describeKey(key),
      newKey: newKey ? describeKey(newKey) : null,
      oldChoice: keyedChoices(key, item),
      newChoice: newKey ? keyedChoices(newKey, item) : null,
      ruling: decision ? describeFinding(decision.finding) : null,
      reason: decision?.reason ?? null,
      basis: decision?.basis ?? null,
      by: decision?.by ?? [],
      replacements: decision?.replacements ?? [],
      lints: lints.map(({ why }) => why),
      certificates: certificatesOf(dossier, dispute),
      round: round.id,
      dispute: dispute.dispute,
      carried: [...rulings, response].some((entry) => entry?.carriedFrom && entry.seq === decision?.seq),
      ledgerSeq: receipt.seq,
      ledgerHead: receipt.hash,
    };
  });
}

/** In file order, so that the two rounds of one data set read as one list. */
export function errataOf(snapshot: Snapshot, rounds: Round[]): Erratum[] {
  const errata = rounds.flatMap((round) =>
    [...new Set(snapshot.disputes(round.id).map(({ label }) => label))].flatMap((label) =>
      errataOfItem(snapshot, round, dossierAt(snapshot, { round: round.id, label })),
    ),
  );
  const byFile = ({ file: a }: Erratum, { file: b }: Erratum): number => (a === b ? 0 : (a ?? "") < (b ?? "") ? -1 : 1);
  return errata.sort((a, b) => byFile(a, b) || (a.row ?? 0) - (b.row ?? 0) || (a.step ?? 0) - (b.step ?? 0));
}
