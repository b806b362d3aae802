/** Each item is tallied once, in the cell of its round and group. Totals and splits are sums of cells. */
import type { Outcome } from "../../protocol/audit.js";
import type { Round } from "../../protocol/state.js";
import type { Key } from "../../protocol/task.js";
import { addTo, inReadingOrder } from "../collections.js";
import { type BothKeys, type Scores, SPLITS, type Split } from "../model.js";
import type { RevealedItem } from "../revealed-item.js";
import { ScoreTally } from "./score-tally.js";

interface Cell extends BothKeys<ScoreTally> {
  names: Record<Split["by"], string | undefined>;
  /** Its records were scored in the companion round too, so it counts only where the two rounds are kept apart. */
  isSecond: boolean;
}

function newCell({ id, seal }: Round, group: string | undefined, isSecond: boolean): Cell {
  const names = { round: id, format: seal.kind === "answer" ? "answer" : seal.format, group, author: seal.author };
  return { names, isSecond, vsSealedKey: new ScoreTally(), vsAdjudicatedKey: new ScoreTally() };
}

function scoresOf(cells: Cell[]): BothKeys<Scores> {
  const sum = (key: keyof BothKeys<unknown>): Scores =>
    cells.reduce((total, cell) => total.merge(cell[key]), new ScoreTally()).scores();
  return { vsSealedKey: sum("vsSealedKey"), vsAdjudicatedKey: sum("vsAdjudicatedKey") };
}

export class SplitTally {
  private readonly cells = new Map<string, Cell>();
  private readonly records = new Set<string>();

  /** Returns whether the item counts in the total. */
  addItem(item: RevealedItem, possible: Key[], outcomes: Outcome[]): boolean {
    const { round, group, record, sealed, adjudicated } = item;
    const isSecond = record !== undefined && this.records.has(record);
    if (record !== undefined) this.records.add(record);
    const cell = this.cells.getOrInsertComputed(`${round.id} ${isSecond} ${group ?? ""}`, () =>
      newCell(round, group, isSecond),
    );
    cell.vsSealedKey.addItem(sealed, [sealed], outcomes);
    cell.vsAdjudicatedKey.addItem(adjudicated.key, possible, outcomes);
    return !isSecond;
  }

  total(): BothKeys<Scores> {
    return scoresOf([...this.cells.values()].filter(({ isSecond }) => !isSecond));
  }

  splits(): Split[] {
    return SPLITS.flatMap((by) => {
      const parts = new Map<string, Cell[]>();
      for (const cell of this.cells.values()) {
        const name = cell.names[by];
        if (name === undefined || (cell.isSecond && (by === "group" || by === "author"))) continue;
        addTo(parts, name, cell);
      }
      return [...parts]
        .sort(([a], [b]) => inReadingOrder(a, b))
        .map(([name, cells]) => ({ by, name, ...scoresOf(cells) }));
    });
  }
}
