import { hash } from "node:crypto";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** Thrown when the draws so far leave nothing to choose from; the item is then drawn afresh. */
export const DEAD_END = Symbol("dead end");

/** Draws that depend only on the seed. They use integers alone, so every machine agrees. */
export class Random {
  private readonly source: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(seed: string) {
    const digest = hash("sha256", seed, "buffer");
    this.source = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));
  }

  /** Both ends are included. */
  int(low: number, high: number): number {
    return uniformInt(this.source, low, high);
  }

  chance(count: number, outOf: number): boolean {
    return this.int(1, outOf) <= count;
  }

  sign(): number {
    return this.chance(1, 2) ? 1 : -1;
  }

  /** A size from `low` to `high`, with either sign. */
  signed(low: number, high: number): number {
    return this.sign() * this.int(low, high);
  }

  pick<T>(options: readonly T[]): T {
    if (options.length === 0) throw DEAD_END;
    // A fixed-size draw keeps later draws the same whatever the number of options.
    return options[this.int(0, 2 ** 30 - 1) % options.length] as T;
  }

  pickTwo<T>(options: readonly T[]): [T, T] {
    const first = this.pick(options);
    return [first, this.pick(options.filter((option) => option !== first))];
  }

  shuffle<T>(options: readonly T[]): T[] {
    const shuffled = [...options];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other] as T, shuffled[last] as T];
    }
    return shuffled;
  }
}
