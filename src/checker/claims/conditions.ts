import Fraction from "fraction.js";
import { BARE, bringsNews, isAlgebra, isConsequence } from "../context/cues.js";
import { type Line, linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { decide, pointOf, type Values } from "../math/evaluate.js";
import { showValues } from "../math/show.js";
import { solutions } from "../math/solve.js";
import { difference, loneNumeral, type Relation, type Statement, type Term, uses, variablesOf } from "../math/term.js";
import { estimate, isComplex } from "../math/value.js";
import type { Reading } from "../reading/item.js";
import { type Claim, quote, type Refutation } from "./claim.js";
import { showSides } from "./counterexample.js";
import { hasDecimals } from "./rounding.js";

const ORDERS = ["<", "<=", ">", ">="];
const MEMORY = 12;

/** An inequality, or a congruence, in one variable. */
interface Condition {
  name: string;
  statement: Statement;
  /** Whole numbers that between them show every way the statement can go. */
  trials(): number[];
}

function nearBoundaries(left: Term, right: Term): number[] {
  const roots = solutions([difference(left, right)]).flatMap((values) => [...values.values()]);
  return roots
    .filter((root) => !isComplex(root))
    .flatMap((root) => [-1, 0, 1, 2].map((step) => Math.floor(estimate(root)) + step));
}

function conditionIn({ terms, formula }: Line): Condition | undefined {
  const [left, right] = terms;
  const [relation] = formula.relations;
  if (terms.length !== 2 || left === undefined || right === undefined || !relation) return undefined;
  const isOrder = ORDERS.includes(relation);
  const modulus = relation === "≡" && formula.modulus?.term && loneNumeral(formula.modulus.term);
  const [name, other] = isOrder || modulus ? variablesOf(right, variablesOf(left)) : [];
  if (name === undefined || other !== undefined || uses(["+", left, right], "sin", "cos")) return undefined;
  if (!modulus)
    return { name, statement: [relation as Relation, left, right], trials: () => nearBoundaries(left, right) };
  const statement: Statement = ["=", ["mod", left, modulus], ["mod", right, modulus]];
  return { name, statement, trials: () => Array.from({ length: Math.min(Number(modulus), 200) }, (_, at) => at + 1) };
}

function refute(lines: Line[], line: Line, premise: Condition, conclusion: Condition): Refutation | undefined {
  const [, left, right] = conclusion.statement;
  if (hasDecimals(["+", left, right])) return undefined;
  // The variable may be a positive integer, so only such a one is fair evidence.
  const points = [...premise.trials(), ...conclusion.trials()]
    .filter((at) => at > 0 && at < 1e15)
    .map((at): Values => new Map([[premise.name, new Fraction(at)]]));
  const truth = ({ statement }: Condition, values: Values): boolean | undefined =>
    attempt(() => decide(statement, values));
  const lost = points.filter((values) => truth(premise, values) && truth(conclusion, values) === false);
  const gains = points.some((values) => truth(premise, values) === false && truth(conclusion, values));
  // With two roots or more, keeping some is choosing a case.
  const isChoice = !gains && (premise.statement[0] === "=" || premise.trials().length > 4);
  const earlier = lines
    .slice(Math.max(0, line.order - MEMORY), line.order - 1)
    .flatMap((other) => conditionIn(other) ?? []);
  const hasOtherSource = earlier.some(
    (other) =>
      other.name === premise.name &&
      lost.every((values) => !truth(other, values)) &&
      points.every((values) => !truth(other, values) || !truth(premise, values) || truth(conclusion, values)),
  );
  const [values] = lost;
  if (!values || isChoice || hasOtherSource) return undefined;
  const { passage, formula } = lines[line.order - 1] as Line;
  return {
    proof: { given: [premise.statement], claim: conclusion.statement, at: pointOf(values) },
    why: `It does not follow from ${quote(passage, formula)}, which holds at ${showValues(values)}: there ${showSides(left, right, values)}.`,
  };
}

/** An inequality or a congruence in one variable that is said to follow from the one before it. */
export function* conditions(reading: Reading): Iterable<Claim> {
  const lines = linesOf(reading);
  for (const line of lines) {
    const above = lines[line.order - 1];
    const conclusion = above && line.passage.step > 0 ? conditionIn(line) : undefined;
    const premise = above && conclusion && conditionIn(above);
    if (
      !premise ||
      premise.name !== conclusion.name ||
      (premise.statement[0] === "=") !== (conclusion.statement[0] === "=")
    )
      continue;
    const isSolved =
      above.terms.some((term) => term === premise.name) && above.terms.some((term) => term && loneNumeral(term));
    const isLast = BARE.test(line.gap) && !line.gap.includes(",") && line.terms.includes(premise.name);
    if (isSolved || bringsNews(line.gap) || !(isAlgebra(line.gap) || isConsequence(line.gap, false) || isLast))
      continue;
    const { start, end } = line.formula;
    yield { step: line.passage.step, start, end, refutation: attempt(() => refute(lines, line, premise, conclusion)) };
  }
}
