/** Does the 95% interval of the key's error rate cover the truth, and how far off is counting only disputes? */
import { percent } from "../src/report/figures.js";
import type { Measurement } from "./measure.js";
import { ADJUDICATORS, ERROR_RATES, type Setting, simulate, simulateClusters } from "./report-simulation.js";

const RUNS = 2000;

function coverageUnder(adjudicator: Setting["adjudicator"]): Measurement {
  const coverages = [1000, 5000].flatMap((items) =>
    ERROR_RATES.flatMap((errorRate) =>
      [10, 30, 100, 200].flatMap((spotChecks) =>
        [0, 50, 90].map((shared) => simulate({ items, errorRate, spotChecks, shared, adjudicator }, RUNS).coverage),
      ),
    ),
  );
  return {
    name: `lowest coverage: ${adjudicator}`,
    value: 100 * Math.min(...coverages),
    unit: "%",
    target: { atLeast: 94 },
    detail: `${coverages.length} settings`,
  };
}

function disputesOnly(errorRate: number, shared: number): Measurement {
  const run = simulate({ items: 5000, errorRate, spotChecks: 100, shared, adjudicator: "rules on everything" }, RUNS);
  return {
    name: `counting only disputes: ${percent(errorRate)} wrong, ${shared}% shared`,
    value: 100 * run.counted,
    unit: "%",
    detail: `covers ${percent(run.countedCoverage)}; upheld share ${percent(run.extrapolated)}; ours ${percent(run.estimate)}, covers ${percent(run.coverage)}`,
  };
}

function clusterCoverage(): Measurement {
  const runs = [6, 24, 100].flatMap((clusters) =>
    [3, 20].flatMap((trials) =>
      [50, 80, 95].flatMap((rate) =>
        [0, 30, 80].map((correlation) => simulateClusters({ clusters, trials, rate, correlation }, RUNS)),
      ),
    ),
  );
  const lowest = (name: "clustered" | "plain"): number => Math.min(...runs.map((run) => run[name]));
  return {
    name: "lowest coverage of a clustered rate",
    value: 100 * lowest("clustered"),
    unit: "%",
    detail: `${runs.length} settings; ignoring the clusters ${percent(lowest("plain"))}`,
  };
}

export default async function measure(): Promise<Measurement[]> {
  return [
    ...(Object.keys(ADJUDICATORS) as Setting["adjudicator"][]).map(coverageUnder),
    ...[0.01, 0.1, 0.3].flatMap((errorRate) => [0, 50, 90].map((shared) => disputesOnly(errorRate, shared))),
    clusterCoverage(),
  ];
}
