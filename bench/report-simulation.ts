/** Seeded studies whose true error rate is known, to see how often each interval covers it. */
import { Random } from "../src/generator/random.js";
import { type CheckedRound, errorCount, isSampled, type SpotCheck } from "../src/stats/error-count.js";
import { RateTally, wilson } from "../src/stats/rate.js";

/** In per cent. Wrong keys are the hard items, so they are the likelier to go without a result. */
interface Adjudicator {
  disputesRuled: number;
  noResult?: { as: "unresolved" | "open"; ofWrong: number; ofRight: number };
  followsChecks?: true;
}

export const ADJUDICATORS = {
  "rules on everything": { disputesRuled: 100 },
  "rules on half of the disputes": { disputesRuled: 50 },
  "leaves hard checks unresolved": { disputesRuled: 100, noResult: { as: "unresolved", ofWrong: 30, ofRight: 3 } },
  "passes over hard checks": { disputesRuled: 100, noResult: { as: "open", ofWrong: 50, ofRight: 3 } },
  "rules on a dispute once its check finds it wrong": { disputesRuled: 0, followsChecks: true },
} satisfies Record<string, Adjudicator>;

export interface Setting {
  items: number;
  errorRate: number;
  spotChecks: number;
  /** The per cent of the key's errors that the auditors share. */
  shared: number;
  adjudicator: keyof typeof ADJUDICATORS;
}

/** The auditors dispute this per cent of the errors that they do not share, and of the right keys. */
const [DETECTION, FALSE_ALARMS] = [80, 5];

type Fate = "right" | "undisputed" | "disputed" | "confirmed";

function spotCheckOf(fate: Fate, { noResult, followsChecks }: Adjudicator, random: Random): SpotCheck {
  const disputed = fate === "confirmed" ? "apart" : undefined;
  if (noResult && random.chance(fate === "right" ? noResult.ofRight : noResult.ofWrong, 100))
    return { result: noResult.as, disputed };
  if (fate === "right") return { result: "right" };
  return { result: "wrong", disputed: fate === "disputed" && followsChecks ? "because" : disputed };
}

function simulateRound(setting: Setting, errors: number, random: Random): CheckedRound {
  const { items, spotChecks, shared } = setting;
  const adjudicator: Adjudicator = ADJUDICATORS[setting.adjudicator];
  // The first items are the wrongly keyed ones.
  const fates = Array.from({ length: errors }, (): Fate => {
    if (!random.chance((100 - shared) * DETECTION, 100 * 100)) return "undisputed";
    return random.chance(adjudicator.disputesRuled, 100) ? "confirmed" : "disputed";
  });
  const drawn = new Set<number>();
  while (drawn.size < spotChecks) drawn.add(random.int(0, items - 1));
  const checks = [...drawn].map((item) => spotCheckOf(fates[item] ?? "right", adjudicator, random));
  const disputedErrors =
    fates.filter((fate) => fate === "confirmed").length +
    checks.filter(({ disputed }) => disputed === "because").length;
  return { items, disputedErrors, checks };
}

/** Means over the runs that gave an estimate. Rates are shares of all items. */
export interface Summary {
  coverage: number;
  estimate: number;
  /** Confirmed disputes over all items, and how often a Wilson interval on that covers the truth. */
  counted: number;
  countedCoverage: number;
  /** The share of disputes upheld, taken for the error rate. The false alarms are taken at their mean. */
  extrapolated: number;
}

export function simulate(setting: Setting, runs: number): Summary {
  const { items, errorRate } = setting;
  const random = new Random(JSON.stringify(setting));
  const errors = Math.round(items * errorRate);
  const rounds = Array.from({ length: runs }, () => simulateRound(setting, errors, random)).filter(isSampled);
  const mean = <Run>(all: Run[], of: (run: Run) => number | boolean): number =>
    all.reduce((sum, run) => sum + Number(of(run)), 0) / all.length;
  const estimates = rounds.map((round) => errorCount(round));
  const counts = rounds.map(({ disputedErrors }) => wilson(disputedErrors, items));
  return {
    coverage: mean(estimates, ({ low, high }) => low <= errors && errors <= high),
    estimate: mean(estimates, ({ value }) => value / items),
    counted: mean(counts, ({ count }) => count / items),
    countedCoverage: mean(counts, ({ low, high }) => low <= errorRate && errorRate <= high),
    extrapolated: mean(counts, ({ count }) => count / (count + ((items - errors) * FALSE_ALARMS) / 100)),
  };
}

export const ERROR_RATES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3];

export interface ClusterSetting {
  clusters: number;
  trials: number;
  /** In per cent: the true rate, and the chance that all of a cluster's trials come out the same. */
  rate: number;
  correlation: number;
}

/** How often the clustered interval covers the true rate, and how often one that ignores the clusters does. */
export function simulateClusters(setting: ClusterSetting, runs: number): { clustered: number; plain: number } {
  const { clusters, trials, rate, correlation } = setting;
  const random = new Random(JSON.stringify(setting));
  const covered = { clustered: 0, plain: 0 };
  for (let run = 0; run < runs; run++) {
    const tally = new RateTally();
    for (let cluster = 0; cluster < clusters; cluster++) {
      const draws = random.chance(correlation, 100) ? 1 : trials;
      const hits = Array.from({ length: draws }).filter(() => random.chance(rate, 100)).length;
      tally.addCluster((hits * trials) / draws, trials);
    }
    const clustered = tally.rate();
    for (const [name, { low, high }] of [
      ["clustered", clustered],
      ["plain", wilson(clustered.count, clustered.of)],
    ] as const)
      covered[name] += Number(low <= rate / 100 && rate / 100 <= high);
  }
  return { clustered: covered.clustered / runs, plain: covered.plain / runs };
}
