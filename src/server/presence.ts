/** Which adjudicator has which dispute open, so that two who work at once are not led to the same one. */
const READING_MS = 120_000;
/** The one that they are reading, and those whose rulings can still be undone. */
const HELD_EACH = 4;

export class Presence {
  readonly #held = new Map<string, { id: string; until: number }[]>();

  note(reader: string, id: string): void {
    const earlier = this.#held.get(reader)?.filter((held) => held.id !== id) ?? [];
    this.#held.set(reader, [{ id, until: Date.now() + READING_MS }, ...earlier].slice(0, HELD_EACH));
  }

  othersReading(reader: string, id: string): number {
    const isReading = (held: { id: string; until: number }): boolean => held.id === id && held.until > Date.now();
    return [...this.#held].filter(([other, held]) => other !== reader && held.some(isReading)).length;
  }
}
