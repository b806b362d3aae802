/** How hard one model's server is pressed: half as hard when it is busy, and a little harder with each reply. */
export class Throttle {
  #limit: number;
  #active = 0;
  /** Refusals of calls that began before the last cut were caused by the old limit, and do not cut it again. */
  #cuts = 0;
  #notBefore = 0;
  #timer?: NodeJS.Timeout;
  #isOpen = false;
  readonly #waiting: ((ticket: number) => void)[] = [];

  /** `gapMs` is the least time between two starts. */
  constructor(
    readonly most: number,
    readonly gapMs = 0,
  ) {
    this.#limit = most;
  }

  /** Resolves with a ticket to hand back to `leave`. */
  enter(): Promise<number> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#admit();
    });
  }

  leave(ticket: number, how: "replied" | "busy" | "failed"): void {
    if (how === "replied") this.#limit = Math.min(this.most, this.#limit + 1 / this.#limit);
    if (how === "busy" && ticket === this.#cuts) {
      this.#cuts += 1;
      this.#limit = Math.max(1, this.#limit / 2);
    }
    this.#active -= 1;
    this.#admit();
  }

  /** Lets nothing start for this long. Returns how much later than before that is. */
  pause(milliseconds: number): number {
    const now = performance.now();
    const before = Math.max(now, this.#notBefore);
    this.#notBefore = Math.max(before, now + milliseconds);
    return this.#notBefore - before;
  }

  /** Lets everyone through, so that they can see that the run is over. */
  open(): void {
    this.#isOpen = true;
    this.#admit();
  }

  #admit(): void {
    clearTimeout(this.#timer);
    while (this.#waiting.length > 0 && (this.#isOpen || this.#active + 1 <= this.#limit)) {
      const wait = this.#isOpen ? 0 : this.#notBefore - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#admit(), wait);
        return;
      }
      this.pause(this.gapMs);
      this.#active += 1;
      this.#waiting.shift()?.(this.#cuts);
    }
  }
}
