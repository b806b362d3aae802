import { divisors, primeFactors } from "../../math/integers.js";
import type { Refutation } from "../claim.js";
import { CLAUSE, END, type Found, integer, membersOf, type Phrase, phrases, SET } from "./phrase.js";
import { divisibility, PROPERTIES, refuteFact } from "./properties.js";

const LONGEST_RANGE = 300n;

function refuteDivisors(found: Found): Refutation | undefined {
  const { reading, outline, parts, before, after } = found;
  const numbers = outline.numbers(parts.numbers).map(integer);
  const listed = membersOf(found)?.map(integer) ?? [];
  if (listed.length === 0 || numbers.length > 1 !== (parts.kind?.toLowerCase() === "common")) return undefined;
  const [first] = numbers as [bigint];
  for (const divisor of listed) {
    const stray = numbers
      .map((number) => refuteFact(divisibility(String(number), String(divisor).replace("-", "")), false))
      .find(Boolean);
    if (stray) return stray;
  }
  // "The factors of 12 are 3 and 4" names one factoring, and "…" leaves some out.
  const isPrime = parts.kind?.toLowerCase() === "prime";
  if (
    (!isPrime && (!listed.includes(1n) || listed.length < 3)) ||
    /^,? ?(?:etc|and so|\.\.|⟪)/.test(after) ||
    /(?:some|few) of $/i.test(before)
  )
    return undefined;
  const all = isPrime ? primeFactors(first).map(BigInt) : divisors(first);
  const missing = all.find(
    (divisor) =>
      !listed.includes(divisor) &&
      (divisor !== first || !/proper|itself|exclud|except|other than|perfect number/i.test(reading.text)) &&
      numbers.every((number) => number % divisor === 0n),
  );
  if (missing === undefined) return undefined;
  return {
    proof: { claim: ["!=", ["mod", ["gcd", ...numbers.map(String)], String(missing)], "0"] },
    why: `The list leaves out ${missing}, which divides ${numbers.join(" and ")}.`,
  };
}

const divisorList: Phrase = {
  hint: /divisors of|factors of/i,
  pattern: String.raw`(?:\b(?:the (?:(?:complete|full) list of )?|(?<!not )all )|(?<=^|[.\n] ?|- ))(?:positive )?(?:integer )?(?:(?<kind>prime|common|proper) )?(?:divisors|factors) of (?<numbers>##|#)(?: (?:are|is):?|:) (?:(?<list>##)|${SET})${END}`,
  refute: refuteDivisors,
};

const hasDivisors: Phrase = {
  hint: /has (?:the )?(?:\w+ )?(?:divisors|factors)/,
  pattern: `${CLAUSE}(?<numbers>#) has (?:the )?(?:positive )?(?:(?<kind>proper) )?(?:divisors|factors):? (?<list>##)${END}`,
  refute: refuteDivisors,
};

function refuteMembers({ outline, parts }: Found): Refutation | undefined {
  const words = `${parts.kind}${parts.factor ? " of #" : ""}`;
  const property = PROPERTIES.find((candidate) => new RegExp(`^(?:${candidate.words})$`, "i").test(words));
  const [[factor = "1"], listed] = [outline.numbers(parts.factor), outline.numbers(parts.list)];
  if (!property) return undefined;
  const stray = listed.map((member) => refuteFact(property.test(member, factor), false)).find(Boolean);
  const [from, to] = [integer(listed[0]), integer(listed.at(-1))];
  if (stray || !parts.range || parts.qualifier || to - from > LONGEST_RANGE) return stray;
  // Only a gap inside the list is sure: whether its bounds count is often in doubt.
  const values = listed.map(integer);
  for (let candidate = from + 1n; candidate < to; candidate++) {
    const refutation = values.includes(candidate)
      ? undefined
      : refuteFact(property.test(String(candidate), factor), true);
    if (refutation) return { ...refutation, why: `The list leaves out ${candidate}: ${refutation.why}` };
  }
  return undefined;
}

const memberList: Phrase = {
  hint: /primes|prime numbers|squares|cubes|multiples|composite/i,
  pattern: String.raw`\bthe (?:first \S+ |positive |\w+-digit )?(?<kind>primes|prime numbers|composite numbers|perfect squares|perfect cubes|multiples(?= of))(?: of (?<factor>#))?(?<range> (?:between|from|less than|up to|below|under)(?: or equal to)? #(?: (?:and|to|through) #)?)?(?<qualifier> (?:in|within) (?:this|the|that) range)? are:? (?<list>##)${END}`,
  refute: refuteMembers,
};

/** Lists of divisors, primes, squares and multiples. */
export const lists = phrases(divisorList, hasDivisors, memberList);
