/** Propositional logic. A letter is 0 or 1, and every step is checked against its whole truth table. */
import type { Fact } from "../argument.js";
import type { Draft, Family } from "../draft.js";
import { type Move, playMoves, prove } from "../moves.js";
import { listed } from "../prose.js";
import { clause, compound, type Statement } from "../statement.js";

/** A letter or its negation. */
interface Literal {
  is: Statement;
  isNot: Statement;
}

/** `known` has been shown to hold. */
interface State {
  known: Literal;
  fact: Fact;
}

const THEMES = [
  { things: "propositions", states: ["false", "true"] },
  { things: "switches, each either on or off", states: ["off", "on"] },
  { things: "doors, each either open or shut", states: ["shut", "open"] },
];

const not = ({ is, isNot }: Literal): Literal => ({ is: isNot, isNot: is });
const ifThen = (a: Literal, b: Literal): Statement =>
  compound(`if ${a.is.text}, then ${b.is.text}`, [a.is, b.is], (w) => !a.is.holds(w) || b.is.holds(w));
const either = (a: Literal, b: Literal): Statement =>
  compound(`${a.is.text} or ${b.is.text} (or both)`, [a.is, b.is], (w) => a.is.holds(w) || b.is.holds(w));
const onlyIf = (a: Literal, b: Literal): Statement => ({ ...ifThen(a, b), text: `${a.is.text} only if ${b.is.text}` });
const whenever = (a: Literal, b: Literal): Statement => ({
  ...ifThen(a, b),
  text: `${b.is.text} whenever ${a.is.text}`,
});
const notBoth = (a: Literal, b: Literal): Statement =>
  compound(
    `it is not the case both that ${a.is.text} and that ${b.is.text}`,
    [a.is, b.is],
    (w) => !(a.is.holds(w) && b.is.holds(w)),
  );

/** Gives "a implies b" as a hypothesis, in any form but the plain one. */
function disguised(draft: Draft, a: Literal, b: Literal): Fact {
  return draft.given(
    draft.random.pick([onlyIf(a, b), whenever(a, b), either(not(a), b), notBoth(a, not(b)), ifThen(not(b), not(a))]),
  );
}

function moves(fresh: (draft: Draft) => Literal): Move<State>[] {
  /** Derives a conditional that leads from `a` to `b`, or its converse, or one that starts from the wrong case. */
  const link = (draft: Draft, a: Literal, b: Literal, others: Fact[], by?: string): State => {
    const hinge = draft.hinge();
    const [from, to] = hinge.choose({ sound: [a, b], flawed: [b, a], decoy: [not(a), b] } as const);
    const [antecedent, consequent] = draft.random.chance(1, 2) ? [from, to] : [not(to), not(from)];
    const conditional = draft.step({
      from: [disguised(draft, antecedent, consequent)],
      claim: ifThen(antecedent, consequent),
    });
    const note = `Step ${conditional.number} still holds when ${a.is.text} and ${b.isNot.text}, and nothing cited rules that out.`;
    const step = { from: [...others, conditional], by, claim: b.is };
    return { known: b, fact: hinge.step(step, { kind: "Does not follow", note, repair: { needs: ifThen(a, b) } }) };
  };
  return [
    {
      steps: 1,
      play(draft, { known, fact }) {
        const b = fresh(draft);
        const from = [fact, disguised(draft, known, b)];
        const [concluded, next] = draft.slip(b, [not(b)], (literal) => ({ from, claim: literal.is }));
        return { known: concluded, fact: next };
      },
    },
    { steps: 2, play: (draft, { known, fact }) => link(draft, known, fresh(draft), [fact]) },
    {
      steps: 3,
      play(draft, { known, fact }) {
        const [b, c, d] = [fresh(draft), fresh(draft), fresh(draft)];
        const parts = [known.is, b.isNot, c.isNot];
        const exclusion = compound(
          `the statements ${listed(parts.map(({ text }) => `"${text}"`))} do not all hold`,
          parts,
          (w) => !parts.every((part) => part.holds(w)),
        );
        const cases = draft.step({ from: [fact, draft.given(exclusion)], claim: either(b, c) });
        return link(draft, b, d, [cases, draft.given(ifThen(c, d))], "taking the two cases of $1 in turn");
      },
    },
  ];
}

export const logic: Family = {
  chains: true,
  values: () => [0, 1],
  write(draft) {
    const { things, states } = draft.random.pick(THEMES);
    const alphabet = draft.random.pick(["PQRSUVWXYZABCDEGJKLMN", "ABCDEGJKLMNPQRSUVWXYZ", "JKLMNPQRSUVWXYZABCDEG"]);
    const fresh = (): Literal => {
      const letter = draft.letter(alphabet);
      const value = draft.random.int(0, 1);
      const has = (wanted: number): Statement =>
        clause(`${letter} is ${states[wanted]}`, [letter], (actual) => actual === wanted);
      return { is: has(value), isNot: has(1 - value) };
    };
    const known = fresh();
    return prove(draft, things, playMoves(draft, { known, fact: draft.given(known.is) }, moves(fresh)));
  },
};
