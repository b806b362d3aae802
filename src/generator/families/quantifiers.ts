/** Sets are masks over a universe of three elements. */
import type { Fact, Problem } from "../argument.js";
import type { Draft, Family, Variant } from "../draft.js";
import { type Move, playMoves, prove } from "../moves.js";
import { range } from "../numbers.js";
import { clause, negation, type Statement } from "../statement.js";

type Quantifier = "every" | "some";
const UNIVERSE = 0b111;
const dual = (quantifier: Quantifier): Quantifier => (quantifier === "every" ? "some" : "every");

/** A set or its complement. */
interface Term {
  letter: string;
  inside: boolean;
}

/** Every, or some, element of `subject` is known to lie in `predicate`. */
interface State {
  quantifier: Quantifier;
  subject: Term;
  predicate: Term;
  fact: Fact;
}

const not = (term: Term): Term => ({ ...term, inside: !term.inside });

function lies(quantifier: Quantifier, subject: Term, predicate: Term): Statement {
  const text = `${quantifier} element ${subject.inside ? "of" : "outside"} ${subject.letter} lies ${predicate.inside ? "in" : "outside"} ${predicate.letter}`;
  const members = (term: Term, mask: number): number => (term.inside ? mask : UNIVERSE - mask);
  return clause(text, [subject.letter, predicate.letter], (first, second) => {
    const from = members(subject, first);
    const to = members(predicate, second);
    return quantifier === "every" ? (from & to) === from : (from & to) !== 0;
  });
}

type Form = readonly [Quantifier, Term, Term];

/** Draws a conclusion from the known fact and a second premise, which comes from pushing a negation inwards. */
function syllogism(
  draft: Draft,
  fact: Fact,
  premises: Record<Variant, Form>,
  [quantifier, subject, predicate]: Form,
): State {
  const hinge = draft.hinge();
  const [q, from, to] = hinge.choose(premises);
  const second = draft.step({ from: [draft.given(negation(lies(dual(q), from, not(to))))], claim: lies(q, from, to) });
  const needs = lies(...premises.sound);
  const note = `The conclusion needs a premise such as "${needs.text}", and step ${second.number} says something else.`;
  const next = hinge.step(
    { from: [fact, second], claim: lies(quantifier, subject, predicate) },
    { kind: "Does not follow", note, repair: { needs } },
  );
  return { quantifier, subject, predicate, fact: next };
}

function moves(fresh: () => Term): Move<State>[] {
  return [
    {
      steps: 1,
      play(draft, { quantifier, subject, predicate, fact }) {
        const c = fresh();
        const from = [
          fact,
          draft.given(draft.random.pick([lies("every", predicate, c), lies("every", not(c), not(predicate))])),
        ];
        const [term, next] = draft.slip(c, [not(c)], (each) => ({ from, claim: lies(quantifier, subject, each) }));
        return { quantifier, subject, predicate: term, fact: next };
      },
    },
    {
      steps: 2,
      play(draft, { quantifier, subject, predicate: b, fact }) {
        const c = fresh();
        const contrapose = draft.random.chance(1, 2);
        const every = (from: Term, to: Term): Form =>
          contrapose ? ["every", not(to), not(from)] : ["every", from, to];
        return syllogism(draft, fact, { sound: every(b, c), flawed: every(c, b), decoy: every(not(b), c) }, [
          quantifier,
          subject,
          c,
        ]);
      },
    },
    {
      steps: 2,
      play(draft, { quantifier, subject: a, predicate, fact }) {
        const c = fresh();
        const premises: Record<Variant, Form> =
          quantifier === "every"
            ? { sound: ["some", c, a], flawed: ["some", c, not(a)], decoy: ["some", not(c), a] }
            : { sound: ["every", a, c], flawed: ["some", a, c], decoy: ["every", c, a] };
        return syllogism(draft, fact, premises, ["some", c, predicate]);
      },
    },
  ];
}

const SCENES = [
  ["student", "problem", "solved", "did not solve", "passes"],
  ["lock", "key", "is opened by", "is not opened by", "can be used"],
  ["town", "depot", "is linked to", "is not linked to", "gets deliveries"],
  ["guest", "dessert", "likes", "does not like", "stays for dinner"],
  ["client", "server", "can reach", "cannot reach", "is online"],
  ["reader", "book", "has borrowed", "has not borrowed", "holds a card"],
] as const;

const LETTER_PAIRS = ["xy", "st", "zw", "uv", "pq", "mk"];

