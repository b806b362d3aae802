import { describe, expect, test } from "vitest";
import { ADJUDICATORS, ERROR_RATES, simulate, simulateClusters } from "../bench/report-simulation.js";
import { percent } from "../src/report/figures.js";
import { AlphaTally, mcNemar } from "../src/stats/agreement.js";
import { CalibrationTally } from "../src/stats/calibration.js";
import { errorCount } from "../src/stats/error-count.js";
import { fewestMarked, hypergeometricCdf, mostMarked } from "../src/stats/hypergeometric.js";
import { processBenchF1, RateTally, wilson } from "../src/stats/rate.js";
import reference from "./fixtures/statistics/reference.json";

function tallyOf(clusters) {
  const tally = new RateTally();
  for (const [hits, trials] of clusters) tally.addCluster(hits, trials);
  return tally;
}

describe("against SciPy, statsmodels, scikit-learn and krippendorff", () => {
  test.each(reference.wilson)("the Wilson interval of %i of %i", (count, of, low, high) => {
    expect(wilson(count, of)).toEqual({ count, of, low: expect.closeTo(low, 12), high: expect.closeTo(high, 12) });
  });

  test.each(reference.clustered)("clustered interval %#, whole and merged from two parts", (clusters, low, high) => {
    const merged = tallyOf(clusters.slice(0, 2));
    merged.merge(tallyOf(clusters.slice(2)));
    for (const tally of [tallyOf(clusters), merged])
      expect(tally.rate()).toMatchObject({ low: expect.closeTo(low, 12), high: expect.closeTo(high, 12) });
  });

  test.each(reference.hypergeometricCdf)("of %i, %i drawn: at most %i of %i", (population, drawn, found, marked, p) => {
    expect(hypergeometricCdf({ population, drawn, found }, marked) / p).toBeCloseTo(1, 8);
  });

  test.each(reference.hypergeometricInterval)(
    "of %i, %i drawn, %i found",
    (population, drawn, found, tail, ...ends) => {
      const sample = { population, drawn, found };
      expect([fewestMarked(sample, tail), mostMarked(sample, tail)]).toEqual(ends);
    },
  );

  test.each(reference.mcNemar)("McNemar's test of %i against %i", (first, second, p) => {
    expect(mcNemar(first, second) / p).toBeCloseTo(1, 8);
  });

  test.each(reference.alpha)("Krippendorff's alpha with missing values, case %#", (units, alpha) => {
    const tally = new AlphaTally();
    for (const unit of units) tally.addUnit([...unit]);
    expect(tally.alpha()).toBeCloseTo(alpha, 12);
  });

  test("the Brier score and the reliability curve", () => {
    const { confidence, hits, brier, agreement, meanConfidence } = reference.calibration;
    const tally = new CalibrationTally();
    for (const [index, hit] of hits.entries()) tally.addCluster([{ confidence: confidence[index], hit: hit === 1 }]);
    const { bins, ...result } = tally.reliability();
    expect(result).toEqual({ forecasts: hits.length, brier: expect.closeTo(brier, 12) });
    expect(bins.map((bin) => bin.agreement.count / bin.agreement.of)).toEqual(agreement);
    expect(bins.map((bin) => bin.confidence)).toEqual(meanConfidence.map((mean) => expect.closeTo(mean, 12)));
  });

  test.each(reference.harmonicMean)("F1 of %f and %f", (onFaulty, onClean, mean) => {
    expect(processBenchF1(onFaulty, onClean)).toBeCloseTo(mean, 12);
  });
});

test("F1 gives the ProcessBench paper's 93.2 for o1-mini on GSM8K", () => {
  expect(percent(processBenchF1(0.889, 0.979))).toBe("93.2%");
});

test("what cannot be computed has no value", () => {
  const unanimous = new AlphaTally();
  unanimous.addUnit(["VALID", "VALID"]);
  expect([unanimous.alpha(), processBenchF1(null, 1), new CalibrationTally().reliability()]).toEqual([
    null,
    null,
    null,
  ]);
  expect(new RateTally().rate()).toEqual({ count: 0, of: 0, low: 0, high: 1 });
});

test("repeats that always agree are worth no more than their items", () => {
  const { low, high } = wilson(6, 6);
  expect(tallyOf(Array(6).fill([5, 5])).rate()).toEqual({ count: 30, of: 30, low, high });
});

test.each([
  [0.862, "86.2%"],
  [1, "100%"],
  [0, "0%"],
  [0.00001, "0.001%"],
  [0.99996, "99.996%"],
])("%f is written %s", (share, text) => {
  expect(percent(share)).toBe(text);
});

describe("the interval of the key's errors", () => {
  test.each([1, 5, 20, 59])(
    "covers every possible count of 60 items with a chance of 0.95 after %i checks",
    (drawn) => {
      const intervals = Array.from({ length: drawn + 1 }, (_, wrong) => {
        const checks = Array.from({ length: drawn }, (_, index) => ({ result: index < wrong ? "wrong" : "right" }));
        return errorCount({ items: 60, disputedErrors: 0, checks });
      });
      for (let errors = 0; errors <= 60; errors++) {
        const atMost = (found) => hypergeometricCdf({ population: 60, drawn, found }, errors);
        const chances = intervals.map(({ low, high }, found) =>
          low <= errors && errors <= high ? atMost(found) - atMost(found - 1) : 0,
        );
        expect(chances.reduce((sum, chance) => sum + chance)).toBeGreaterThanOrEqual(0.95 - 1e-9);
      }
    },
  );

  test.each(Object.keys(ADJUDICATORS))(
    "covers the truth in 94 simulations of 100 when the adjudicator %s",
    (adjudicator) => {
      for (const errorRate of ERROR_RATES) {
        for (const spotChecks of [10, 200]) {
          const { coverage } = simulate({ items: 1000, errorRate, spotChecks, shared: 50, adjudicator }, 500);
          expect(coverage, `${errorRate} wrong, ${spotChecks} checks`).toBeGreaterThanOrEqual(0.94);
        }
      }
    },
  );
});

test("correlated steps need the clustered interval", () => {
  const { clustered, plain } = simulateClusters({ clusters: 24, trials: 20, rate: 80, correlation: 30 }, 1000);
  expect(clustered).toBeGreaterThan(0.93);
  expect(plain).toBeLessThan(0.7);
});
