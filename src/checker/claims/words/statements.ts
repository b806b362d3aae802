import type { Term } from "../../math/term.js";
import { antecedent } from "./antecedent.js";
import { CLAUSE, END, type Found, type Phrase, phrases } from "./phrase.js";
import { congruence, coprimality, divisibility, PROPERTIES, refuteFact } from "./properties.js";

/** A number after one of these names a place, and is no subject. */
const LABEL = "step|equation|line|case|row|column|part|item|term|position|day";
const PRONOUN =
  "(?:both|neither|they|it|the number(?= is)|(?:the two|these)(?= numbers)|each(?= of the(?: two|m)| number| is))(?: of (?:them|the(?:se)? (?:two )?numbers)| numbers?| one)?";
const SUBJECT = String.raw`(?:${CLAUSE}(?:(?<quantifier>both(?: of)?|neither|none of|each of|all of) )?(?<subject>##|#)|${CLAUSE}(?<pronoun>${PRONOUN})|(?<![⟩⟫],? (?:and |or )?|\b(?:of|by|than|to|from|and|with|in|for|${LABEL}) )(?<antecedent>#)(?:, which| \(which))`;
const VERB =
  "(?:is|are)(?: also| indeed| clearly| still| itself| both| all| already)?(?<negation> not|n['’]t| neither)?";
const PREDICATES = PROPERTIES.map(
  ({ words }, at) => `(?<p${at}>${words.replaceAll("#", "(?:both |n?either )?(?:##|#)")})`,
).join("|");

function subjectsOf(found: Found): Term[] {
  return found.parts.pronoun
    ? antecedent(found, /^(?:it|the number)$/i.test(found.parts.pronoun) ? 1 : 2)
    : found.outline.numbers(found.parts.subject ?? found.parts.antecedent);
}

function isNegated({ parts }: Found, predicate = ""): boolean {
  const deniesIt = parts.negation !== undefined || predicate.includes("neither");
  return /^n/i.test(parts.quantifier ?? parts.pronoun ?? "") !== deniesIt;
}

/** A denial of "both", or an assertion of "either", says too little about each number. */
function isDistributed({ parts }: Found, list: string | undefined, negated: boolean): boolean {
  if (
    / or /.test(parts.subject ?? "") ||
    (negated && /^(?:both|all)/i.test(parts.quantifier ?? "")) ||
    /both|all/.test(parts.negation ?? "")
  )
    return false;
  return !(negated ? / and |both/ : / or |\beither/).test(list ?? "");
}

const property: Phrase = {
  hint: /divisible|multiple|factor|divisor|prime|composite|\beven|\bodd|square|cube|power|an integer|whole number|-digit|simplest|lowest|(?:er|less) than/i,
  pattern: `${SUBJECT} ${VERB} (?:${PREDICATES})${END}`,
  refute(found) {
    const at = PROPERTIES.findIndex((_, nth) => found.parts[`p${nth}`] !== undefined);
    const [predicate, negated] = [found.parts[`p${at}`], isNegated(found, found.parts[`p${at}`])];
    const others = found.outline.numbers(predicate);
    if (!isDistributed(found, predicate, negated)) return undefined;
    return subjectsOf(found)
      .flatMap((subject) => (others.length ? others : ["1"]).map((other) => PROPERTIES[at]?.test(subject, other)))
      .map((fact) => fact && refuteFact(fact, negated))
      .find(Boolean);
  },
};

/** "91 (not prime)", as in a list of trials. */
const aside: Phrase = {
  ...property,
  pattern: String.raw`(?<!\b(?:of|by|than|to|from|with|in|for|mod|base|${LABEL}) )(?<subject>#) \((?<negation>not )?(?!an? \w+-digit)(?:${PREDICATES})\)`,
};

const divides: Phrase = {
  hint: /divide|go(?:es)? (?:evenly )?into/,
  pattern: `${SUBJECT} (?:(?<negation>(?:does|do)(?: not|n['’]t)) )?(?:also |evenly )?(?:divides?|go(?:es)?(?= evenly| into # evenly)) (?:evenly )?(?:into )?(?<multiples>(?:both |n?either )?(?:##|#))(?: evenly| exactly)?${END}`,
  refute(found) {
    const [{ multiples }, negated] = [found.parts, isNegated(found, found.parts.multiples)];
    if (!isDistributed(found, multiples, negated)) return undefined;
    return subjectsOf(found)
      .flatMap((divisor) =>
        found.outline.numbers(multiples).map((multiple) => refuteFact(divisibility(multiple, divisor), negated)),
      )
      .find(Boolean);
  },
};

const coprime: Phrase = {
  hint: /coprime|relatively prime|common (?:factor|divisor)/,
  pattern: `${CLAUSE}(?<subject># and #) (?:are(?<negation> not)? (?:coprime|relatively prime)|(?:(?:have|share) no|(?:do not|don.t) (?:have|share) any)(?: other)? common (?:factor|divisor)s?(?: (?:other than|except|besides) (?<exception>#))?)${END}`,
  refute({ outline, parts }) {
    const [a, b] = outline.numbers(parts.subject) as [Term, Term];
    const exception = outline.numbers(parts.exception)[0] ?? "1";
    return exception === "1" ? refuteFact(coprimality(a, b), parts.negation !== undefined) : undefined;
  },
};

const congruent: Phrase = {
  hint: /congruent/,
  pattern: String.raw`${CLAUSE}(?<subject>#) is(?<negation> not)? congruent to (?<rest># modulo #|⟪\d+⟫)${END}`,
  refute({ outline, parts }) {
    const [[subject], [formula]] = [outline.numbers(parts.subject), outline.formulas(parts.rest)];
    const [residue, modulus] = [formula?.sides[0]?.term, formula?.modulus?.term ?? outline.numbers(parts.rest)[1]];
    if (!subject || !residue || !modulus || formula?.relations.length) return undefined;
    return refuteFact(congruence(subject, residue, modulus), parts.negation !== undefined);
  },
};

/** "91 is prime", "neither 96 nor 40 is divisible by 16", "7 does not divide 84". */
export const statements = phrases(property, aside, divides, coprime, congruent);
