import { LISTS } from "../context/cues.js";
import { type Equation, equationsIn, isIdentity, isValue } from "../context/equations.js";
import { type Line, linesOf } from "../context/lines.js";
import { attempt } from "../math/budget.js";
import { evaluate, type Values } from "../math/evaluate.js";
import { vanishes } from "../math/solve.js";
import { isClosed, isVariable, type Term, uses } from "../math/term.js";
import type { Span } from "../reading/formulas.js";
import type { Reading } from "../reading/item.js";
import { tupleIn } from "../reading/lists.js";
import { isAsserted } from "../reading/stance.js";
import type { Claim, Refutation } from "./claim.js";
import { doesNotSolve } from "./counterexample.js";
import { hasDecimals } from "./rounding.js";

const SOLVES =
  /(?:\bsolv\w+[^.]*|\bsolutions?\b[^.]{0,60}(?:\bis|\bare|:)\W*|\b(?:gives|yields|find|get|obtain)(?: us| that)?\W*)$/i;
const ELSEWHERE =
  /\b(?:cases?|if|suppose|assum\w+|try\w*|test\w*|let|other|another|not|no|original|choos\w+|discriminant|formula|coefficients?|compar\w+)\b/i;
const REACH = 4;

interface Solution extends Span {
  values: Map<string, Term>;
}

/** `(x, y) = (1, 2)`, or `x = 1` and `y = 2` on lines of their own. */
function solutionFrom(lines: Line[], first: Line): Solution | undefined {
  const { sides, relations, start, end } = first.formula;
  const [names, tuple] = relations[0] === "=" ? sides.map((side) => tupleIn(side.tokens)) : [];
  if (names?.every(isVariable) && tuple?.length === names.length && tuple.every(isClosed)) {
    return { start, end, values: new Map(names.map((name, at) => [name, tuple[at] as Term])) };
  }
  const solution: Solution = { start, end, values: new Map() };
  for (const line of lines.slice(first.order, first.order + REACH)) {
    const value = equationsIn(line).findLast(({ from }) => from === 0);
    const isListed =
      line === first || (line.passage === first.passage && LISTS.test(line.gap) && !line.gap.includes("or"));
    if (!value || !isValue(value) || !isListed || line.formula.sides.at(-1)?.lower) break;
    if (solution.values.has(value.left as string)) return undefined;
    solution.values.set(value.left as string, value.right);
    solution.end = line.formula.end;
  }
  return solution.values.size > 1 ? solution : undefined;
}

/** The block of equations just above, if they are in these variables and no others. */
function systemAbove(lines: Line[], line: Line, names: Set<string>): Equation[] {
  const system: Equation[] = [];
  for (const above of lines.slice(Math.max(0, line.order - REACH), line.order).reverse()) {
    const equation = equationsIn(above).find(({ from, to }) => from === 0 && to === above.terms.length - 1);
    if (!equation || isValue(equation) || !equation.variables.isSubsetOf(names)) break;
    if (!isIdentity(equation) && !uses(equation.zero, "sin", "cos")) system.push(equation);
    if (/\bor\b/.test(above.gap)) return [];
    if (!/^(?:[.,; ]|and|\(?\d\)?)*$/.test(above.gap)) break;
  }
  return system;
}

function refute(system: Equation[], solution: Solution): Refutation | undefined {
  if ([...solution.values.values()].some(hasDecimals)) return undefined;
  const values: Values = new Map([...solution.values].map(([name, term]) => [name, evaluate(term)]));
  const broken = system.find(({ zero }) => vanishes(zero, values) === false);
  return broken && doesNotSolve(broken, values);
}

/** Values for several variables that are said to solve the equations just above. */
export function* systems(reading: Reading): Iterable<Claim> {
  const lines = linesOf(reading);
  for (const line of lines) {
    const { passage } = line;
    const solution = passage.step > 0 ? solutionFrom(lines, line) : undefined;
    if (!solution || !SOLVES.test(line.gap) || ELSEWHERE.test(line.gap)) continue;
    const system = systemAbove(lines, line, new Set(solution.values.keys()));
    if (system.length === 0) continue;
    const isMeant = isAsserted(reading, passage, solution);
    yield {
      step: passage.step,
      start: solution.start,
      end: solution.end,
      refutation: isMeant ? attempt(() => refute(system, solution)) : undefined,
    };
  }
}
