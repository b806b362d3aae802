/** The generator as a game's author. The plan and the hidden seeds fix every round before the first is played. */
import { CorrigendaError } from "../protocol/errors.js";
import type { ScheduledRound } from "../protocol/plan.js";
import type { TaskRecord } from "../protocol/task.js";
import { CHAIN_STEPS } from "./draft.js";
import { generateRecords } from "./index.js";
import { Random } from "./random.js";

/** The place in the schedule, from 1, of the round whose items round `number` mirrors: the last that is no mirror. */
export function mirroredRound(schedule: readonly ScheduledRound[], number: number): number {
  return schedule.slice(0, number).findLastIndex(({ mirror }) => !mirror) + 1;
}

function refusal(schedule: readonly ScheduledRound[], round: ScheduledRound, number: number): string | undefined {
  if (round.format === "chain" && (round.steps ?? CHAIN_STEPS) !== CHAIN_STEPS)
    return `its chains have ${CHAIN_STEPS} steps, not ${round.steps}`;
  if (!round.mirror) return undefined;
  const source = schedule[mirroredRound(schedule, number) - 1];
  if (!source) return "no earlier round is there to mirror";
  if (source.format !== round.format) return "a mirror has the format of its original";
  return round.items > 2 * source.items
    ? `the round that it mirrors gives at most ${2 * source.items} mirrors`
    : undefined;
}

/** Refuses, before any round is played, a schedule that the generator could not finish. */
export function checkSchedule(schedule: readonly ScheduledRound[]): void {
  for (const [index, round] of schedule.entries()) {
    const cause = refusal(schedule, round, index + 1);
    if (cause) {
      const message = `The generator cannot write round ${index + 1} of the schedule: ${cause}.`;
      throw new CorrigendaError("BAD_PLAN", message, "Change that round in the plan's schedule.");
    }
    // This checks the options and draws nothing.
    generateRecords({ ...round, seed: "unused" });
  }
}

/** Besides its own seed, all that a round's items depend on. It is sealed with the key. */
export interface RoundRecipe {
  /** The plan's entry for this round. */
  round: ScheduledRound;
  /** How many of its items, at least, must be faulty so that later rounds can mirror them. */
  mirrored: number;
  /** For a mirror round: the id, seed and recipe of the round that it mirrors. */
  source?: { id: string; seed: string; round: ScheduledRound; mirrored: number };
}

export function mirroredCount(schedule: readonly ScheduledRound[], number: number): number {
  const wanted = schedule.map(({ mirror, items }, index) =>
    mirror && mirroredRound(schedule, index + 1) === number ? items : 0,
  );
  return Math.min(Math.max(...wanted), schedule[number - 1]?.items ?? 0);
}

/** A round's items, with the mirrors of its faulty ones if any are wanted. */
function withMirrors(seed: string, { round, mirrored }: RoundRecipe): TaskRecord[] {
  const { format, items, difficulty, families } = round;
  const faulty = new Random(`${seed}/faulty`).int(mirrored, items);
  return [...generateRecords({ seed, format, items, difficulty, families, faulty, mirrors: mirrored > 0 })];
}

export function roundRecords(seed: string, recipe: RoundRecipe): TaskRecord[] {
  const { round, source } = recipe;
  if (!source) return withMirrors(seed, recipe).filter(({ mirror }) => !mirror);
  // Whether an original returns as its twin or as its decoy rests on this round's seed, which is still hidden.
  const mirrors = new Random(seed).shuffle(withMirrors(source.seed, source).filter(({ mirror }) => mirror));
  const originals = [...new Set(mirrors.map(({ mirror }) => mirror?.of))];
  const firsts = originals.flatMap((of) => mirrors.find(({ mirror }) => mirror?.of === of) ?? []);
  return [...new Set([...firsts, ...mirrors])].slice(0, round.items).map(({ mirror, ...record }, index) => {
    const arm = round.arm ?? (originals.indexOf(mirror?.of) % 2 === 0 ? "primed" : "fresh");
    return { ...record, id: `${index + 1}`, mirror: mirror && { ...mirror, round: source.id, arm } };
  });
}
