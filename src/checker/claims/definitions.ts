import { applyDefinitions, definitionsOf } from "../context/definitions.js";
import { linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { isVariable, operandsOf, operatorOf, uses, variablesOf } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { isAsserted, leadIn } from "../reading/stance.js";
import { type Claim, onGrounds, type Refutation } from "./claim.js";
import { haveSameVariables, refuteIdentity } from "./identity.js";
import { type Link, linksOf } from "./link.js";

const POSES =
  /\b(?:equat\w+|solv\w+|need|must|want|such that|condition|satisf\w+|set|setting|if|when|given|since|means|let)\b/i;

function refute(link: Link, written: Link["left"]["term"], other: Link["left"]["term"]): Refutation | undefined {
  const { reading, passage, formula } = link;
  if (
    uses(["+", written, other], "call") ||
    isVariable(other) ||
    variablesOf(other).size === 0 ||
    !haveSameVariables(written, other)
  )
    return undefined;
  const refutation = refuteIdentity(written, other);
  if (!refutation || POSES.test(leadIn(passage, formula)) || !isAsserted(reading, passage, formula)) return undefined;
  return onGrounds("By the function's definition,", refutation);
}

/** A defined function written out for a new argument, as in `f(x + 1) = x^2 + 2x`. */
export function* definitions(reading: Reading): Iterable<Claim> {
  if (definitionsOf(reading).size === 0) return;
  for (const line of linesOf(reading)) {
    for (const link of line.passage.step > 0 ? linksOf(reading, line.passage, line.formula) : []) {
      const { relation, left, right, start, end } = link;
      // `f(x) = 2x` is an equation to solve.
      if (relation !== "=" || operatorOf(left.term) !== "call" || operandsOf(left.term).every(isVariable)) continue;
      const refutation = attempt(() =>
        refute(link, applyDefinitions(reading, line, left.term), applyDefinitions(reading, line, right.term)),
      );
      yield { step: line.passage.step, start, end, refutation };
    }
  }
}
