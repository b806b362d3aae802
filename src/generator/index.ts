/** Seeded reasoning tasks whose keys are right by construction. */
import { CorrigendaError } from "../protocol/errors.js";
import { LIMITS } from "../protocol/limits.js";
import type { Arm, Mirror, TaskRecord } from "../protocol/task.js";
import { withCommas } from "../protocol/wording.js";
import type { Difficulty, Family, Format } from "./draft.js";
import { FAMILIES } from "./families/index.js";
import { drawVersions, type KeyedItem } from "./item.js";
import { Random } from "./random.js";

/** Raise it with any change to the bytes that a seed gives: `verify --regenerate` re-runs only its own version. */
export const GENERATOR_VERSION = 1;

const ARMS: Arm[] = ["primed", "fresh"];

export interface GenerateOptions {
  seed: string;
  /** Mirrors come on top of this number. */
  items: number;
  /** `short` unless given. */
  format?: Format;
  /** Follow each faulty item with its twin and its decoy. */
  mirrors?: boolean;
  /** The arm of every mirror. Unless given, the originals take turns, and a twin shares its arm with its decoy. */
  arm?: Arm;
  /** 2 unless given. */
  difficulty?: Difficulty;
  /** Exactly this many items are faulty. Unless given, each is faulty with probability one half. */
  faulty?: number;
  /** Every family that has the format, unless given. */
  families?: readonly string[];
}

export function familyNames(format: Format): string[] {
  return [...FAMILIES].filter(([, family]) => format === "short" || family.chains).map(([name]) => name);
}

function chosenFamilies({ format = "short", families }: GenerateOptions): string[] {
  const known = familyNames(format);
  const unknown = families?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const cause = FAMILIES.has(unknown) ? `The family "${unknown}" has no chains.` : `There is no family "${unknown}".`;
    throw new CorrigendaError("UNKNOWN_FAMILY", cause, `Choose from: ${known.join(", ")}.`);
  }
  return families?.length ? known.filter((name) => families.includes(name)) : known;
}

function toRecord(id: number, { problem, steps, defects }: KeyedItem, group: string): TaskRecord {
  return { id: `${id}`, problem, steps, verdict: defects.length > 0 ? "FAULTY" : "VALID", defects, group };
}

function* drawRecords(options: GenerateOptions, names: string[]): Iterable<TaskRecord> {
  const { seed, items, format = "short", mirrors = false, difficulty = 2 } = options;
  const random = new Random(`${seed}/task`);
  let faultyLeft = options.faulty;
  let deck: string[] = [];
  let [id, mirrored] = [0, 0];
  for (let index = 0; index < items; index++) {
    // Dealing the families from a deck keeps a six-item round from repeating one.
    if (deck.length === 0) deck = random.shuffle(names);
    const name = deck.pop() as string;
    const isFaulty = faultyLeft === undefined ? random.chance(1, 2) : random.chance(faultyLeft, items - index);
    if (isFaulty && faultyLeft) faultyLeft--;
    const family = FAMILIES.get(name) as Family;
    const { valid, faulty, decoy } = drawVersions({
      seed: `${seed}/${index}`,
      family,
      format,
      difficulty,
      mirrored: mirrors,
    });
    yield toRecord(++id, isFaulty ? faulty : valid, name);
    if (!isFaulty || !decoy) continue;
    const link = { of: `${id}`, step: faulty.defects[0]?.step, arm: options.arm ?? ARMS[mirrored++ % 2] };
    for (const [kind, item] of random.shuffle<[Mirror["kind"], KeyedItem]>([
      ["twin", valid],
      ["decoy", decoy],
    ])) {
      yield { ...toRecord(++id, item, name), mirror: { ...link, kind } };
    }
  }
}

/** What is wrong with the options, and what to do about it. */
function fault({
  seed,
  items,
  format = "short",
  faulty = 0,
  difficulty = 2,
}: GenerateOptions): [string, string] | undefined {
  if (!`${seed ?? ""}`.trim()) return ["The seed is empty.", "Give any text; whoever knows it can rebuild the key."];
  if (!Number.isInteger(items) || items < 1 || items > LIMITS.itemsPerRound)
    return [
      `Cannot generate ${items} items.`,
      `Ask for 1 to ${withCommas(LIMITS.itemsPerRound)}, the most that a round holds.`,
    ];
  if (!Number.isInteger(faulty) || faulty < 0 || faulty > items)
    return [`Cannot make ${faulty} of ${items} items faulty.`, `Ask for 0 to ${items}.`];
  if (!["short", "chain"].includes(format)) return [`There is no format "${format}".`, "Choose short or chain."];
  return [1, 2, 3].includes(difficulty) ? undefined : [`There is no difficulty ${difficulty}.`, "Choose 1, 2 or 3."];
}

/** Lazy, so memory stays flat however many items are asked for. Bad options are refused at once. */
export function generateRecords(options: GenerateOptions): Iterable<TaskRecord> {
  const refusal = fault(options);
  if (refusal) throw new CorrigendaError("BAD_OPTION", ...refusal);
  return drawRecords(options, chosenFamilies(options));
}
