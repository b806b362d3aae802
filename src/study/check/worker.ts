import { type Certificate, checkItem } from "../../checker/index.js";
import type { Item } from "../../protocol/task.js";

export interface Checked {
  claimsChecked: number;
  certificates: Certificate[];
}

export default function checkBatch(items: Item[]): Checked[] {
  return items.map(({ problem, steps }) =>
    steps ? checkItem({ problem, steps }) : { claimsChecked: 0, certificates: [] },
  );
}
