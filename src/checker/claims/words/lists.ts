import { divisors, primeFactors } from "../../math/integers.js";
import { isClosed, type Term } from "../../math/term.js";
import { PLAIN_NOTATION } from "../../reading/cursor.js";
import { tupleIn } from "../../reading/lists.js";
import type { Refutation } from "../claim.js";
import { CLAUSE, END, type Found, integer, type Phrase, phrases } from "./phrase.js";
import { divisibility, PROPERTIES } from "./properties.js";
import { refuteValue } from "./quantities.js";
import { refuteFact } from "./statements.js";

function refuteDivisors({ outline, parts, before, after }: Found): Refutation | undefined {
  const numbers = outline.numbers(parts.numbers).map(integer);
  const listed = outline.numbers(parts.list).map(integer);
  if (numbers.length > 1 !== (parts.kind?.toLowerCase() === "common")) return undefined;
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
    (divisor) => !listed.includes(divisor) && divisor !== first && numbers.every((number) => number % divisor === 0n),
  );
  if (missing === undefined) return undefined;
  return {
    proof: { claim: ["!=", ["mod", ["gcd", ...numbers.map(String)], String(missing)], "0"] },
    why: `The list leaves out ${missing}, which divides ${numbers.join(" and ")}.`,
  };
}

const divisorList: Phrase = {
  hint: /divisors of|factors of/i,
  pattern: String.raw`(?:\bthe |(?<=^|[.\n] ?|- ))(?:positive )?(?:integer )?(?:(?<kind>prime|common|proper) )?(?:divisors|factors) of (?<numbers>##|#)(?: are:?|:) \\?(?<list>##)\\?${END}`,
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

const LONGEST_RANGE = 300n;
const COUNT_WORDS = "two three four five six seven eight nine ten eleven twelve".split(" ");

/** The members of `1, 2 and 3`, or of the bracket that ends a formula. */
function membersOf({ outline, parts }: Found): Term[] | undefined {
  if (parts.list) return outline.numbers(parts.list);
  const tokens = outline.formulas(parts.set)[0]?.sides.at(-1)?.tokens ?? [];
  const members = tupleIn(
    tokens.slice(
      Math.max(
        0,
        tokens.findIndex(({ kind }) => kind === "open"),
      ),
    ),
    PLAIN_NOTATION,
  );
  return members?.every(isClosed) ? members : undefined;
}

function refuteCount(found: Found): Refutation | undefined {
  const members = membersOf(found);
  // A set counts a repeated member once, and a list may not.
  if (!members || new Set(members.map(String)).size < members.length) return undefined;
  const [ones, { value = "" }] = [["+", ...members.map(() => "1")] as Term, found.parts];
  if (value.startsWith("⟨")) return refuteValue(found, ones, "The number of members listed");
  const stated = COUNT_WORDS.indexOf(value.toLowerCase()) + 2;
  if (stated === members.length) return undefined;
  return {
    proof: { claim: ["=", ones, String(stated)] },
    why: `The number of members listed is ${members.length}, not ${stated}.`,
  };
}

const COUNT = `(?<value>#|${COUNT_WORDS.join("|")})`;
const SET = String.raw`(?<set>⟪\d+⟫)`;
const THINGS =
  "(?:choices|options|values|numbers|integers|possibilities|primes|divisors|factors|multiples|elements|members|digits|solutions|terms|years)";
const HAS_LIST = /\d, ?-?\d+,? ?(?:and )?-?\d/;

function count(pattern: string): Phrase {
  return { hint: HAS_LIST, pattern, refute: refuteCount };
}

/** Lists of divisors, and how many members a list or a set has. */
export const lists = phrases(
  divisorList,
  memberList,
  count(
    String.raw`\b(?:there are|we have|gives us) (?:only |exactly )?${COUNT} (?:\w+ ){0,2}${THINGS}(?: (?:for|of|in|between|less than|below) (?:[\w ]|⟪\d+⟫|#){1,40}?)??(?:(?:: |, namely | \()(?<list>##)\)?|:? ${SET})(?=[.\n]|$)(?!\.\.)`,
  ),
  count(
    String.raw`(?:\bset |${CLAUSE})${SET},? (?:which )?(?:has|contains) (?:exactly )?${COUNT} (?:elements|members|numbers)${END}`,
  ),
  count(
    String.raw`\bthe (?:size|cardinality|number of (?:elements|members)) (?:of|in) (?:the set )?${SET} is ${COUNT}${END}`,
  ),
  count(
    String.raw`\b(?:are|:):? (?<list>##)(?:\. (?:so |thus |therefore )?,? ?|, (?:so |and )?| \()(?:there are|that is|that['’]s|a total of|for a total of|giving|which (?:is|gives|makes)|this gives(?: us)?) (?:a total of )?${COUNT} (?:such |of them|in all|in total|${THINGS}(?=[.)]| in (?:all|total)))`,
  ),
);
