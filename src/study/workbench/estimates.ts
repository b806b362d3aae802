import { currentRounds, sizeOf } from "../../protocol/state.js";
import { errorCount } from "../../stats/error-count.js";
import { readStudy } from "../context.js";
import { type EstimateAfter, estimateTrail } from "../report/estimates.js";
import { type PartyOptions, roundsOpenTo } from "./party.js";

export interface RoundEstimate {
  round: string;
  items: number;
  drawn: number;
  ruled: number;
  /** The interval after each ruled spot check. */
  trail: EstimateAfter[];
  /** It is the interval that no error would give. The real one would tell an adjudicator what the key had said. */
  isBestCase: boolean;
}

const MOST_POINTS = 50;

function bestCase(items: number, ruled: number): EstimateAfter[] {
  const points = Math.min(ruled, MOST_POINTS);
  return Array.from({ length: points }, (_, index) => {
    const spotChecks = Math.round(((index + 1) * ruled) / points);
    const { high } = errorCount({ items, disputedErrors: 0, checks: Array(spotChecks).fill({ result: "right" }) });
    return { spotChecks, value: 0, low: 0, high: high / items };
  });
}

export function estimates(options: PartyOptions & { isBestCase: boolean }): Promise<RoundEstimate[]> {
  const { party, isBestCase } = options;
  return readStudy(options, (snapshot) =>
    roundsOpenTo(snapshot.study, party)
      .filter((round) => round.reveal && currentRounds(snapshot.study).includes(round))
      .map(({ id, seal: { items }, spotChecks }) => {
        const { ruled } = spotChecks;
        const trail = isBestCase ? bestCase(items, ruled) : estimateTrail(snapshot, id);
        return { round: id, items, drawn: sizeOf(spotChecks), ruled, trail, isBestCase };
      }),
  );
}
