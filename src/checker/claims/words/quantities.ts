import { evaluate } from "../../math/evaluate.js";
import { divisors, primeFactors } from "../../math/integers.js";
import { show } from "../../math/show.js";
import { loneNumeral, type Term } from "../../math/term.js";
import { differ, isInteger } from "../../math/value.js";
import type { Refutation } from "../claim.js";
import { antecedent } from "./antecedent.js";
import { CLAUSE, END, type Found, integer, type Phrase, phrases } from "./phrase.js";

/** Tests the number in the group `value` against a term. */
function refuteValue({ outline, parts }: Found, term: Term, name: string): Refutation | undefined {
  const [formula] = outline.formulas(parts.value);
  // In "the gcd is 2 * 3 = 7" the words speak of `2 * 3`; the rest is arithmetic.
  const side = formula?.sides[0];
  if (side?.term === undefined) return undefined;
  const [actual, stated] = [evaluate(term), evaluate(side.term)];
  if (!isInteger(actual) || !differ(actual, stated)) return undefined;
  return {
    proof: { claim: ["=", term, side.term] },
    why: `${name} is ${show(actual)}, not ${show(stated)}.`,
    repair: loneNumeral(side.term) ? { start: side.start, end: side.end, text: show(actual) } : undefined,
  };
}

const IS = "(?:is|equals|is equal to|would be|will be):? (?:therefore |thus |simply |just |also )?";
/** Not "the square of the sum of 2 and 3". */
const THE = String.raw`(?<!\b(?:of|and|by|than|times|twice|half|plus|minus|to|from|with|between|over) )\bthe `;

function quantity(hint: RegExp, words: string, name: string, term: (numbers: Term[]) => Term): Phrase {
  return {
    hint,
    pattern: `(?<numbers>${words}) ${IS}(?<value>#)${END}`,
    refute: (found) => refuteValue(found, term(found.outline.numbers(found.parts.numbers)), name),
  };
}

function has(hint: RegExp, words: string, name: string, term: (numbers: Term[]) => Term): Phrase {
  return {
    hint,
    pattern: `${CLAUSE}${words}${END}`,
    refute: (found) =>
      refuteValue(found, term(found.outline.numbers(`${found.parts.subject}${found.parts.other}`)), name),
  };
}

const NAME = String.raw`(?: \((?:\w+|⟪\d+⟫)\))?`;

/** The ways to give a greatest common divisor or a least common multiple. */
function common(operator: string, spellings: string, name: string): Phrase[] {
  const [hint, words] = [new RegExp(spellings, "i"), `(?:${spellings})${NAME}`];
  const term = (numbers: Term[]): Term => [operator, ...numbers];
  return [
    quantity(hint, `(?:${THE}|^)${words} (?:of|for|between) ##`, name, term),
    has(hint, `(?<subject>##) have an? ${words} of (?<value>#)`, name, term),
    has(hint, `(?<value>#) is the ${words} of (?<subject>##)`, name, term),
    {
      hint,
      pattern: `${CLAUSE}their ${words} ${IS}(?<value>#)${END}`,
      refute: (found) => refuteValue(found, term(antecedent(found, 2)), name),
    },
  ];
}

const largestPrime = ([n]: Term[]): Term => ["max", ...primeFactors(integer(n)).map(String)];

/** "The least common multiple of 6 and 8 is 48", "36 has 8 divisors". */
export const quantities = phrases(
  has(
    /remainder/,
    "(?:dividing )?(?<subject>#) (?:divided )?by (?<other>#) (?:leaves|gives|has) (?:a )?remainder (?:of )?(?<value>#)",
    "The remainder",
    (both) => ["mod", ...both],
  ),
  has(/digits/, "the digits of (?<subject>#) (?:sum|add up|add) to (?<value>#)", "The sum of the digits", (n) => [
    "digit-sum",
    ...n,
  ]),
  ...common("gcd", "(?:greatest|highest|largest) common (?:divisor|factor)|gcd|gcf|hcf", "The greatest common divisor"),
  ...common("lcm", "(?:least|lowest|smallest) common (?:multiple|denominator)|lcm", "The least common multiple"),
  quantity(/modulo/, `${CLAUSE}# modulo #`, "The remainder", (both) => ["mod", ...both]),
  quantity(
    /sum of/,
    `${THE}sum of the first # (?:positive integers|natural numbers|counting numbers)`,
    "The sum",
    (n) => ["sum", "k", "1", ...n, "k"],
  ),
  quantity(
    /sum of/,
    `${THE}sum of (?:the|all(?: the)?) (?:integers|(?:whole )?numbers) from # (?:to|through) #`,
    "The sum",
    (ends) => ["sum", "k", ...ends, "k"],
  ),
  quantity(
    /remainder/,
    `${THE}remainder (?:when|of) # (?:is )?divided by #|when # is divided by #,? the remainder`,
    "The remainder",
    (both) => ["mod", ...both],
  ),
  quantity(/digit/, `${THE}(?:sum of (?:the )?digits|digit sum) (?:of|in) #`, "The sum of the digits", (n) => [
    "digit-sum",
    ...n,
  ]),
  quantity(/digit/, `${THE}(?:units?|ones|last) digit of #`, "The last digit", (n) => ["mod", ...n, "10"]),
  quantity(
    /number of/,
    `${THE}number of (?:positive )?(?:divisors|factors) of #`,
    "The number of positive divisors",
    (n) => ["divisor-count", ...n],
  ),
  quantity(
    /prime/,
    `${THE}(?:largest|greatest) prime (?:factor|divisor) of #`,
    "The largest prime factor",
    largestPrime,
  ),
  quantity(/prime factori/, `${THE}prime factori[sz]ation of #`, "The number", ([n]) => n as Term),
  quantity(
    /sum of/,
    `${THE}sum of (?:the|all(?: the)?) (?:positive )?(?:divisors|factors) of #`,
    "The sum of the divisors",
    ([n]) => ["+", ...divisors(integer(n)).map(String)],
  ),
  quantity(/sum of/, `${THE}sum of ##`, "The sum", (all) => ["+", ...all]),
  quantity(/product of/, `${THE}product of ##`, "The product", (all) => ["*", ...all]),
  quantity(/square of/, `${THE}square of #`, "The square", (n) => ["^", ...n, "2"]),
  quantity(/cube of/, `${THE}cube of #`, "The cube", (n) => ["^", ...n, "3"]),
  quantity(/square root of/, `${THE}square root of #`, "The square root", (n) => ["^", ...n, "0.5"]),
  has(
    /remainder/,
    "(?<subject>#) (?:leaves|has|gives) (?:a )?remainder (?:of )?(?<value>#) (?:when divided|on division|upon division) by (?<other>#)",
    "The remainder",
    (both) => ["mod", ...both],
  ),
  has(/digit/, "(?<subject>#) has a (?:units?|ones|last) digit of (?<value>#)", "The last digit", (n) => [
    "mod",
    ...n,
    "10",
  ]),
  has(/digit/, "(?<subject>#) has (?:a )?digit sum (?:of )?(?<value>#)", "The sum of the digits", (n) => [
    "digit-sum",
    ...n,
  ]),
  has(
    /divisors|factors/,
    "(?<subject>#) has (?:exactly )?(?<value>#) (?:positive (?:divisors|factors)|divisors)",
    "The number of positive divisors",
    (n) => ["divisor-count", ...n],
  ),
);
