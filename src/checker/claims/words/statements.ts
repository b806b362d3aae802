import { decide } from "../../math/evaluate.js";
import type { Relation, Statement, Term } from "../../math/term.js";
import { NUMBER, NUMBERS } from "../../reading/outline.js";
import type { Refutation } from "../claim.js";
import { CLAUSE, END, type Found, outlined, type Phrase, phrases } from "./phrase.js";
import { coprimality, divisibility, PROPERTIES } from "./properties.js";

const OPPOSITE: Record<Relation, Relation> = { "=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">" };

export function refuteFact(
  [[relation, ...sides], fact]: [Statement, string],
  negated: boolean,
): Refutation | undefined {
  const claim: Statement = [negated ? OPPOSITE[relation] : relation, ...sides];
  return decide(claim) ? undefined : { proof: { claim }, why: `${fact}.` };
}

/** What "both" or "neither" points to: the pair last named in the step, or else the problem's only two numbers. */
function antecedent({ reading, passage, outline, before }: Found): Term[] {
  const pair = new RegExp(`(?<![⟩⟫],? )(${NUMBER} and ${NUMBER})[^⟨⟪]*$`).exec(before)?.[1];
  if (pair) return outline.numbers(pair);
  const problem = outlined(reading.passages[0] ?? passage);
  const lists = problem.text.match(new RegExp(NUMBERS, "g")) ?? [];
  const numbers = problem.numbers(problem.text);
  // Another list or an unknown in the steps so far could be what is meant.
  const rivals = reading.passages
    .slice(Math.max(1, passage.step - 3), passage.step)
    .map((earlier) => outlined(earlier).text);
  const own = String(numbers);
  const hasRival = [...rivals, before].some((text, at) => {
    const source =
      at < rivals.length ? outlined(reading.passages[passage.step - rivals.length + at] ?? passage) : outline;
    return (
      text.includes("⟪") ||
      (text.match(new RegExp(NUMBERS, "g")) ?? []).some((list) => String(source.numbers(list)) !== own)
    );
  });
  return lists.length === 1 && problem.numbers(lists[0]).length === 2 && numbers.length === 2 && !hasRival
    ? numbers
    : [];
}

const PRONOUN = "(?:both|neither|each(?= of the two| number))(?: of (?:them|the (?:two )?numbers)| numbers?| one)?";
const SUBJECT = String.raw`(?:${CLAUSE}(?:(?<quantifier>both|neither|none of|each of|all of) )?(?<subject>##|#)|${CLAUSE}(?<pronoun>${PRONOUN})|(?<![⟩⟫],? (?:and |or )?|\b(?:of|by|than|to|from|and|with|in|for) )(?<antecedent>#)(?:, which| \(which))`;
const VERB =
  "(?:is|are)(?: also| indeed| clearly| still| itself| both| all| already)?(?<negation> not|n['’]t| neither)?";
const PREDICATES = PROPERTIES.map(
  ({ words }, at) => `(?<p${at}>${words.replaceAll("#", "(?:both |either )?(?:##|#)")})`,
).join("|");

function subjectsOf(found: Found): Term[] {
  return found.parts.pronoun ? antecedent(found) : found.outline.numbers(found.parts.subject ?? found.parts.antecedent);
}

function isNegated({ parts }: Found): boolean {
  return /^n/i.test(parts.quantifier ?? parts.pronoun ?? "") !== (parts.negation !== undefined);
}

/** A denial of "both", or an assertion of "either", says too little about each number. */
function isDistributed({ parts }: Found, list: string | undefined, negated: boolean): boolean {
  if (
    / or /.test(parts.subject ?? "") ||
    (negated && /^(?:both|all)/i.test(parts.quantifier ?? "")) ||
    /both|all/.test(parts.negation ?? "")
  )
    return false;
  return !(negated ? / and |both/ : / or |either/).test(list ?? "");
}

const property: Phrase = {
  hint: /divisible|multiple|factor|divisor|prime|composite|\beven|\bodd|square|cube|an integer|whole number|-digit|simplest|lowest|(?:er|less) than/i,
  pattern: `${SUBJECT} ${VERB} (?:${PREDICATES})${END}`,
  refute(found) {
    const at = PROPERTIES.findIndex((_, nth) => found.parts[`p${nth}`] !== undefined);
    const [predicate, negated] = [found.parts[`p${at}`], isNegated(found)];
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
  pattern: String.raw`(?<!\b(?:of|by|than|to|from|with|in|for|mod|base) )(?<subject>#) \((?<negation>not )?(?!an? \w+-digit)(?:${PREDICATES})\)`,
};

const divides: Phrase = {
  hint: /divide/,
  pattern: `${SUBJECT} (?:(?<negation>(?:does|do)(?: not|n['’]t)) )?(?:also |evenly )?divides? (?:evenly )?(?:into )?(?<multiples>(?:both |either )?(?:##|#))(?: evenly| exactly)?${END}`,
  refute(found) {
    const [{ multiples }, negated] = [found.parts, isNegated(found)];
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

/** "91 is prime", "neither 96 nor 40 is divisible by 16", "7 does not divide 84". */
export const statements = phrases(property, aside, divides, coprime);
