import type { Snapshot } from "../../ledger/snapshot.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { checkedRound, drawnItem } from "../../report/spot-checks.js";
import { errorCount, type Interval, isSampled } from "../../stats/error-count.js";

export interface EstimateAfter extends Interval {
  /** How far down the order of spot checks. */
  spotChecks: number;
}

const MOST_POINTS = 100;

/** A round's error rate after each ruled spot check, ending with the report's. It reads only the drawn items. */
export function estimateTrail(snapshot: Snapshot, roundId: string): EstimateAfter[] {
  const round = roundNamed(snapshot.study, roundId);
  const rows = snapshot.spotChecks(roundId);
  const drawn = rows.flatMap((row) => drawnItem(round, dossierAt(snapshot, row)) ?? []);
  const checked = checkedRound(round, drawn);
  const ends = checked.checks.flatMap(({ result }, index) => (result === "open" ? [] : [index + 1]));
  const stride = Math.ceil(ends.length / MOST_POINTS);
  return ends
    .filter((_, index) => (ends.length - 1 - index) % stride === 0)
    .flatMap((spotChecks) => {
      const soFar = { ...checked, checks: checked.checks.slice(0, spotChecks) };
      if (!isSampled(soFar)) return [];
      const { value, low, high } = errorCount(soFar);
      return [{ spotChecks, value: value / soFar.items, low: low / soFar.items, high: high / soFar.items }];
    });
}
