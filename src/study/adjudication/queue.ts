/** Disputes in the order in which to rule on them: strongest evidence first, spot checks apart and in drawn order. */
import type { Snapshot } from "../../ledger/snapshot.js";
import type { DisputeRow } from "../../ledger/tables.js";
import type { Actor } from "../../protocol/actor.js";
import { rankOf } from "../../protocol/evidence.js";
import { barToRuling } from "../../protocol/independence.js";
import { actorNamed } from "../../protocol/roster.js";
import { currentRounds, roundNamed } from "../../protocol/state.js";

export interface RankedDispute extends DisputeRow {
  rank: number;
}

/** With no round, the disputes of every round that no later release has replaced. */
export function rankedDisputes(snapshot: Snapshot, round?: string): RankedDispute[] {
  const { study } = snapshot;
  const rounds = round === undefined ? currentRounds(study) : [roundNamed(study, round)];
  return rounds
    .flatMap((one) =>
      snapshot
        .disputes(one.id)
        .map((row) => ({ rank: row.kind === "spot-check" ? -1 : rankOf(study, one, row.evidence), ...row })),
    )
    .sort((a, b) => b.rank - a.rank);
}

/** What an adjudicator may still rule on, conceded disputes included. */
export function queueFor(snapshot: Snapshot, actor: Actor, round?: string): RankedDispute[] {
  const { study } = snapshot;
  const barred = new Set(study.rounds.filter((one) => barToRuling(study, one, actor)).map(({ id }) => id));
  const hasRuled = ({ ruledBy }: DisputeRow): boolean =>
    ruledBy.length < study.plan.panel.size &&
    ruledBy.some((name) => actorNamed(study, name).identity === actor.identity);
  return rankedDisputes(snapshot, round).filter(
    (row) => row.standing !== "ruled" && !barred.has(row.round) && !hasRuled(row),
  );
}
