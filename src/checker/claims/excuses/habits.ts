import { isClosed, isNumeral, operandsOf, operatorOf, type Term } from "../../math/term.js";
import { PLAIN_NOTATION } from "../../reading/cursor.js";
import type { Side } from "../../reading/formulas.js";
import { parse } from "../../reading/parse.js";
import { leadIn } from "../../reading/stance.js";
import type { Excuse } from "./excuse.js";

/** The terms that a sum starts with: `5 * 2` and `5` for `5 * 2 + 1`. */
function openings(term: Term): Term[] {
  const [first] = /^[+*/^]$/.test(operatorOf(term) ?? "") ? operandsOf(term) : [];
  return first === undefined ? [] : [first, ...openings(first)];
}

/** `8 - 3 = 5 + 2 = 7`, in casual prose only: not after a name, nor between brackets. */
const runningEquals: Excuse = ({ link, left, right, after, agree }) => {
  const { sides } = link.formula;
  const isNamed = sides[0]?.term !== undefined && !isClosed(sides[0].term);
  const isBracketed = [link.left, link.right].every(
    ({ tokens }) => tokens[0]?.text === "(" && tokens.at(-1)?.text === "(",
  );
  const goesOn = link.index + 2 < sides.length || /^,? (?:which )?(?:is|gives|makes|equals|leaves) \$?\d/.test(after);
  return goesOn && !isNamed && !isBracketed && openings(right).some((opening) => agree(left, opening));
};

/** `17 / 5 = 3 remainder 2` */
const quotient: Excuse = ({ left, right, after, agree }) =>
  /^[^.]{0,30}(?:remain|left ?over|\d(?: \w+)? (?:left|over|extra)\b|to spare|\b(?:R|r|rem)\b ?\.?\d)/i.test(after) &&
  agree(["floor", left], right);

/** `9!/6!*3! = 84` and `8+6/120+80 = 7%`, typed with no brackets and no spaces. */
const missingBrackets: Excuse = ({ link, left, right, agree }) =>
  [
    [asOneFraction(link.left), right],
    [left, asOneFraction(link.right)],
  ].some(([a, b]) => a && b && agree(a, b));

function asOneFraction({ tokens }: Side): Term | undefined {
  const slash = tokens.findIndex(({ text }) => text === "/");
  if (slash < 0 || tokens.some(({ math, spaced }, at) => math || (at > 0 && spaced))) return undefined;
  const [top, bottom] = [tokens.slice(0, slash), tokens.slice(slash + 1)].map((part) => parse(part, PLAIN_NOTATION));
  return top && bottom && ["/", top, bottom];
}

/** "Substituting, we get 14 * 71 = 999, and 14 * 71 = 994": an equation is being tested. */
const failedTest: Excuse = ({ link: { passage, formula }, left, agree }) => {
  if (!/\b(?:substitut|plug|check|verif)/i.test(leadIn(passage, formula))) return false;
  const next = passage.formulas.find(({ start, relations }) => start > formula.start && relations.length > 0);
  const first = next?.sides[0]?.term;
  return first !== undefined && agree(left, first);
};

/** "= 12, 500 boxes" */
const spaceInNumber: Excuse = ({ left, right, after, agree }) => {
  const rest = /^(?:,? \d{3})+(?!\d)/.exec(after)?.[0];
  return rest !== undefined && isNumeral(right) && agree(left, right + rest.replace(/\D/g, ""));
};

/** "3 + 4 = 7! That was easy." */
const exclamation: Excuse = ({ link, left, right, agree }) =>
  operatorOf(right) === "factorial" && !link.right.tokens[0]?.math && agree(left, right[1] as Term);

/** Ways in which people write loosely and mean something true. */
export const HABITS = [runningEquals, quotient, missingBrackets, failedTest, spaceInNumber, exclamation];
