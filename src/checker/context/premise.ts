import { isLinear, isUnsimplified } from "../math/polynomial.js";
import { isConstant } from "../math/solve.js";
import { isClosed, isVariable, sameTerm, type Term } from "../math/term.js";
import type { Reading } from "../reading/item.js";
import { BARE, bringsNews, changesCase, isAlgebra, isConsequence, LISTS } from "./cues.js";
import {
  areLinked,
  type Equation,
  equationsIn,
  hasBothSigns,
  isIdentity,
  isValue,
  liveVariables,
} from "./equations.js";
import { introduction, type Line, linesOf } from "./lines.js";

const DEFINES = /\b(?:let|define|set|setting|where|since|using|with|substitut\w+|that|identity|formula)\W*$/i;
const LONGEST_LIST = 4;
const NAMES_SEVERAL = /equations|system|cases|either|both(?! sides)|following|conditions|possib|each(?! side)|ties\b/i;

/** The equation that a line leaves the reader with. */
export function outcome(line: Line | undefined): Equation | undefined {
  if (!line) return undefined;
  const ending = equationsIn(line).filter((equation) => equation.to === line.terms.length - 1 && !isIdentity(equation));
  const equation = ending.find(({ from }) => from === 0) ?? ending[0];
  // Prose that has lost its line breaks runs two equations into one chain.
  const isRunOn =
    line.terms.length > 2 && !line.formula.sides[1]?.tokens[0]?.math && !isVariable(equation?.left ?? "0");
  // `46x+220/x+4` may have lost its brackets.
  const isTerse = line.formula.sides.some(
    ({ tokens }) =>
      tokens.some(({ text }) => text === "/") &&
      tokens.length > 4 &&
      tokens.slice(1).every(({ math, spaced }) => !math && !spaced),
  );
  return isRunOn || isTerse ? undefined : equation;
}

function hasSameVariables(a: Equation | undefined, b: Equation): a is Equation & { same?: true } {
  if (!a || !b.variables.isSubsetOf(a.variables)) return false;
  return a.variables.size === b.variables.size || liveVariables(a).isSubsetOf(b.variables);
}

/** Whether two equations with no word between them are a derivation, and not a system or two cases. */
function isContinued(reading: Reading, premise: Equation, conclusion: Equation): boolean {
  if (isValue(conclusion)) return true;
  const isTidied =
    isUnsimplified(premise.zero) &&
    !isUnsimplified(conclusion.zero) &&
    sameTerm(premise.right, conclusion.right) &&
    premise.right !== "0";
  if (isTidied || liveVariables(premise).size < premise.variables.size) return true;
  if (NAMES_SEVERAL.test(introduction(reading, premise.line))) return false;
  const before = outcome(linesOf(reading)[premise.line.order - 1]);
  if (before && areLinked(before, premise)) return true;
  // As a system, `3x + 3y = 150` and `x + y = 53` would have no solution.
  const [a, b] = [premise, conclusion].map(({ left }) => left) as [Term, Term];
  if (!sameTerm(a, b) && isClosed(premise.right) && isClosed(conclusion.right) && isConstant(["/", a, b])) return true;
  if (sameTerm(a, b) && isClosed(a) && a !== "0" && isConstant(["/", premise.right, conclusion.right])) return true;
  const [was, is] = [premise, conclusion].map(({ zero }) => JSON.stringify(zero).replace(/[^+*/^]/g, ""));
  return (
    was !== is &&
    isUnsimplified(premise.zero) &&
    (premise.variables.size === 1 || (is?.length ?? 0) <= (was?.length ?? 0))
  );
}

/** The line just above, or for a list of roots the line above the list. */
function adjacentPremise(reading: Reading, conclusion: Equation): Equation | undefined {
  const lines = linesOf(reading);
  let { order, gap } = conclusion.line;
  let premise = outcome(lines[order - 1]);
  for (
    let listed = 0;
    listed < LONGEST_LIST &&
    premise &&
    isValue(premise) &&
    !hasBothSigns(premise) &&
    isValue(conclusion) &&
    LISTS.test(gap);
    listed++
  ) {
    ({ order, gap } = premise.line);
    premise = outcome(lines[order - 1]);
  }
  if (!hasSameVariables(premise, conclusion) || bringsNews(gap)) return undefined;
  if (isAlgebra(gap)) return premise;
  if (
    premise.line.passage.step === 0 &&
    !/^(?:solve|find (?:the|all) (?:real )?(?:roots?|solutions?)|find \w (?:if|such that|given|when))/i.test(
      premise.line.gap,
    )
  )
    return undefined;
  // "3x = 12, or x = 4" gives no second root.
  if (/^, or:?$/.test(gap))
    return isLinear(premise.zero) && (isValue(conclusion) || isUnsimplified(premise.zero)) ? premise : undefined;
  if (BARE.test(gap)) return isContinued(reading, premise, conclusion) ? premise : undefined;
  return isConsequence(gap, isValue(conclusion) || (premise.variables.size === 1 && /then$/i.test(gap)))
    ? premise
    : undefined;
}

/** Under "simplifying", each equation of a block comes from the last one in its variables, past any side work. */
function distantPremise(reading: Reading, conclusion: Equation): Equation | undefined {
  const words = introduction(reading, conclusion.line);
  if (!isAlgebra(words) || words.includes("⇒") || bringsNews(words.replace(/equations|system/g, ""))) return undefined;
  const { order } = conclusion.line;
  let isPastIntroduction = false;
  for (let back = 1, below = conclusion.line; back <= LONGEST_LIST; back++) {
    const line = linesOf(reading)[order - back];
    if (!line || line.terms.includes(undefined) || changesCase(below.gap)) return undefined;
    isPastIntroduction ||= below.gap === words;
    const premise = outcome(line);
    if (isPastIntroduction && hasSameVariables(premise, conclusion)) return back > 1 ? premise : undefined;
    below = line;
  }
  return undefined;
}

/** The equation that another is said to come from by algebra alone. */
export function premiseOf(reading: Reading, conclusion: Equation): Equation | undefined {
  const premise = adjacentPremise(reading, conclusion) ?? distantPremise(reading, conclusion);
  // A value or a definition is put into some other equation.
  const isGiven =
    premise &&
    isVariable(premise.left) &&
    ((isClosed(premise.right) && !(hasBothSigns(premise) && isValue(conclusion))) ||
      (DEFINES.test(premise.line.gap) && premise.left !== conclusion.left));
  return isGiven ? undefined : premise;
}
