/** Judges a step by searching for a world in which everything that it cites holds and its claim does not. */
import type { Step, Values } from "./argument.js";
import { type Statement, slotOf, type World } from "./statement.js";

/** `vacuous`: no world satisfies what the step cites, so the search shows nothing either way. */
export type Judgment = "sound" | "faulty" | "vacuous";

interface Level {
  slot: number;
  values: readonly number[];
  /** Set when the letter is computed from those before it. */
  computed?: (world: World) => number;
  /** The conditions whose last letter gets its value here. */
  checks: Statement[];
}

const ONCE = [0];

const world: World = Array.from({ length: 1024 }, () => Number.NaN);

/** Orders the letters so that a defined one is computed, as soon as its inputs are known, and not searched for. */
function planSearch(conditions: Statement[], valuesOf: (letter: string) => readonly number[]): Level[] {
  const open = new Set<string>();
  for (const { letters } of conditions) for (const letter of letters) open.add(letter);
  const needsOnly = ({ letters }: Statement, letter: string): boolean =>
    letters.includes(letter) && letters.every((other) => other === letter || !open.has(other));
  const isDefined = (letter: string): boolean => conditions.some(({ defines }) => defines?.letter === letter);
  const levels: Level[] = [];
  while (open.size > 0) {
    const ready = conditions.find(
      (each) => each.defines && open.has(each.defines.letter) && needsOnly(each, each.defines.letter),
    )?.defines;
    const letter = ready?.letter ?? [...open].find((each) => !isDefined(each)) ?? ([...open][0] as string);
    const [slot, checks] = [slotOf(letter), conditions.filter((each) => needsOnly(each, letter))];
    open.delete(letter);
    if (ready) {
      levels.push({ slot, values: ONCE, computed: ready.value, checks });
      continue;
    }
    // Conditions on this letter alone narrow its values once, and not again under every earlier letter.
    const own = checks.filter(({ letters }) => letters.length === 1);
    const values = valuesOf(letter).filter((value) => {
      world[slot] = value;
      return own.every(({ holds }) => holds(world));
    });
    levels.push({ slot, values, computed: undefined, checks: checks.filter(({ letters }) => letters.length > 1) });
  }
  return levels;
}

function search(levels: Level[], depth: number): boolean {
  const level = levels[depth];
  if (!level) return true;
  const { slot, values, computed, checks } = level;
  candidates: for (const value of values) {
    world[slot] = computed ? computed(world) : value;
    if (Number.isNaN(world[slot])) continue;
    for (const check of checks) if (!check.holds(world)) continue candidates;
    if (search(levels, depth + 1)) return true;
  }
  return false;
}

function satisfiable(conditions: Statement[], valuesOf: (letter: string) => readonly number[]): boolean {
  const closedOnesHold = conditions.every((each) => each.letters.length > 0 || each.holds(world));
  return closedOnesHold && search(planSearch(conditions, valuesOf), 0);
}

export function entails(premises: Statement[], claim: Statement, values: Values): Judgment {
  const numerals = [claim, ...premises].flatMap((statement) => statement.numerals);
  const known = new Map<string, readonly number[]>();
  const valuesOf = (letter: string): readonly number[] => {
    if (!known.has(letter)) known.set(letter, values(letter, numerals));
    return known.get(letter) as readonly number[];
  };
  const denial: Statement = { text: "", letters: claim.letters, numerals, holds: (w) => !claim.holds(w) };
  if (satisfiable([...premises, denial], valuesOf)) return "faulty";
  return satisfiable(premises, valuesOf) ? "sound" : "vacuous";
}

/** A step is judged on what it cites, so one that only carries an earlier error forward is sound. */
export function judge(step: Step, number: number, values: Values): Judgment {
  if (step.assumption) return "sound";
  if (step.from.some((fact) => fact.source === "step" && fact.number >= number)) return "faulty";
  return entails(
    step.from.map((fact) => fact.statement),
    step.claim,
    values,
  );
}
