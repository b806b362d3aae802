import { type Equation, equationsIn, isIdentity, isValue } from "../../context/equations.js";
import { linesOf } from "../../context/lines.js";
import { once } from "../../context/once.js";
import { evaluate, type Values } from "../../math/evaluate.js";
import { vanishes } from "../../math/solve.js";
import { isClosed, isVariable, type Term, uses } from "../../math/term.js";
import type { Reading } from "../../reading/item.js";
import { tupleIn } from "../../reading/lists.js";
import type { Refutation } from "../claim.js";
import { doesNotSolve } from "../counterexample.js";
import { hasDecimals } from "../rounding.js";
import { type Found, phrases } from "./phrase.js";

const MOST_LINES = 200;
const MOST_VARIABLES = 4;

const constraintsOf = once((reading: Reading): Equation[] =>
  linesOf(reading)
    .slice(0, MOST_LINES)
    .flatMap(equationsIn)
    .filter((equation) => !isValue(equation) && !isIdentity(equation) && !uses(equation.zero, "sin", "cos")),
);

function orders<Member>(members: Member[]): Member[][] {
  if (members.length < 2) return [members];
  return members.flatMap((first, at) => orders(members.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}

/** The equations that the tuples may be meant to solve: those of the problem, and the last one before them. */
function equationsMeant(
  { reading, passage, outline, parts }: Found,
  size: number,
  names: Term[] | undefined,
): Equation[][] {
  const start = outline.formulas(parts.tuples)[0]?.start ?? 0;
  const fits = ({ variables }: Equation): boolean =>
    variables.size === size && (names ?? []).every((name) => variables.has(name as string));
  const isEarlier = ({ line }: Equation): boolean =>
    line.passage.step < passage.step || (line.passage === passage && line.formula.end <= start);
  const earlier = constraintsOf(reading).filter((equation) => isEarlier(equation) && fits(equation));
  return [earlier.filter(({ line }) => line.passage.step === 0), earlier.slice(-1)].filter(({ length }) => length > 0);
}

function refute(found: Found): Refutation | undefined {
  const formulas = found.outline.formulas(found.parts.tuples);
  const written = formulas.flatMap(({ sides }) => sides.map(({ tokens }) => tupleIn(tokens) ?? []));
  const names = written.find((tuple) => tuple.length > 0 && tuple.every(isVariable));
  const size = written[0]?.length ?? 0;
  if (size < 2 || size > MOST_VARIABLES) return undefined;
  const systems = equationsMeant(found, size, names);
  for (const tuple of written) {
    if (tuple.length !== size || !tuple.every(isClosed) || tuple.some(hasDecimals)) continue;
    const pointAt = (order: Term[]): Values =>
      new Map(order.map((name, at) => [name as string, evaluate(tuple[at] as Term)]));
    // Where the tuple's names are not given, it must fail in every order.
    const points = ({ variables }: Equation): Values[] =>
      (names ? [names] : orders([...variables].sort())).map(pointAt);
    const broken = systems.map((system) =>
      system.find((equation) => points(equation).every((values) => vanishes(equation.zero, values) === false)),
    );
    const [equation] = broken;
    if (equation && broken.every(Boolean)) return doesNotSolve(equation, points(equation)[0] as Values);
  }
  return undefined;
}

const TUPLES = String.raw`(?<tuples>⟪\d+⟫(?:(?:,| or|,? and)? ⟪\d+⟫){0,30})`;
const SOLUTIONS = String.raw`(?:(?<!number of |many |no |possible |candidate |potential )solutions?|(?:valid|only possible) (?:\w+ )?(?:pairs?|triples?)|(?:pairs?|triples?) (?:⟪\d+⟫ )?(?:that|which) satisf\w+)`;

/** "The solutions are (x, y) = (1, 2) and (3, 4)." */
export const tuples = phrases({
  hint: /\d\s?,\s?-?\d+\s?(?:\\right)?\)/,
  pattern: String.raw`\b${SOLUTIONS}(?:[a-z ]|⟪\d+⟫){0,70}?(?: (?:are|is):?|:)\s(?:first, |- )?${TUPLES}`,
  refute,
});
