import type { Fact, Problem } from "../argument.js";
import { type Draft, type Family, type Hinge, variants } from "../draft.js";
import { formula } from "../formula.js";
import { type Move, numberLetters, playMoves, prove, separatingBounds } from "../moves.js";
import { bracketed, near, range, realValues } from "../numbers.js";
import { compound, type Statement, worded } from "../statement.js";
import { tidy } from "../tidy.js";

/** `x` is known to equal `v`. */
interface State {
  x: string;
  v: number;
  fact: Fact;
}

/** Bounds `y` on the side of `kept`, which may or may not rule out `dropped`. */
function bound(draft: Draft, hinge: Hinge, { x, v, fact }: State, y: string, kept: number, dropped: number): Fact {
  const limit = hinge.choose(separatingBounds(draft.random, kept, dropped));
  const relation = kept > dropped ? ">" : "<";
  const hypothesis = draft.given(formula(`${y} ${relation} ${x} + ${limit - v}`));
  return draft.step({ from: [fact, hypothesis], claim: formula(`${y} ${relation} ${limit}`) });
}

function moves(alphabet: string): Move<State>[] {
  const substitute: Move<State> = {
    steps: 1,
    play(draft, { x, v, fact }) {
      const y = draft.letter(alphabet);
      const a = draft.random.int(2, 6);
      const target = draft.random.signed(1, draft.size);
      const from = [fact, draft.given(formula(`${y} = ${a}${x} + ${target - a * v}`))];
      const [value, next] = draft.slip(target, near(target), (each) => ({
        from,
        claim: formula(`${y} = ${a}·${bracketed(v)} + ${target - a * v} = ${each}`),
      }));
      return { x: y, v: value, fact: next };
    },
  };
  const solve: Move<State> = {
    steps: 3,
    when: ({ v }) => v !== 0,
    play(draft, { x, v, fact }) {
      const { random } = draft;
      const y = draft.letter(alphabet);
      const a = random.int(2, draft.size);
      const c = random.int(2, 6);
      const b = c * v - a * random.pick(range(-9, 9).filter((root) => root !== 0 && a * root !== c * v));
      const from = [fact, draft.given(formula(`${a}${y} + ${b} = ${c}${x}`))];
      const [side, first] = draft.slip(c * v, near(c * v, a), (each) => ({
        from,
        by: "substituting $1 into $2",
        claim: formula(`${a}${y} + ${b} = ${each}`),
      }));
      const by = random.pick([
        undefined,
        b > 0 ? `subtracting ${b} from both sides of $1` : `adding ${-b} to both sides of $1`,
      ]);
      const [rest, second] = draft.slip(side - b, near(side - b, a), (each) => ({
        from: [first],
        by,
        claim: formula(`${a}${y} = ${each}`),
      }));
      const last = { from: [second], by: random.pick([undefined, `dividing both sides of $1 by ${a}`]) };
      const [root, third] = draft.slip(rest / a, near(rest / a), (each) => ({
        ...last,
        claim: formula(`${y} = ${each}`),
      }));
      return { x: y, v: root, fact: third };
    },
  };
  const divide: Move<State> = {
    steps: 3,
    play(draft, state) {
      const y = draft.letter(alphabet);
      const hinge = draft.hinge();
      const [s, p] = draft.random.pickTwo(range(-9, 9).filter((each) => Math.abs(each) > 1));
      const equation = draft.given(formula(`${y}² − ${p}${y} = (${state.x} + ${s - state.v})(${y} − ${p})`));
      const by = "substituting $1 into $2 and factorising the left side";
      const factored = draft.step({
        from: [state.fact, equation],
        by,
        claim: formula(`${y}(${y} − ${p}) = ${s}(${y} − ${p})`),
      });
      const from = [factored, bound(draft, hinge, state, y, s, p)];
      const fact = hinge.step(
        {
          from,
          by: tidy(`dividing both sides of $1 by ${y} − ${p}, which is nonzero by $2`),
          claim: formula(`${y} = ${s}`),
        },
        {
          kind: "Missing condition",
          note: tidy(`The bound on ${y} allows ${y} = ${p}, so the step may divide by zero and lose that solution.`),
          repair: { claim: formula(`${y} = ${s} or ${y} = ${p}`) },
        },
      );
      return { x: y, v: s, fact };
    },
  };
  const takeRoots: Move<State> = {
    steps: 3,
    play(draft, state) {
      const y = draft.letter(alphabet);
      const hinge = draft.hinge();
      const p = draft.random.signed(1, 6);
      const k = draft.random.signed(2, 7);
      const equation = draft.given(formula(`(${y} − ${p})² = ${state.x} + ${k * k - state.v}`));
      const square = draft.step({ from: [state.fact, equation], claim: formula(`(${y} − ${p})² = ${k * k}`) });
      const from = [square, bound(draft, hinge, state, y, p + k, p - k)];
      const fact = hinge.step(
        {
          from,
          by: "taking square roots in $1, where $2 leaves only one choice of sign",
          claim: formula(`${y} = ${p} + ${k} = ${p + k}`),
        },
        {
          kind: "Does not follow",
          note: tidy(`The other root, ${y} = ${p - k}, satisfies the bound too.`),
          repair: { claim: formula(`${y} = ${p + k} or ${y} = ${p - k}`) },
        },
      );
      return { x: y, v: p + k, fact };
    },
  };
  return [substitute, solve, divide, takeRoots];
}

