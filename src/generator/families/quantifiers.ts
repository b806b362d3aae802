/** Sets are masks over a universe of three elements; a relation is a mask over three rows of three. */
import type { Fact, Problem } from "../argument.js";
import type { Draft, Family, Variant } from "../draft.js";
import { type Move, playMoves, prove } from "../moves.js";
import { range } from "../numbers.js";
import { clause, type Statement, worded } from "../statement.js";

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
    const [from, to] = [members(subject, first), members(predicate, second)];
    return quantifier === "every" ? (from & to) === from : (from & to) !== 0;
  });
}

const denied = (statement: Statement): Statement => ({
  ...worded("it is false that %", statement),
  holds: (w) => !statement.holds(w),
});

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
  const second = draft.step({ from: [draft.given(denied(lies(dual(q), from, not(to))))], claim: lies(q, from, to) });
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
        const [c, contrapose] = [fresh(), draft.random.chance(1, 2)];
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

/** ∃y∀x gives ∀x∃y, and no other order of the two quantifiers does. */
function exchange(draft: Draft): Problem {
  const [subject, object, verb, negated, outcome] = draft.random.pick(SCENES);
  const [x, y] = draft.random.pick([
    ["x", "y"],
    ["s", "t"],
    ["z", "w"],
    ["u", "v"],
    ["p", "q"],
    ["m", "k"],
  ] as const);
  const three = range(0, 2);
  const related = (mask: number, row: number, column: number): boolean => (mask >> (3 * row + column)) % 2 === 1;
  const bind = (quantifier: Quantifier, name: string): string =>
    quantifier === "every" ? `for every ${name}` : `there is a ${name} such that`;
  /** Two quantifiers, `outer` and then its dual, the first of them over the subjects or over the objects. */
  const nested = (outer: Quantifier, subjectFirst: boolean, affirmed: boolean): Statement => {
    const [first = "", second = ""] = subjectFirst
      ? [`${subject} ${x}`, `${object} ${y}`]
      : [`${object} ${y}`, `${subject} ${x}`];
    const text = `${bind(outer, first)} ${bind(dual(outer), second)}${outer === "some" ? "," : ""} ${x} ${affirmed ? verb : negated} ${y}`;
    return clause(text, ["R"], (mask) =>
      three[outer]((i) =>
        three[dual(outer)]((j) => related(mask, subjectFirst ? i : j, subjectFirst ? j : i) === affirmed),
      ),
    );
  };
  const hinge = draft.hinge();
  const [outer, subjectFirst] = hinge.choose({
    sound: ["some", false],
    flawed: ["every", false],
    decoy: ["some", true],
  } as const);
  const premise = draft.step({
    from: [draft.given(denied(nested(dual(outer), subjectFirst, false)))],
    by: "moving the negation in $1 inwards",
    claim: nested(outer, subjectFirst, true),
  });
  const note = `Step 1 leaves it open that some ${subject} ${verb} no ${object} at all.`;
  const each = hinge.step(
    { from: [premise], by: "weakening $1", claim: nested("every", true, true) },
    { kind: "Does not follow", note, repair: { needs: nested("some", false, true) } },
  );
  const rule = clause(
    `for every ${subject} ${x}, if ${x} ${verb} some ${object}, then ${x} ${outcome}`,
    ["R", "S"],
    (mask, set) => three.every((i) => !three.some((j) => related(mask, i, j)) || related(set, 0, i)),
  );
  const goal = clause(`every ${subject} ${outcome}`, ["S"], (set) => set === UNIVERSE);
  draft.step({ from: [each, draft.given(rule)], claim: goal });
  const [subjects, objects] = [draft.random.int(3, 40), draft.random.int(3, 12)];
  return {
    setting: `There are ${subjects} ${subject}s and ${objects} ${object}s. Suppose that:`,
    question: `Show that ${goal.text}.`,
  };
}

export const quantifiers: Family = {
  chains: true,
  values: (letter) => range(0, letter === "R" ? 511 : UNIVERSE),
  write(draft) {
    const { random } = draft;
    if (draft.format === "short" && random.chance(1, 4)) return exchange(draft);
    const alphabet = random.pick(["ABCDEFGJKLMNPQSTUVWYZ", "JKLMNPQSTUVWYZABCDEFG", "STUVWYZABCDEFGJKLMNPQ"]);
    const fresh = (): Term => ({ letter: draft.letter(alphabet), inside: random.chance(1, 2) });
    const [quantifier, subject, predicate] = [random.pick<Quantifier>(["every", "some"]), fresh(), fresh()];
    const fact = draft.given(lies(quantifier, subject, predicate));
    return prove(draft, "subsets of a set X", playMoves(draft, { quantifier, subject, predicate, fact }, moves(fresh)));
  },
};
