/** Judges a step by searching for a world in which everything that it cites holds and its claim does not. */
import type { Step, Values } from "./argument.js";
import type { Family } from "./draft.js";
import { remembering } from "./remembering.js";
import { negation, type Statement, slotOf, type World } from "./statement.js";

/** `vacuous`: no world satisfies what the step cites, so the search shows nothing either way. */
export type Judgment = "sound" | "faulty" | "vacuous";

type ValuesOf = (letter: string) => readonly number[];

/** One letter of a search. */
interface Level {
  slot: number;
  values: readonly number[];
  /** Set when the letter is computed from those before it. */
  computed: ((world: World) => number) | undefined;
  /** The conditions whose last letter gets its value here. */
  checks: Statement[];
}

/** A computed letter has one value to try. */
const ONCE = [Number.NaN];

/** Shared by all searches, each of which sets the slots that it reads. */
const world: World = Array.from({ length: 1024 }, () => Number.NaN);

function allHold(statements: Statement[]): boolean {
  for (const statement of statements) if (!statement.holds(world)) return false;
  return true;
}

/** Conditions on one letter alone narrow its values once, and not again under every earlier letter. */
function searchedLevel(slot: number, candidates: readonly number[], checks: Statement[]): Level {
  const own = checks.filter(({ letters }) => letters.length === 1);
  const shared = checks.filter(({ letters }) => letters.length > 1);
  const isAllowed = (value: number): boolean => {
    world[slot] = value;
    return allHold(own);
  };
  return {
    slot,
    values: own.length > 0 ? candidates.filter(isAllowed) : candidates,
    computed: undefined,
    checks: shared,
  };
}

/** Orders the letters so that a defined one is computed, as soon as its inputs are known, and not searched for. */
function planSearch(conditions: Statement[], valuesOf: ValuesOf): Level[] {
  const open: string[] = [];
  for (const { letters } of conditions) {
    for (const letter of letters) if (!open.includes(letter)) open.push(letter);
  }
  const waitsOnlyFor = ({ letters }: Statement, letter: string): boolean =>
    letters.includes(letter) && letters.every((other) => other === letter || !open.includes(other));
  const isComputable = (condition: Statement): boolean =>
    condition.defines !== undefined &&
    open.includes(condition.defines.letter) &&
    waitsOnlyFor(condition, condition.defines.letter);
  const isFree = (letter: string): boolean => conditions.every(({ defines }) => defines?.letter !== letter);

  const levels: Level[] = [];
  while (open.length > 0) {
    const definition = conditions.find(isComputable)?.defines;
    const letter = definition?.letter ?? open.find(isFree) ?? (open[0] as string);
    const slot = slotOf(letter);
    const checks = conditions.filter((condition) => waitsOnlyFor(condition, letter));
    open.splice(open.indexOf(letter), 1);
    levels.push(
      definition
        ? { slot, values: ONCE, computed: definition.value, checks }
        : searchedLevel(slot, valuesOf(letter), checks),
    );
  }
  return levels;
}

/** Whether the letters from `depth` on can be filled in. */
function search(levels: Level[], depth: number): boolean {
  if (depth === levels.length) return true;
  const { slot, values, computed, checks } = levels[depth] as Level;
  // Lists of whole and of fractional numbers both come here, and `for … of` is slow over such a mixture.
  for (let index = 0; index < values.length; index++) {
    const value = computed ? computed(world) : (values[index] as number);
    world[slot] = value;
    if (!Number.isNaN(value) && allHold(checks) && search(levels, depth + 1)) return true;
  }
  return false;
}

function satisfiable(conditions: Statement[], valuesOf: ValuesOf): boolean {
  const closed = conditions.filter(({ letters }) => letters.length === 0);
  return allHold(closed) && search(planSearch(conditions, valuesOf), 0);
}

export function entails(premises: Statement[], claim: Statement, values: Values): Judgment {
  const numerals = claim.numerals.concat(...premises.map((premise) => premise.numerals));
  const valuesOf = remembering((letter: string) => values(letter, numerals));
  if (satisfiable([...premises, negation(claim)], valuesOf)) return "faulty";
  return satisfiable(premises, valuesOf) ? "sound" : "vacuous";
}

const MOST_REMEMBERED = 20_000;
const judgmentsOf = remembering((_family: Family) => new Map<string, Judgment>());

function entailsIn(family: Family, premises: Statement[], claim: Statement): Judgment {
  if (!family.isLiteral) return entails(premises, claim, family.values);
  const known = judgmentsOf(family);
  const words = [claim, ...premises].map(({ text }) => text).join("\n");
  const judgment = known.get(words) ?? entails(premises, claim, family.values);
  if (known.size < MOST_REMEMBERED) known.set(words, judgment);
  return judgment;
}

/** A step is judged on what it cites, so one that only carries an earlier error forward is sound. */
export function judge(step: Step, number: number, family: Family): Judgment {
  if (step.assumption) return "sound";
  if (step.from.some((fact) => fact.source === "step" && fact.number >= number)) return "faulty";
  const premises = step.from.map((fact) => fact.statement);
  return entailsIn(family, premises, step.claim);
}
