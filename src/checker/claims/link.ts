import { once } from "../context/once.js";
import type { Term } from "../math/term.js";
import type { Formula, Side, Span } from "../reading/formulas.js";
import type { Passage, Reading } from "../reading/item.js";

export type ReadSide = Side & { term: Term };

/** Two neighbouring sides of a formula, and what relates them. */
export interface Link extends Span {
  reading: Reading;
  passage: Passage;
  formula: Formula;
  /** The left side's place in the formula. */
  index: number;
  relation: string;
  left: ReadSide;
  right: ReadSide;
}

export function isRead(side: Side | undefined): side is ReadSide {
  return side?.term !== undefined;
}

export function linksOf(reading: Reading, passage: Passage, formula: Formula): Link[] {
  const links: Link[] = [];
  formula.relations.forEach((relation, index) => {
    const [left, right] = [formula.sides[index], formula.sides[index + 1]];
    if (!isRead(left) || !isRead(right)) return;
    links.push({ reading, passage, formula, index, relation, left, right, start: left.start, end: right.end });
  });
  return links;
}

/** Every link in the steps whose two sides could be read. */
export const stepLinks = once((reading: Reading): Link[] => {
  const links: Link[] = [];
  for (const passage of reading.passages.slice(1)) {
    for (const formula of passage.formulas) for (const link of linksOf(reading, passage, formula)) links.push(link);
  }
  return links;
});

/** A link between two sides that no one formula joins. It stands where `right` does. */
export function joinSides(
  reading: Reading,
  passage: Passage,
  formula: Formula,
  left: ReadSide,
  right: ReadSide,
  relation = "=",
): Link {
  return {
    reading,
    passage,
    formula,
    index: formula.sides.length,
    relation,
    left,
    right,
    start: right.start,
    end: right.end,
  };
}
