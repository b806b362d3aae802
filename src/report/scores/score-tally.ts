import type { Outcome } from "../../protocol/audit.js";
import type { Key } from "../../protocol/task.js";
import { processBenchF1, RateTally, shareOf } from "../../stats/rate.js";
import type { BoundedMeasure, Bounds, Scores } from "../model.js";
import { MEASURES, type Measure, stepCounts } from "./measures.js";

/** A rate, with the least and the most that it could still become. */
class BoundedTally {
  readonly scored = new RateTally();
  private readonly least = { count: 0, of: 0 };
  private readonly most = { count: 0, of: 0 };

  constructor(private readonly measure: Measure) {}

  add(key: Key, possible: Key[], outcomes: Outcome[]): void {
    const { covers, counts } = this.measure;
    let [hits, trials] = [0, 0];
    for (const outcome of outcomes) {
      this.bound(possible, outcome);
      if (outcome.status === "no-verdict" || !covers(key)) continue;
      trials += 1;
      if (counts(key, outcome)) hits += 1;
    }
    this.scored.addCluster(hits, trials);
  }

  /** A ratio is highest when each audit counts where it can, and failing that leaves the denominator. */
  private bound(possible: Key[], outcome: Outcome): void {
    let [canCount, canMiss, canLeave] = [false, false, false];
    for (const key of possible) {
      if (!this.measure.covers(key)) canLeave = true;
      else if (outcome.status === "no-verdict") [canCount, canMiss] = [true, true];
      else if (this.measure.counts(key, outcome)) canCount = true;
      else canMiss = true;
    }
    if (canCount) this.most.count += 1;
    if (canCount || !canLeave) this.most.of += 1;
    if (!canMiss && !canLeave) this.least.count += 1;
    if (canMiss || !canLeave) this.least.of += 1;
  }

  merge(other: BoundedTally): void {
    this.scored.merge(other.scored);
    for (const end of ["least", "most"] as const) {
      this[end].count += other[end].count;
      this[end].of += other[end].of;
    }
  }

  /** For a measure of which more is better. */
  bounds(): Bounds | null {
    const [least, most] = [shareOf(this.least), shareOf(this.most)];
    const [worst, best] = [least ?? most, most ?? least];
    return worst === null || best === null ? null : { worst, best };
  }
}

const BOUNDED = Object.keys(MEASURES) as BoundedMeasure[];

function f1Of(firstStep: number | null | undefined, falseAlarms: number | null | undefined): number | null {
  return processBenchF1(firstStep ?? null, typeof falseAlarms === "number" ? 1 - falseAlarms : null);
}

/** One auditor's scores against one key. An item is one cluster, whatever its steps and repeats. */
export class ScoreTally {
  private readonly bounded = {
    verdict: new BoundedTally(MEASURES.verdict),
    detection: new BoundedTally(MEASURES.detection),
    falseAlarms: new BoundedTally(MEASURES.falseAlarms),
    firstStep: new BoundedTally(MEASURES.firstStep),
  };
  private readonly stepPrecision = new RateTally();
  private readonly stepRecall = new RateTally();

  /** `possible` holds `key`, and any other that the item may yet get. */
  addItem(key: Key, possible: Key[], outcomes: Outcome[]): void {
    for (const name of BOUNDED) this.bounded[name].add(key, possible, outcomes);
    const { shared, faulted, keyed } = stepCounts(key, outcomes);
    this.stepPrecision.addCluster(shared, faulted);
    this.stepRecall.addCluster(shared, keyed);
  }

  merge(other: ScoreTally): this {
    for (const name of BOUNDED) this.bounded[name].merge(other.bounded[name]);
    this.stepPrecision.merge(other.stepPrecision);
    this.stepRecall.merge(other.stepRecall);
    return this;
  }

  private bounds(): Scores["bounds"] {
    const firstStep = this.bounded.firstStep.bounds();
    const alarms = this.bounded.falseAlarms.bounds();
    const falseAlarms = alarms && { worst: alarms.best, best: alarms.worst };
    const [worst, best] = [f1Of(firstStep?.worst, falseAlarms?.worst), f1Of(firstStep?.best, falseAlarms?.best)];
    return {
      verdict: this.bounded.verdict.bounds(),
      detection: this.bounded.detection.bounds(),
      falseAlarms,
      firstStep,
      f1: worst === null || best === null ? null : { worst, best },
    };
  }

  scores(): Scores {
    const [firstStep, falseAlarms] = [this.bounded.firstStep.scored.rate(), this.bounded.falseAlarms.scored.rate()];
    return {
      verdict: this.bounded.verdict.scored.rate(),
      detection: this.bounded.detection.scored.rate(),
      firstStep,
      falseAlarms,
      stepPrecision: this.stepPrecision.rate(),
      stepRecall: this.stepRecall.rate(),
      f1: f1Of(shareOf(firstStep), shareOf(falseAlarms)),
      bounds: this.bounds(),
    };
  }
}
