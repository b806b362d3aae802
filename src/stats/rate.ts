import { tCritical, Z } from "./critical-values.js";

/** `count` of `of`, with its 95% Wilson interval. With no denominator the interval is all of 0 to 1. */
export interface Rate {
  count: number;
  of: number;
  low: number;
  high: number;
}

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

/** Counts trials that come in clusters, such as the steps or repeats of one item. */
export class RateTally {
  private clusters = 0;
  private hits = 0;
  private trials = 0;
  private hitsSquared = 0;
  private trialsSquared = 0;
  private products = 0;

  addCluster(hits: number, trials: number): void {
    if (trials === 0) return;
    this.clusters += 1;
    this.hits += hits;
    this.trials += trials;
    this.hitsSquared += hits * hits;
    this.trialsSquared += trials * trials;
    this.products += hits * trials;
  }

  merge(other: RateTally): void {
    this.clusters += other.clusters;
    this.hits += other.hits;
    this.trials += other.trials;
    this.hitsSquared += other.hitsSquared;
    this.trialsSquared += other.trialsSquared;
    this.products += other.products;
  }

  /**
   * The size of the simple sample with the same cluster-robust variance, shrunk because that variance is itself
   * estimated (Korn and Graubard). It lies between the size if each cluster's trials all agreed and the trial count.
   */
  private effectiveSize(): number {
    const { clusters, hits, trials } = this;
    const least = trials ** 2 / this.trialsSquared;
    if (clusters === trials || clusters < 2 || hits === 0 || hits === trials) return least;
    const share = hits / trials;
    const residuals = this.hitsSquared - 2 * share * this.products + share ** 2 * this.trialsSquared;
    const variance = (Math.max(0, residuals) * clusters) / (clusters - 1) / trials ** 2;
    const size = Math.min(trials, (share * (1 - share)) / variance);
    return Math.max(least, size * (Z / tCritical(clusters - 1)) ** 2);
  }

  rate(): Rate {
    return wilson(this.hits, this.trials, this.effectiveSize());
  }
}

/** ProcessBench's F1: the harmonic mean of first-step accuracy on faulty items and accuracy on clean ones. */
export function processBenchF1(onFaulty: number | null, onClean: number | null): number | null {
  if (onFaulty === null || onClean === null) return null;
  return onFaulty + onClean === 0 ? 0 : (2 * onFaulty * onClean) / (onFaulty + onClean);
}
