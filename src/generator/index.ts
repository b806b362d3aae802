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
const MIRROR_KINDS: Mirror["kind"][] = ["twin", "decoy"];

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

function toRecord(id: number, { problem, steps, defects }: KeyedItem, group: string): TaskRecord {
  return { id: `${id}`, problem, steps, verdict: defects.length > 0 ? "FAULTY" : "VALID", defects, group };
}

/** Whether each item in turn is faulty. An exact number is met by drawing without replacement. */
function faultyDraws(random: Random, items: number, faulty: number | undefined): () => boolean {
  if (faulty === undefined) return () => random.chance(1, 2);
  let itemsLeft = items;
  let faultyLeft = faulty;
  return () => {
    const isFaulty = random.chance(faultyLeft, itemsLeft--);
    if (isFaulty) faultyLeft--;
    return isFaulty;
  };
}

function* drawRecords(options: GenerateOptions): Iterable<TaskRecord> {
  const { seed, items, format = "short", mirrors = false, difficulty = 2, families = [] } = options;
  const names = familyNames(format).filter((name) => families.length === 0 || families.includes(name));
  const random = new Random(`${seed}/task`);
  const nextIsFaulty = faultyDraws(random, items, options.faulty);
  let deck: string[] = [];
  let id = 0;
  let originals = 0;
  for (let index = 0; index < items; index++) {
    // Dealing the families from a deck keeps a six-item round from repeating one.
    if (deck.length === 0) deck = random.shuffle(names);
    const name = deck.pop() as string;
    const family = FAMILIES.get(name) as Family;
    const recipe = { seed: `${seed}/${index}`, family, format, difficulty, mirrored: mirrors };
    const { valid, faulty, decoy } = drawVersions(recipe);
    const record = toRecord(++id, nextIsFaulty() ? faulty() : valid(), name);
    yield record;
    const step = record.defects?.[0]?.step;
    if (!step || !decoy) continue;
    const link = { of: `${id}`, step, arm: options.arm ?? ARMS[originals++ % ARMS.length] };
    for (const kind of random.shuffle(MIRROR_KINDS)) {
      yield { ...toRecord(++id, kind === "twin" ? valid() : decoy(), name), mirror: { ...link, kind } };
    }
  }
}

function refuse(cause: string, advice: string): never {
  throw new CorrigendaError("BAD_OPTION", cause, advice);
}

function checkFamily(name: string, format: Format): void {
  const known = familyNames(format);
  if (known.includes(name)) return;
  const cause = FAMILIES.has(name) ? `The family "${name}" has no chains.` : `There is no family "${name}".`;
  throw new CorrigendaError("UNKNOWN_FAMILY", cause, `Choose from: ${known.join(", ")}.`);
}

export function checkOptions(options: GenerateOptions): void {
  const { seed, items, format = "short", faulty = 0, difficulty = 2, arm, families = [] } = options;
  if (!`${seed ?? ""}`.trim()) refuse("The seed is empty.", "Give any text; whoever knows it can rebuild the key.");
  if (!Number.isInteger(items) || items < 1 || items > LIMITS.itemsPerRound) {
    const most = withCommas(LIMITS.itemsPerRound);
    refuse(`Cannot generate ${items} items.`, `Ask for 1 to ${most}, the most that a round holds.`);
  }
  if (!Number.isInteger(faulty) || faulty < 0 || faulty > items)
    refuse(`Cannot make ${faulty} of ${items} items faulty.`, `Ask for 0 to ${items}.`);
  if (!["short", "chain"].includes(format)) refuse(`There is no format "${format}".`, "Choose short or chain.");
  if (![1, 2, 3].includes(difficulty)) refuse(`There is no difficulty ${difficulty}.`, "Choose 1, 2 or 3.");
  if (arm !== undefined && !ARMS.includes(arm)) refuse(`There is no arm "${arm}".`, "Choose fresh or primed.");
  for (const name of families) checkFamily(name, format);
}

/** Lazy, so memory stays flat however many items are asked for. Bad options are refused at once. */
export function generateRecords(options: GenerateOptions): Iterable<TaskRecord> {
  checkOptions(options);
  return drawRecords(options);
}
