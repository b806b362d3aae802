import { attempt } from "../math/budget.js";
import { isClosed, loneNumeral } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted } from "../reading/stance.js";
import { GRAMMAR_WORDS } from "../reading/vocabulary.js";
import type { Claim } from "./claim.js";
import { COMPARISONS, compare } from "./comparison.js";
import { type Link, stepLinks } from "./link.js";

const VERBS = /^(?:write|note|know|see|find|check|recall|factor|express|also|now|here|indeed|clearly)$/;

/** `1 = 60` is a conversion, a label or a contradiction, and never a sum gone wrong. */
function isCalculation({ left, right, relation, index, formula, passage }: Link): boolean {
  if (loneNumeral(left.term) === undefined) return true;
  // In prose, a number that opens a chain may only label it: "the price of 6 pens = 6 * 2 = 12".
  const word = /([a-z]+) $/i.exec(passage.text.slice(Math.max(0, left.start - 20), left.start))?.[1]?.toLowerCase();
  const followsNoun = word !== undefined && !GRAMMAR_WORDS.has(word) && !VERBS.test(word);
  const isLabel =
    index === 0 && (left.units.length > 0 || (!left.tokens[0]?.math && (formula.sides.length > 2 || followsNoun)));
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
