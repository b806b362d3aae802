import type { Snapshot } from "../../ledger/snapshot.js";
import type { Dossier } from "../../protocol/dossier.js";
import { contentHash } from "../../protocol/records.js";
import { dossierAt } from "../../protocol/state.js";
import type { Item } from "../../protocol/task.js";

/** The items of an earlier release, found by their text alone: ids and rows change from release to release. */
export class EarlierItems {
  readonly #labels = new Map<string, number[]>();
  readonly #labelsById = new Map<string, number>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly round: string,
  ) {
    for (const { item, label, origin } of snapshot.dossiers(round)) {
      const hash = contentHash(item);
      const labels = this.#labels.get(hash);
      if (labels) labels.push(label);
      else this.#labels.set(hash, [label]);
      if (origin) this.#labelsById.set(`${hash} ${origin.id}`, label);
    }
  }

  countAmong(hashes: ReadonlySet<string>): number {
    return [...this.#labels].reduce((sum, [hash, labels]) => sum + (hashes.has(hash) ? labels.length : 0), 0);
  }

  /** Copies of one text are handed out in turn. */
  next(item: Item): Dossier | undefined {
    const labels = this.#labels.get(contentHash(item));
    const label = labels?.shift();
    if (label === undefined) return undefined;
    labels?.push(label);
    return dossierAt(this.snapshot, { round: this.round, label });
  }

  /** Only for use at reveal: which of two copies an item is can depend on its key. */
  named(item: Item, id: string): Dossier | undefined {
    const label = this.#labelsById.get(`${contentHash(item)} ${id}`);
    return label === undefined ? this.next(item) : dossierAt(this.snapshot, { round: this.round, label });
  }
}
