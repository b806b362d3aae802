/** The two-sided p-value of McNemar's exact test, from the counts of the two kinds of discordant pair. */
export function mcNemar(onlyFirst: number, onlySecond: number): number {
  const [fewer, pairs] = [Math.min(onlyFirst, onlySecond), onlyFirst + onlySecond];
  // In logarithms, because the first term of the binomial tail is 2^-pairs.
  let [tail, logTerm] = [0, -pairs * Math.LN2];
  for (let count = 0; count <= fewer; count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((pairs - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

const orderedPairsAmong = (counts: Iterable<number>): number =>
  [...counts].reduce((sum, count) => sum + count * (count - 1), 0);

/** Krippendorff's alpha for nominal values, a unit at a time. */
export class AlphaTally {
  units = 0;
  private values = 0;
  private disagreement = 0;
  private readonly totals = new Map<string, number>();

  /** The values that the raters gave one unit, with the missing ones left out. */
  addUnit(values: string[]): void {
    const size = values.length;
    if (size < 2) return;
    const counts = new Map<string, number>();
    for (const value of values) {
      counts.set(value, (counts.get(value) ?? 0) + 1);
      this.totals.set(value, (this.totals.get(value) ?? 0) + 1);
    }
    this.units += 1;
    this.values += size;
    this.disagreement += size - orderedPairsAmong(counts.values()) / (size - 1);
  }

  /** Null where every value is the same, since chance then explains all of the agreement. */
  alpha(): number | null {
    if (this.totals.size < 2) return null;
    const expected = this.values - orderedPairsAmong(this.totals.values()) / (this.values - 1);
    return 1 - this.disagreement / expected;
  }
}
