import { attempt } from "../math/budget.js";
import { isClosed } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted } from "../reading/stance.js";
import type { Claim, Refutation } from "./claim.js";
import { type Link, stepLinks } from "./link.js";
import { integer } from "./words/phrase.js";
import { congruence, divisibility, refuteFact } from "./words/properties.js";

function refute({ relation, left, right, formula }: Link): Refutation | undefined {
  if (relation.includes("divide")) return refuteFact(divisibility(right.term, left.term), relation !== "divides");
  const modulus = formula.modulus?.term;
  if (modulus === undefined || !["≡", "≢", "="].includes(relation)) return undefined;
  const refutation = refuteFact(congruence(left.term, right.term, modulus), relation === "≢");
  const isMendable = refutation && relation !== "≢" && typeof right.term === "string";
  return isMendable
    ? {
        ...refutation,
        repair: { start: right.start, end: right.end, text: String(integer(["mod", left.term, modulus])) },
      }
    : refutation;
}

/** `3^5 ≡ 4 (mod 7)` and `7 ∣ 84` */
export function* congruences(reading: Reading): Iterable<Claim> {
  for (const link of stepLinks(reading)) {
    const { passage, formula, left, right, start, end } = link;
    if (!(formula.modulus || link.relation.includes("divide")) || !isClosed(left.term) || !isClosed(right.term))
      continue;
    const refutation = attempt(() => refute(link));
    const asserted = refutation && isAsserted(reading, passage, formula);
    yield {
      step: passage.step,
      start,
      end: right === formula.sides.at(-1) ? formula.end : end,
      refutation: asserted ? refutation : undefined,
    };
  }
}
