import { divisors, primeFactors } from "../../math/integers.js";
import type { Refutation } from "../claim.js";
import { END, type Found, integer, type Phrase, phrases } from "./phrase.js";
import { divisibility } from "./properties.js";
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

const COUNT_WORDS = "two three four five six seven eight nine ten eleven twelve".split(" ");

function refuteCount(found: Found): Refutation | undefined {
  const { outline, parts } = found;
  const size = outline
    .formulas(parts.list)
    .flatMap(({ sides }) => sides[0]?.tokens.filter(({ kind }) => kind === "number") ?? []).length;
  const ones = ["+", ...Array<string>(size).fill("1")] as ["+", ...string[]];
  if (parts.value?.startsWith("⟨")) return refuteValue(found, ones, "The number of items listed");
  const stated = COUNT_WORDS.indexOf(parts.value?.toLowerCase() ?? "") + 2;
  return stated === size
    ? undefined
    : { proof: { claim: ["=", ones, String(stated)] }, why: `The number of items listed is ${size}, not ${stated}.` };
}

const COUNT = `(?<value>#|${COUNT_WORDS.join("|")})`;
const THINGS =
  "(?:choices|options|values|numbers|integers|possibilities|primes|divisors|factors|multiples|elements|digits|solutions|terms)";

/** Lists of divisors, and how many items a list has. */
export const lists = phrases(divisorList, {
  hint: /\d, ?\d+, ?\d|\d, ?\d+,? and/,
  pattern: String.raw`\b(?:there are|we have|gives us) (?:only |exactly )?${COUNT} (?:\w+ ){0,2}${THINGS}(?: for [\w ]{1,30}?(?: [⟨⟪]\d+[⟩⟫])?)?(?:: |, namely | \()(?<list>##)(?=[.)]|$)(?!\.\.)`,
  refute: refuteCount,
});
