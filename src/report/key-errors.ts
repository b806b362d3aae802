/** The key's errors over any set of rounds, with a record that is in two rounds counted once. */
import { BASES, type Basis } from "../protocol/ruling.js";
import type { Study } from "../protocol/state.js";
import { type CheckedRound, errorCount, type Interval, isSampled, sampleOf, TAIL } from "../stats/error-count.js";
import { addTo, distinct, sumOf } from "./collections.js";
import type { KeyErrors } from "./model.js";
import { dataSetOf } from "./revealed-item.js";
import type { RoundTally } from "./round-tally.js";

const OUTLOOK_SIZES = [30, 100, 300];

interface DataSet {
  items: number;
  amended: { basis: Basis; retired: boolean }[];
  rounds: CheckedRound[];
}

function joinRounds(tallies: RoundTally[]): DataSet {
  const amended = distinct(tallies.flatMap((tally) => [...tally.amended.keys()])).map((record) => {
    const found = tallies.flatMap((tally) => tally.amended.get(record) ?? []);
    const basis = BASES.find((strongest) => found.some((one) => one.basis === strongest)) ?? "conceded";
    return { basis, retired: found.some(({ retired }) => retired) };
  });
  const [only] = tallies.length === 1 ? tallies : [];
  const items = only?.round.seal.items ?? new Set(tallies.flatMap(({ records }) => records)).size;
  return { items, amended, rounds: tallies.map((tally) => tally.checked()) };
}

/** A record is wrong if it is wrong in either round. The two rounds' unseen errors may all coincide, or none. */
function errorsIn({ items, amended, rounds }: DataSet, tail: number): Interval {
  const counts = rounds.map((round) => ({
    ...errorCount(round, tail),
    seen: round.disputedErrors + sampleOf(round).wrong,
  }));
  const total = (end: "value" | "high"): number =>
    Math.min(items, amended.length + sumOf(counts, (count) => count[end] - count.seen));
  return { value: total("value"), low: Math.max(amended.length, ...counts.map(({ low }) => low)), high: total("high") };
}

/** Each round is sampled apart, so the rounds share the 5% chance of a miss between them (Bonferroni). */
function estimateOf(dataSets: DataSet[]): Interval | null {
  const sampled = dataSets.flatMap(({ rounds }) => rounds).filter(isSampled).length;
  if (sampled === 0) return null;
  const counts = dataSets.map((dataSet) => errorsIn(dataSet, TAIL / sampled));
  const share = (end: keyof Interval): number =>
    sumOf(counts, (count) => count[end]) / sumOf(dataSets, ({ items }) => items);
  return { value: share("value"), low: share("low"), high: share("high") };
}

function withCleanChecks(round: CheckedRound, total: number): CheckedRound {
  const undrawnErrors = round.disputedErrors - round.checks.filter(({ disputed }) => disputed).length;
  const checks = Array.from({ length: Math.min(total, round.items - undrawnErrors) }, (_, index) => {
    const check = round.checks[index];
    return check && check.result !== "open" ? check : { ...check, result: "right" as const };
  });
  return { ...round, checks };
}

function outlookOf(dataSets: DataSet[]): KeyErrors["outlook"] {
  const rounds = dataSets.flatMap((dataSet) => dataSet.rounds);
  const largest = Math.max(0, ...rounds.map(({ items }) => items));
  const reached = Math.max(
    0,
    ...rounds.map(({ checks }) => checks.findLastIndex(({ result }) => result !== "open") + 1),
  );
  return distinct(OUTLOOK_SIZES.map((size) => Math.min(size, largest)))
    .filter((spotChecks) => spotChecks > reached)
    .flatMap((spotChecks) => {
      const estimate = estimateOf(
        dataSets.map((one) => ({ ...one, rounds: one.rounds.map((round) => withCleanChecks(round, spotChecks)) })),
      );
      return estimate ? [{ spotChecks, high: estimate.high }] : [];
    });
}

export function keyErrorsOf(study: Study, tallies: RoundTally[]): KeyErrors {
  const byDataSet = new Map<string, RoundTally[]>();
  for (const tally of tallies) addTo(byDataSet, dataSetOf(study, tally.round), tally);
  const dataSets = [...byDataSet.values()].map(joinRounds);
  const amended = dataSets.flatMap((dataSet) => dataSet.amended);
  const [independent = 0, related = 0, conceded = 0] = BASES.map(
    (wanted) => amended.filter(({ basis }) => basis === wanted).length,
  );
  const rounds = dataSets.flatMap((dataSet) => dataSet.rounds);
  const samples = rounds.map(sampleOf);
  return {
    items: sumOf(dataSets, ({ items }) => items),
    confirmed: independent + related,
    conceded,
    byBasis: { independent, related, conceded },
    retired: amended.filter(({ retired }) => retired).length,
    open: sumOf(tallies, ({ round }) => round.disputes.open),
    unresolved: sumOf(tallies, ({ unresolved }) => unresolved),
    spotChecks: {
      drawn: sumOf(rounds, ({ checks }) => checks.length),
      ruled: sumOf(tallies, ({ round }) => round.spotChecks.ruled),
      wrong: sumOf(samples, ({ wrong }) => wrong),
      right: sumOf(samples, ({ right }) => right),
      unresolved: sumOf(samples, ({ unresolved }) => unresolved),
    },
    estimate: estimateOf(dataSets),
    unsampledRounds: tallies.filter((tally) => !isSampled(tally.checked())).map(({ round }) => round.id),
    outlook: outlookOf(dataSets),
  };
}
