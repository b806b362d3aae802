/** `count` of `of`, with its 95% Wilson interval. With no denominator the interval is all of 0 to 1. */
export interface Rate {
  count: number;
  of: number;
  low: number;
  high: number;
}

const Z = 1.959963984540054;

/** `size` is the number of independent trials that the `of` trials are worth. */
export function wilson(count: number, of: number, size = of): Rate {
  if (of === 0) return { count, of, low: 0, high: 1 };
  const [share, shrink] = [count / of, Z ** 2 / size];
  const centre = (share + shrink / 2) / (1 + shrink);
  const half = Math.sqrt(shrink * (share * (1 - share) + shrink / 4)) / (1 + shrink);
  return { count, of, low: count === 0 ? 0 : centre - half, high: count === of ? 1 : centre + half };
}

export function shareOf({ count, of }: Pick<Rate, "count" | "of">): number | null {
  return of === 0 ? null : count / of;
}

/**
 * Counts trials that come in clusters, such as the steps or repeats of one item. The interval takes a cluster's trials
 * to be perfectly correlated (Kish's effective size). Estimating the correlation would be narrower, but a small sample
 * often lacks the few clusters that fail as a whole, and the interval then misses too often.
 */
export class RateTally {
  private hits = 0;
  private trials = 0;
  private squaredSizes = 0;

  addCluster(hits: number, trials: number): void {
    this.hits += hits;
    this.trials += trials;
    this.squaredSizes += trials * trials;
  }

  merge(other: RateTally): void {
    this.hits += other.hits;
    this.trials += other.trials;
    this.squaredSizes += other.squaredSizes;
  }

  rate(): Rate {
    return wilson(this.hits, this.trials, this.trials ** 2 / this.squaredSizes);
  }
}

/** ProcessBench's F1: the harmonic mean of first-step accuracy on faulty items and accuracy on clean ones. */
export function processBenchF1(onFaulty: number | null, onClean: number | null): number | null {
  if (onFaulty === null || onClean === null) return null;
  return onFaulty + onClean === 0 ? 0 : (2 * onFaulty * onClean) / (onFaulty + onClean);
}
