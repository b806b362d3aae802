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

/** Orders the letters so that a defined one is computed, as soon as its inputs are known, and not searched for. */
function planSearch(conditions: Statement[], valuesOf: (letter: string) => readonly number[]): Level[] {
  const open = new Set(conditions.flatMap((condition) => condition.letters));
  const levels: Level[] = [];
  const needsOnly = (condition: Statement, letter: string): boolean =>
    condition.letters.includes(letter) && condition.letters.every((other) => other === letter || !open.has(other));
  const isDefined = (letter: string): boolean => conditions.some(({ defines }) => defines?.letter === letter);
  while (open.size > 0) {
    const ready = conditions.find(
      (each) => each.defines && open.has(each.defines.letter) && needsOnly(each, each.defines.letter),
    )?.defines;
    const free = [...open].filter((letter) => !isDefined(letter));
    const constrained = free.find((letter) => conditions.some((each) => needsOnly(each, letter)));
    const letter = ready?.letter ?? constrained ?? free[0] ?? ([...open][0] as string);

    levels.push({
      slot: slotOf(letter),
      values: ready ? ONCE : valuesOf(letter),
      computed: ready?.value,
      checks: conditions.filter((each) => needsOnly(each, letter)),
    });
    open.delete(letter);
  }
  return levels;
}

const world: World = Array.from({ length: 1024 }, () => Number.NaN);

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