/** A relation is three masks over the objects, one for each subject. */
const RELATIONS = range(0, 511).map((code) => [code & UNIVERSE, (code >> 3) & UNIVERSE, code >> 6]);
const rowsOf = (relation: number): number[] => RELATIONS[relation] as number[];

/** Two quantifiers, `outer` and then its dual, the first of them over the subjects or over the objects. */
interface Prefix {
  outer: Quantifier;
  subjectFirst: boolean;
}

function satisfies(rows: number[], { outer, subjectFirst }: Prefix): boolean {
  if (subjectFirst) return outer === "every" ? !rows.includes(0) : rows.includes(UNIVERSE);
  if (outer === "every") return rows.reduce((union, row) => union | row) === UNIVERSE;
  return rows.reduce((common, row) => common & row) !== 0;
}

/** ∃y∀x gives ∀x∃y, and no other order of the two quantifiers does. */
function exchange(draft: Draft): Problem {
  const [subject, object, verb, negated, outcome] = draft.random.pick(SCENES);
  const [x, y] = draft.random.pick(LETTER_PAIRS);
  const bind = (quantifier: Quantifier, isSubject: boolean): string => {
    const name = isSubject ? `${subject} ${x}` : `${object} ${y}`;
    return quantifier === "every" ? `for every ${name}` : `there is a ${name} such that`;
  };
  const nested = (prefix: Prefix, affirmed = true): Statement => {
    const { outer, subjectFirst } = prefix;
    const binders = `${bind(outer, subjectFirst)} ${bind(dual(outer), !subjectFirst)}${outer === "some" ? "," : ""}`;
    return clause(`${binders} ${x} ${affirmed ? verb : negated} ${y}`, ["R"], (relation) =>
      satisfies(rowsOf(affirmed ? relation : RELATIONS.length - 1 - relation), prefix),
    );
  };
  const hinge = draft.hinge();
  const strongest: Prefix = { outer: "some", subjectFirst: false };
  const prefix = hinge.choose<Prefix>({
    sound: strongest,
    flawed: { outer: "every", subjectFirst: false },
    decoy: { outer: "some", subjectFirst: true },
  });
  const premise = draft.step({
    from: [draft.given(negation(nested({ ...prefix, outer: dual(prefix.outer) }, false)))],
    by: "moving the negation in $1 inwards",
    claim: nested(prefix),
  });
  const note = `Step 1 leaves it open that some ${subject} ${verb} no ${object} at all.`;
  const weakened = hinge.step(
    { from: [premise], by: "weakening $1", claim: nested({ outer: "every", subjectFirst: true }) },
    { kind: "Does not follow", note, repair: { needs: nested(strongest) } },
  );
  const rule = clause(
    `for every ${subject} ${x}, if ${x} ${verb} some ${object}, then ${x} ${outcome}`,
    ["R", "S"],
    (relation, set) => rowsOf(relation).every((row, member) => row === 0 || (set >> member) % 2 === 1),
  );
  const goal = clause(`every ${subject} ${outcome}`, ["S"], (set) => set === UNIVERSE);
  draft.step({ from: [weakened, draft.given(rule)], claim: goal });
  return {
    setting: `There are ${draft.random.int(3, 40)} ${subject}s and ${draft.random.int(3, 12)} ${object}s. Suppose that:`,
    question: `Show that ${goal.text}.`,
  };
}

const EVERY_SET = range(0, UNIVERSE);
const EVERY_RELATION = range(0, RELATIONS.length - 1);

export const quantifiers: Family = {
  chains: true,
  isLiteral: true,
  values: (letter) => (letter === "R" ? EVERY_RELATION : EVERY_SET),
  write(draft) {
    const { random } = draft;
    if (draft.format === "short" && random.chance(1, 4)) return exchange(draft);
    const alphabet = random.pick(["ABCDEFGJKLMNPQSTUVWYZ", "JKLMNPQSTUVWYZABCDEFG", "STUVWYZABCDEFGJKLMNPQ"]);
    const fresh = (): Term => ({ letter: draft.letter(alphabet), inside: random.chance(1, 2) });
    const quantifier = random.pick<Quantifier>(["every", "some"]);
    const subject = fresh();
    const predicate = fresh();
    const fact = draft.given(lies(quantifier, subject, predicate));
    const last = playMoves(draft, { quantifier, subject, predicate, fact }, moves(fresh));
    return prove(draft, "subsets of a set X", last, '"Element" always means an element of X.');
  },
};
