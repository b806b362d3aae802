/** The generator as a game's author. The plan and the hidden seeds fix every round before the first is played. */
import { CorrigendaError } from "../protocol/errors.js";
import type { ScheduledRound } from "../protocol/plan.js";
import type { Arm, TaskRecord } from "../protocol/task.js";
import { CHAIN_STEPS } from "./draft.js";
import { checkOptions, generateRecords } from "./index.js";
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
    checkOptions({ ...round, seed: "hidden" });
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
  const shuffled = new Random(seed).shuffle(withMirrors(source.seed, source));
  const arms = new Map<string, Arm>();
  const firsts: TaskRecord[] = [];
  const seconds: TaskRecord[] = [];
  for (const record of shuffled) {
    if (!record.mirror) continue;
    const { of } = record.mirror;
    const queue = arms.has(of) ? seconds : firsts;
    const arm = arms.get(of) ?? round.arm ?? (arms.size % 2 === 0 ? "primed" : "fresh");
    arms.set(of, arm);
    queue.push({ ...record, mirror: { ...record.mirror, round: source.id, arm } });
  }
  // No original returns a second time until each has returned once.
  return [...firsts, ...seconds].slice(0, round.items).map((record, index) => ({ ...record, id: `${index + 1}` }));
}
