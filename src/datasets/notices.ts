import { describePlace, type Place } from "./errors.js";

const PLACES_SHOWN = 5;

/** What a reader passed over or tidied, one line for each kind however often it happens. */
export class Notices {
  readonly lines: string[] = [];
  readonly #seen = new Map<string, { index: number; count: number; places: string[] }>();

  add(text: string, at?: Place | string): void {
    const seen = this.#seen.getOrInsert(text, { index: this.lines.length, count: 0, places: [] });
    if (at !== undefined && ++seen.count <= PLACES_SHOWN) {
      seen.places.push(typeof at === "string" ? at : describePlace(at));
    }
    const rest = seen.count > PLACES_SHOWN ? ` and ${seen.count - PLACES_SHOWN} more` : "";
    this.lines[seen.index] = seen.count === 0 ? `${text}.` : `${text}: ${seen.places.join(", ")}${rest}.`;
  }

  /** Among several files, once this one has been read. */
  nameFile(path: string): void {
    for (const [index, line] of this.lines.entries()) this.lines[index] = `${path}: ${line}`;
  }
}
