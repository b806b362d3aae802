import { isModular, settingOf } from "../../context/setting.js";
import { evaluate } from "../../math/evaluate.js";
import { difference, isNumeral, mapParts, operandsOf, operatorOf, type Term, uses } from "../../math/term.js";
import { integerOf, isInteger, isRational } from "../../math/value.js";
import { inBase, isNumeralIn } from "../../reading/numerals.js";
import { withOtherLogarithms } from "../logarithms.js";
import type { Excuse } from "./excuse.js";

const BASES = Array.from({ length: 15 }, (_, at) => String(at + 2));

/** `2\frac{1}{2}` as a product. */
const productNotMixed: Excuse = ({ left, right, agree }) => {
  const asProduct = (term: Term): Term =>
    mapParts(term, (part) => (operatorOf(part) === "mixed" ? ["*", ...operandsOf(part)] : part));
  return uses(["+", left, right], "mixed") && agree(asProduct(left), asProduct(right));
};

/** `(4 ± 2) / -2 = -2 ± 1`, and one of the two values of a `±`. */
const otherSign: Excuse = ({ link, left, right, agree }) =>
  [link.left.lower, left].some((a) => a && [link.right.lower, right].some((b) => b && agree(a, b)));

/** `[17/5] = 3` */
const integerPart: Excuse = ({ link: { left: side }, left, right, agree }) =>
  side.tokens[0]?.text === "[" && side.tokens.at(-1)?.text === "[" && agree(["floor", left], right);

/** `\log 2 = 0.693` */
const otherLogarithm: Excuse = ({ left, right, agree }) =>
  uses(["+", left, right], "log") &&
  withOtherLogarithms(["=", left, right]).some((reading) => agree(reading[1] as Term, reading[2] as Term));

/** `5 * 4 = 6` in an item that works modulo 7. */
const modular: Excuse = ({ link, left, right }) => {
  const { moduli } = settingOf(link.reading);
  if (moduli.length === 0) return false;
  const [gap, result] = [evaluate(difference(left, right)), evaluate(right)];
  if (!isRational(gap) || !isInteger(result)) return false;
  const saysSo = isModular(link.passage, link);
  return moduli.some((modulus) => gap.n % modulus === 0n && (saysSo || integerOf(result) <= modulus));
};

/** `11 + 1 = 100` in an item that works in base 2. */
const otherBase: Excuse = ({ link, left, right, agree }) =>
  settingOf(link.reading).otherBases &&
  !uses(left, "ln") &&
  !link.right.tokens.some(({ text }) => text === "_") &&
  BASES.some((base) => {
    const [a, b] = [left, right].map((side) =>
      mapParts(side, (part) => (isNumeral(part) && isNumeralIn(part, base) ? inBase(part, base) : part)),
    ) as [Term, Term];
    return agree(a, b) || agree(left, b) || agree(a, right);
  });

/** `3 * 4 = 11` in a problem that defines its own `*`. */
const ownOperator: Excuse = ({ link }) => {
  const symbol = settingOf(link.reading).ownOperator;
  return symbol !== undefined && link.passage.text.slice(link.start, link.end).includes(symbol);
};

/** Symbols that have a second meaning. */
export const NOTATIONS = [productNotMixed, otherSign, integerPart, otherLogarithm, modular, otherBase, ownOperator];
