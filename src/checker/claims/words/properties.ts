import { attempt, giveUp } from "../../math/budget.js";
import { decide, evaluate } from "../../math/evaluate.js";
import { magnitude, primeFactors } from "../../math/integers.js";
import { show, showTerm } from "../../math/show.js";
import { difference, operandsOf, operatorOf, type Relation, type Statement, type Term } from "../../math/term.js";
import { isInteger, signOf } from "../../math/value.js";
import type { Refutation } from "../claim.js";
import { integer } from "./phrase.js";

/** Something that a number can be said to be. */
export interface Property {
  /** `#` stands for the other number, as in `divisible by #`. */
  words: string;
  /** A statement that is true just when `subject` has the property, and the plain fact that settles it. */
  test(subject: Term, other: Term): [Statement, fact: string];
}

const OPPOSITE: Record<Relation, Relation> = { "=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

export function refuteFact(
  [[relation, ...sides], fact]: [Statement, string],
  negated: boolean,
): Refutation | undefined {
  const claim: Statement = [negated ? OPPOSITE[relation] : relation, ...sides];
  return decide(claim) ? undefined : { proof: { claim }, why: `${fact}.` };
}

const named = (term: Term): string => show(evaluate(term));

export function divisibility(multiple: Term, divisor: Term): [Statement, string] {
  const rest: Term = ["mod", multiple, ["abs", divisor]];
  const subject = attemptName(multiple);
  return [["=", rest, "0"], `${subject} divided by ${named(divisor)} leaves ${integer(rest) || "nothing"}`];
}

export function congruence(left: Term, right: Term, modulus: Term): [Statement, string] {
  const [a, b] = [left, right].map((side): Term => ["mod", side, modulus]) as [Term, Term];
  return [["=", a, b], `Modulo ${integer(modulus)}, the left side is ${integer(a)} and the right ${integer(b)}`];
}

function attemptName(term: Term): string {
  return attempt(() => named(term)) ?? showTerm(term);
}

function primality(subject: Term, relation: "=" | ">"): [Statement, string] {
  const factors = primeFactors(integer(subject));
  const fact =
    factors.length > 1 ? `is ${factors.join(" × ")}` : factors.length ? "is prime" : "is neither prime nor composite";
  return [[relation, ["divisor-count", subject], "2"], `${named(subject)} ${fact}`];
}

function perfectPower(subject: Term, degree: string): [Statement, string] {
  const root: Term = ["^", degree === "2" ? subject : ["abs", subject], ["/", "1", degree]];
  if (!isInteger(evaluate(subject)) || (degree === "2" && signOf(evaluate(subject)) < 0)) giveUp();
  const below = integer(["floor", root]);
  const statement: Statement = ["=", ["^", ["floor", root], degree], ["abs", subject]];
  const power = (base: bigint): string => `${base}${degree === "2" ? "²" : "³"}`;
  return [
    statement,
    `${named(["abs", subject])} ${decide(statement) ? `is ${power(below)}` : `lies between ${power(below)} and ${power(below + 1n)}`}`,
  ];
}

function oddness(subject: Term): [Statement, string] {
  return [["=", ["mod", subject, "2"], "1"], divisibility(subject, "2")[1]];
}

function oddPrime(subject: Term): [Statement, string] {
  const isOdd = oddness(subject);
  return decide(isOdd[0]) ? primality(subject, "=") : isOdd;
}

function primeFactor(subject: Term, other: Term): [Statement, string] {
  const isPrime = primality(subject, "=");
  return decide(isPrime[0]) ? divisibility(other, subject) : isPrime;
}

function powerOf(subject: Term, other: Term): [Statement, string] {
  const [value, base] = [integer(subject), integer(other)];
  if (base < 2n || value < 1n) giveUp();
  let exponent = 0n;
  for (let rest = value; rest >= base; rest /= base) exponent++;
  const statement: Statement = ["=", subject, ["^", other, String(exponent)]];
  const below = `${base}^${exponent}`;
  return [
    statement,
    `${named(subject)} ${decide(statement) ? `is ${below}` : `lies between ${below} and ${base}^${exponent + 1n}`}`,
  ];
}

function order(relation: "<" | ">"): Property["test"] {
  return (subject, other) => {
    const words = ["less than", "equal to", "greater than"][signOf(evaluate(difference(subject, other))) + 1];
    return [[relation, subject, other], `In fact ${named(subject)} is ${words} ${named(other)}`];
  };
}

export function coprimality(a: Term, b: Term): [Statement, string] {
  return [
    ["=", ["gcd", a, b], "1"],
    `The greatest common divisor of ${named(a)} and ${named(b)} is ${integer(["gcd", a, b])}`,
  ];
}

function lowestTerms(subject: Term): [Statement, string] {
  const [top, bottom] = operatorOf(subject) === "/" ? operandsOf(subject) : [];
  return top && bottom ? coprimality(top, bottom) : giveUp();
}

const DIGIT_COUNTS = ["(?:one|single|1)", "(?:two|2)", "(?:three|3)", "(?:four|4)", "(?:five|5)"].map(
  (count, below): Property => ({
    words: `an? ${count}-digit (?:number|integer)`,
    test(subject) {
      const digits = String(magnitude(integer(subject))).length;
      const leading: Term = ["floor", ["/", ["abs", subject], `1${"0".repeat(below)}`]];
      return [
        ["<=", ["abs", difference(["max", leading, below ? "0" : "1"], "5")], "4"],
        `${named(subject)} has ${digits} digit${digits > 1 ? "s" : ""}`,
      ];
    },
  }),
);

export const PROPERTIES: Property[] = [
  ...DIGIT_COUNTS,
  { words: "in (?:its )?(?:simplest form|lowest terms)", test: lowestTerms },
  { words: "(?:evenly |exactly )?divisible by #|(?:an? )?(?:integer )?multiples? of #", test: divisibility },
  { words: "(?:an? )?(?:factor|divisor)s? of #", test: (subject, other) => divisibility(other, subject) },
  { words: "(?:an? )?prime (?:factor|divisor)s? of #", test: primeFactor },
  { words: "(?:an? )?powers? of #", test: powerOf },
  { words: "(?:coprime|relatively prime) (?:to|with) #", test: coprimality },
  { words: "(?:an )?odd primes?(?: numbers?)?", test: oddPrime },
  { words: "(?:an? )?primes?(?: numbers?)?", test: (subject) => primality(subject, "=") },
  { words: "(?:an? )?composite(?: numbers?)?", test: (subject) => primality(subject, ">") },
  { words: "(?:an )?even(?: numbers?| integers?)?", test: (subject) => divisibility(subject, "2") },
  {
    words: "(?:an )?odd(?: numbers?| integers?)?",
    test: oddness,
  },
  {
    words: "(?:an? )?(?:perfect squares?|square numbers?)|(?:a|the) square(?: of an integer)?",
    test: (subject) => perfectPower(subject, "2"),
  },
  { words: "(?:an? )?perfect cubes?", test: (subject) => perfectPower(subject, "3") },
  {
    words: "an integer|integers|a whole number",
    test: (subject) => [["=", subject, ["floor", subject]], `Its value is ${named(subject)}`],
  },
  { words: "(?:an? \\w+ )?(?:much |strictly )?(?:greater|larger|bigger) than #", test: order(">") },
  { words: "(?:an? \\w+ )?(?:much |strictly )?(?:less|smaller) than #", test: order("<") },
];
