import { attempt } from "../math/budget.js";
import { isClosed, loneNumeral } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted } from "../reading/stance.js";
import type { Claim } from "./claim.js";
import { COMPARISONS, compare } from "./comparison.js";
import { type Link, stepLinks } from "./link.js";

/** `1 = 60` is a conversion, a label or a contradiction, and never a sum gone wrong. */
function isCalculation({ left, right, relation, index, formula }: Link): boolean {
  if (loneNumeral(left.term) === undefined) return true;
  // In prose, a number that opens a longer chain labels it: "the price of 6 pens = 6 * 2 = 12".
  const isLabel = index === 0 && (left.units.length > 0 || (formula.sides.length > 2 && !left.tokens[0]?.math));
  return !isLabel && (loneNumeral(right.term) === undefined || !"=≈".includes(relation));
}

/** Equalities, approximations and inequalities between numbers. */
export function* arithmetic(reading: Reading): Iterable<Claim> {
  for (const link of stepLinks(reading)) {
    const { passage, formula, left, right, start, end } = link;
    if (!COMPARISONS.has(link.relation) || !isClosed(left.term) || !isClosed(right.term) || !isCalculation(link))
      continue;
    if (formula.modulus) continue;
    const refutation = attempt(() => compare(link, left.term, right.term));
    const asserted = refutation && isAsserted(reading, passage, formula);
    yield { step: passage.step, start, end, refutation: asserted ? refutation : undefined };
  }
}
