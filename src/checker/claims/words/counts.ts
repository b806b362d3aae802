import { isClosed, isWhole, type Term } from "../../math/term.js";
import type { Reading } from "../../reading/item.js";
import { tupleIn } from "../../reading/lists.js";
import type { Claim, Refutation } from "../claim.js";
import { CLAUSE, END, type Found, membersOf, type Phrase, phrases, SET } from "./phrase.js";

const COUNT_WORDS = "two three four five six seven eight nine ten eleven twelve".split(" ");

function refuteSize(members: Term[] | undefined, stated: Term | undefined): Refutation | undefined {
  // A set counts a repeated member once, and a list may not.
  if (!members || new Set(members.map(String)).size < members.length) return undefined;
  if (!isWhole(stated) || Number(stated) === members.length) return undefined;
  return {
    proof: { claim: ["=", ["+", ...members.map(() => "1")], stated] },
    why: `The number of members listed is ${members.length}, not ${stated}.`,
  };
}

function refuteCount(found: Found): Refutation | undefined {
  const { value = "" } = found.parts;
  const [stated = String(COUNT_WORDS.indexOf(value.toLowerCase()) + 2)] = found.outline.numbers(value);
  return refuteSize(membersOf(found), stated);
}

const COUNT = `(?<value>#|${COUNT_WORDS.join("|")})`;
const THINGS =
  "(?:choices|options|values|numbers|integers|possibilities|primes|divisors|factors|multiples|elements|members|digits|solutions|terms|years)";
const HAS_LIST = /\d, ?-?\d+,? ?(?:and )?-?\d/;

function count(pattern: string): Phrase {
  return { hint: HAS_LIST, pattern, refute: refuteCount };
}

const inWords = phrases(
  count(
    String.raw`\b(?:there are|we have|gives us) (?:only |exactly )?${COUNT} (?:\w+ ){0,2}${THINGS}(?: (?:for|of|in|between|less than|below) (?:[\w ]|⟪\d+⟫|#){1,40}?)??(?:(?:: |, namely | \()(?<list>##)\)?|:? ${SET})(?=[.\n]|$)(?!\.\.)`,
  ),
  count(
    String.raw`(?:(?:\bset |${CLAUSE})${SET}|\b(?:list|sequence) (?<list>##)),? (?:which )?(?:has|contains) (?:exactly )?${COUNT} (?:elements|members|numbers|terms)${END}`,
  ),
  count(
    String.raw`\bthe (?:size|cardinality|number of (?:elements|members)) (?:of|in) (?:the set )?${SET} is ${COUNT}${END}`,
  ),
  count(
    String.raw`\b(?:are|:):? (?<list>##)(?:\. (?:so |thus |therefore )?,? ?|, (?:so |and )?| \()(?:there are|that is|that['’]s|a total of|for a total of|giving|which (?:is|gives|makes)|this gives(?: us)?) (?:a total of )?${COUNT} (?:such |of them|in all|in total|${THINGS}(?=[.)]| in (?:all|total)))`,
  ),
);

/** How many members a list or a set has: "there are 5 primes: 2, 3, 5, 7", `|{1, 2, 3}| = 4`. */
export function* counts(reading: Reading): Iterable<Claim> {
  yield* inWords(reading);
  if (!/\|\s*\\?\{/.test(reading.text)) return;
  for (const { step, formulas } of reading.passages.slice(1)) {
    for (const { sides, relations, start, end } of formulas) {
      const tokens = sides[0]?.tokens ?? [];
      if (relations[0] !== "=" || tokens[0]?.text !== "|" || tokens.at(-1)?.text !== "|") continue;
      const members = tupleIn(tokens.slice(1, -1));
      if (members?.every(isClosed) && tokens[1]?.text !== "(")
        yield { step, start, end, refutation: refuteSize(members, sides[1]?.term) };
    }
  }
}
