import { type Rate, RateTally } from "./rate.js";

export interface Forecast {
  confidence: number;
  hit: boolean;
}

export interface Reliability {
  forecasts: number;
  brier: number;
  /** The tenths of the confidence scale that were used, each with its mean confidence. */
  bins: { confidence: number; agreement: Rate }[];
}

const BINS = 10;
const binOf = ({ confidence }: Forecast): number => Math.min(BINS - 1, Math.floor(confidence * BINS + 1e-9));

export class CalibrationTally {
  private forecasts = 0;
  private squaredError = 0;
  private readonly bins = Array.from({ length: BINS }, () => ({ confidence: 0, tally: new RateTally() }));

  /** The repeats of one item. */
  addCluster(forecasts: Forecast[]): void {
    this.forecasts += forecasts.length;
    for (const index of new Set(forecasts.map(binOf))) {
      const bin = this.bins[index];
      if (!bin) continue;
      const within = forecasts.filter((forecast) => binOf(forecast) === index);
      bin.tally.addCluster(within.filter(({ hit }) => hit).length, within.length);
      for (const { confidence, hit } of within) {
        bin.confidence += confidence;
        this.squaredError += (confidence - Number(hit)) ** 2;
      }
    }
  }

  reliability(): Reliability | null {
    if (this.forecasts === 0) return null;
    const bins = this.bins.flatMap(({ confidence, tally }) => {
      const agreement = tally.rate();
      return agreement.of > 0 ? [{ confidence: confidence / agreement.of, agreement }] : [];
    });
    return { forecasts: this.forecasts, brier: this.squaredError / this.forecasts, bins };
  }
}
