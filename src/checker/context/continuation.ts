import { isClosed, sameTerm } from "../math/term.js";
import { BARE, bringsNews, changesCase, isAlgebra, isConsequence } from "./cues.js";
import { equationsIn, isIdentity } from "./equations.js";
import type { Line } from "./lines.js";

/** A side that takes up the expression with which an earlier line ended. */
export interface Continuation {
  above: Line;
  /** The side's place in its own line. */
  at: number;
  /** `alone`: an expression by itself. `named`: the same left side again. `open`: nothing but words before `=`. */
  form: "alone" | "named" | "open";
  /** What the words between say: that work was done, that one follows from the other, or nothing. */
  cue: "work" | "consequence" | "none";
}

const COMPUTES = /calculat|comput|evaluat|perform|^\W*(?:add|subtract|multiply|divid)/i;
const COMPUTES_THE_SAME =
  /^\W*(?:calculat|comput|evaluat)\w+ (?:this|these|each term|the (?:above|result|values?|expression))?\W*(?:we get|gives(?: us)?)?\W*$/i;
export const ONE_PART =
  /numerator|denominator|inside|first|second|last|each(?! term)|part|(?<!each )\bterm\b|exponent|left|right|coefficient|under|separately|out\b/i;
const BECOMES = /\b(?:simplified|the|our) expression (?:now )?(?:becomes|simplifies to|is now|reduces to)\W*$/i;
const MOST_SIDE_WORK = 5;

/** The words before `=` in prose, as in "Total cost = 3 * 4". */
function label({ passage, formula }: Line): string | undefined {
  const [first, second] = formula.sides;
  if (!second || first?.tokens[0]?.math) return undefined;
  const before = passage.text.slice(Math.max(0, second.start - 90), second.start);
  return /(?:^|[.:,\n] ?|- | (?=[A-Z][a-z]+ [^A-Z]*$))([A-Za-z][A-Za-z'’ ]{3}[\w'’ ]{0,70}?) ?= ?\$?$/.exec(
    before,
  )?.[1];
}

function isSideWork(line: Line): boolean {
  return (
    line.terms.length > 1 &&
    !line.terms.includes(undefined) &&
    equationsIn(line).every(isIdentity) &&
    !changesCase(line.gap)
  );
}

function cueIn(gap: string): Continuation["cue"] | undefined {
  if (bringsNews(gap)) return undefined;
  if (isAlgebra(gap) || COMPUTES.test(gap)) return "work";
  return BARE.test(gap) ? "none" : isConsequence(gap, false) ? "consequence" : undefined;
}

/** `-7 + 16 ÷ 8 · 6` after `-7 + 8 · 2 ÷ 8 · 6`: one operation was done, and the rest copied. */
function sharesMostNumbers(above: Line | undefined, line: Line | undefined): boolean {
  const [before = [], after = []] = [above, line].map((one) =>
    one?.formula.sides[0]?.tokens.filter(({ kind }) => kind === "number").map(({ text }) => text),
  );
  return (
    after.length > 2 && after.length < before.length && after.filter((number) => !before.includes(number)).length <= 1
  );
}

function standingAlone(lines: Line[], { gap, order }: Line): Partial<Continuation> {
  // "The expression becomes" goes back past any side work.
  const above = BECOMES.test(gap)
    ? lines.slice(Math.max(0, order - MOST_SIDE_WORK), order).findLast((other) => !isSideWork(other))
    : lines[order - 1];
  const isSameWork =
    (isAlgebra(gap) || COMPUTES_THE_SAME.test(gap)) &&
    !ONE_PART.test((gap.split(". ").at(-1) as string).replace(/numerator and (?:the )?denominator|factor out/i, ""));
  const isNextSum = COMPUTES.test(gap) && sharesMostNumbers(above, lines[order]);
  const endsInExpression =
    above?.terms.length === 1 ||
    (/^\W*(?:this|which) (?:further )?simplifies to\W*$/i.test(gap) && above !== undefined && isSideWork(above));
  return endsInExpression && (isSameWork || isNextSum) ? { above, at: 0, form: "alone", cue: cueIn(gap) } : {};
}

function afterEquals(above: Line, line: Line): Partial<Continuation> {
  const [{ sides }, [first]] = [line.formula, line.terms];
  if (first !== undefined && !isClosed(first)) {
    const isSameName = above.terms.length > 1 && sameTerm(above.terms[0], first);
    return isSameName ? { above, at: 1, form: "named", cue: cueIn(line.gap) } : {};
  }
  const name = label(line);
  if (name && name === label(above)) {
    const words = line.gap.slice(0, Math.max(0, line.gap.lastIndexOf(name.replace(/ ?\d.*/, ""))));
    return { above, at: 1, form: "open", cue: cueIn(words) };
  }
  const startsWithEquals = sides[0]?.tokens.length === 0 && sides[1]?.tokens[0]?.math && /[-:.]$/.test(line.gap);
  return startsWithEquals && !changesCase(line.gap) ? { above, at: 1, form: "open", cue: "work" } : {};
}

export function continuationOf(lines: Line[], line: Line): Continuation | undefined {
  const [previous, [relation]] = [lines[line.order - 1], line.formula.relations];
  if (!previous || line.formula.modulus || !(relation === undefined || relation === "=" || relation === "≈"))
    return undefined;
  const { above, at = 0, form, cue } = relation ? afterEquals(previous, line) : standingAlone(lines, line);
  if (!above || !form || !cue || above.passage.step === 0 || above.formula.modulus) return undefined;
  return above.formula.relations.every((other) => other === "=") ? { above, at, form, cue } : undefined;
}