/** Squaring gives two candidates, of which none, one or both are solutions. */
function radical(draft: Draft): Problem {
  const { random } = draft;
  const x = random.pick([..."xtuyz"]);
  const hinge = draft.hinge();
  const low = random.signed(1, draft.size);
  const high = random.pick(range(low + 4, low + 9).filter((each) => each !== 0));
  const keepsBoth = random.chance(1, 2);
  const shifts = range(1 - high, 4 - low).filter((each) => each + low !== 0 && 2 * each + low + high !== 0);
  const c = hinge.choose(variants(random, shifts, (each) => each + low > 0 === keepsBoth));
  const radicand = `${2 * c + low + high}${x} + ${c * c - low * high}`;
  const equation = formula(`√(${radicand}) = ${x} + ${c}`);
  const squared = draft.step({
    from: [draft.setting(equation)],
    by: "squaring both sides",
    claim: worded("any solution satisfies %", formula(`${radicand} = (${x} + ${c})²`)),
  });
  const factored = draft.step({
    from: [squared],
    by: "moving everything in $1 to one side and factorising",
    claim: formula(`(${x} − ${low})(${x} − ${high}) = 0`),
  });
  const candidates = draft.step({ from: [factored], claim: formula(`${x} = ${low} or ${x} = ${high}`) });
  const sides = formula(`${low} + ${c} = ${low + c} and ${high} + ${c} = ${high + c}`);
  const signs = draft.step({
    from: [],
    claim: worded(
      tidy(
        `at these two values the right side of the original equation equals ${low + c} and ${high + c} respectively`,
      ),
      sides,
    ),
  });
  const solutions = (both: boolean): Statement => {
    const text = both ? `the solution set is {${low}, ${high}}` : `the solution set is {${high}}`;
    const claimed = formula(`${x} = ${high} or ${x} = ${both ? low : high}`);
    return compound(tidy(text), [equation], (world) => equation.holds(world) === claimed.holds(world));
  };
  const note = keepsBoth
    ? `At ${x} = ${low} the right side is negative, so that root is extraneous.`
    : `At ${x} = ${low} the right side is positive, so that root solves the equation too.`;
  hinge.step(
    {
      from: [candidates, signs],
      by: "keeping just those values from $1 for which $2 gives a nonnegative right side",
      claim: solutions(keepsBoth),
    },
    { kind: "False statement", note: tidy(note), repair: { claim: solutions(!keepsBoth) } },
  );
  return { setting: `Let ${x} be a real number.`, question: `Solve ${equation.text}.` };
}

export const equations: Family = {
  chains: true,
  values: (_letter, numerals) => realValues(numerals, 0.5),
  write(draft) {
    if (draft.format === "short" && draft.random.chance(1, 4)) return radical(draft);
    const alphabet = numberLetters(draft.random);
    const x = draft.letter(alphabet);
    const v = draft.random.signed(2, draft.size);
    return prove(
      draft,
      "real numbers",
      playMoves(draft, { x, v, fact: draft.given(formula(`${x} = ${v}`)) }, moves(alphabet)),
    );
  },
};
