import { isClosed, loneNumeral, operatorOf, type Term } from "../../math/term.js";
import type { Refutation } from "../claim.js";
import { compare } from "../comparison.js";
import { haveSameVariables, refuteIdentity } from "../identity.js";
import { joinSides, type ReadSide } from "../link.js";
import { CLAUSE, type Found, type Phrase, phrases } from "./phrase.js";

/** Compares a term with the first side of the group `value`, as if `=` stood between them. */
function refuteResult({ reading, passage, outline, parts }: Found, term: Term): Refutation | undefined {
  const [[source], [formula]] = [outline.formulas(parts.operands), outline.formulas(parts.value)];
  const [left, right] = [source?.sides.at(-1), formula?.sides[0]] as [ReadSide, ReadSide];
  if (
    !formula ||
    right.term === undefined ||
    !isClosed(right.term) ||
    formula.relations.some((relation) => relation !== "=")
  )
    return undefined;
  const link = joinSides(reading, passage, formula, { ...left, term }, right, parts.roughly ? "≈" : "=");
  return compare(link, term, right.term, ["the result", "the number given"]);
}

const GIVES =
  ",? (?:which )?(?<verb>is equal to|is|equals|gives(?: us)?|yields|results in|we get|to get|makes|simplifies to|reduces to|evaluates to):? (?<roughly>about |approximately |roughly )?(?<value>#)";
/** Nothing after the result goes on with the sum, or makes it a part of something else. */
const DONE =
  "(?=$|[.;)\\n]|,(?! ?[⟨⟪]| with| and| rem)| (?!times|more|less|fewer|plus|minus|of|and|or|with|rem|to|mod|in|out|over|divided|multiplied|less|greater|[⟨⟪(]|th\\b|million|billion|thousand|hundred|percent)[a-z]+[.,;])";

function operation(hint: RegExp, words: string, term: (a: Term, b: Term) => Term): Phrase {
  return {
    hint,
    pattern: `(?<operands>${words})${GIVES}${DONE}`,
    refute(found) {
      if (found.outline.formulas(found.parts.operands).some(({ relations }) => relations.length)) return undefined;
      return refuteResult(found, term(...(found.outline.numbers(found.parts.operands) as [Term, Term])));
    },
  };
}

const rewritten: Phrase = {
  hint: /(?:simplif|expand|factor)\w* (?:to|as|into)|(?:Expand|Factor|Simplify)ing/,
  pattern: String.raw`(?:(?:${CLAUSE}|\b(?:expression|quadratic|polynomial) )(?<from>⟪\d+⟫) (?:simplifies to|expands to|factors (?:as|into)|can be (?:factored (?:as|into)|simplified to|expanded (?:as|to)))|\b(?:expanding|factoring|simplifying) (?<object>⟪\d+⟫),? (?:gives(?: us)?|we get|yields)):? (?<to>⟪\d+⟫)(?=$|[.;\n]|, [a-z])`,
  refute({ outline, parts }) {
    const [from, to] = outline
      .formulas(`${parts.from ?? parts.object}${parts.to}`)
      .map(({ sides, relations }) => (relations.length ? undefined : sides[0]?.term));
    if (from === undefined || to === undefined || typeof from === "string") return undefined;
    return haveSameVariables(from, to) ? refuteIdentity(from, to) : undefined;
  },
};

/** Arithmetic and algebra with words for their signs: "6 times 7 is 48", "half of 18 is 8", "x² - 1 factors as …". */
export const operations = phrases(
  operation(/ times|multipl/i, `${CLAUSE}# (?:times|multiplied by) #|\\bmultiplying # (?:by|and) #`, (a, b) => [
    "*",
    a,
    b,
  ]),
  operation(/divid/i, `${CLAUSE}# divided by #|\\bdividing # by #`, (a, b) => ["/", a, b]),
  operation(/plus|adding/i, `${CLAUSE}# plus #|\\badding # (?:and|to) #`, (a, b) => ["+", a, b]),
  operation(/minus/, `${CLAUSE}# minus #`, (a, b) => ["+", a, ["-", b]]),
  operation(/subtracting/i, "\\bsubtracting # from #", (a, b) => ["+", b, ["-", a]]),
  operation(/half of/i, `${CLAUSE}half of #`, (a) => ["/", a, "2"]),
  operation(/percent of/, `${CLAUSE}# percent of #`, (a, b) => ["*", ["percent", a], b]),
  operation(/twice/i, `${CLAUSE}twice #`, (a) => ["*", "2", a]),
  operation(/squared/, `${CLAUSE}# squared`, (a) => ["^", a, "2"]),
  operation(/cubed/, `${CLAUSE}# cubed`, (a) => ["^", a, "3"]),
  {
    hint: /\d[\s$)}\\]*,? (?:which )?(?:is|equals|gives|simplifies|evaluates)/,
    pattern: `(?<operands>${CLAUSE}#|(?<=\\b(?:is|be|are|get|have) )#(?=, which))${GIVES}${DONE}`,
    refute(found) {
      const [[formula], [term]] = [
        found.outline.formulas(found.parts.operands),
        found.outline.numbers(found.parts.operands),
      ];
      const isSum = term !== undefined && !loneNumeral(term) && formula?.relations.length === 0;
      // "2/5 is 12.8 hectares" speaks of a share.
      const isShare =
        operatorOf(term ?? "") === "/" && !found.parts.roughly && !/simplif|reduc/.test(found.parts.verb ?? "");
      return isSum && !isShare ? refuteResult(found, term) : undefined;
    },
  },
  rewritten,
);
