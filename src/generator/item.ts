/** Draws one argument, plants its defects, and lets it out only if the evaluator finds exactly those. */
import type { Defect } from "../protocol/task.js";
import type { Step, Values } from "./argument.js";
import { plantCircle } from "./circular.js";
import {
  CHAIN_STEPS,
  type DefectKind,
  type Difficulty,
  Draft,
  type Family,
  type Format,
  type Site,
  type Variant,
} from "./draft.js";
import { entails } from "./evaluator.js";
import { type KeyedArgument, keyHolds } from "./key-check.js";
import { range } from "./numbers.js";
import { word } from "./prose.js";
import { DEAD_END, Random } from "./random.js";

export interface Recipe {
  seed: string;
  family: Family;
  format: Format;
  difficulty: Difficulty;
  /** The faulty version has one defect, at a hinge, so that it has a twin and a decoy. */
  mirrored: boolean;
}

export interface KeyedItem {
  problem: string;
  steps: string[];
  defects: Defect[];
}

/** The versions of one argument, each put into words on demand. With a mirrored recipe, `valid` is the twin. */
export interface Versions {
  valid: () => KeyedItem;
  faulty: () => KeyedItem;
  decoy?: () => KeyedItem;
}

/** What stands at each site, by its place among the sites. The others are sound. */
type Planting = Map<number, Variant>;

const FEWEST_STEPS = 3;
const MOST_ATTEMPTS = 2_000;

function write({ seed, family, format, difficulty }: Recipe, planting?: Planting): KeyedArgument & { sites: Site[] } {
  const draft = new Draft(new Random(seed), format, difficulty, planting);
  const { setting, question } = family.write(draft);
  const { hypotheses, steps, flaws, sites } = draft;
  if (steps.length < (format === "chain" ? CHAIN_STEPS : FEWEST_STEPS)) throw DEAD_END;
  return { setting, question, hypotheses, steps, flaws, sites };
}

/** A wrong value is false if it contradicts what its step cites, and otherwise merely unsupported. */
function slipKind({ from, claim }: Step, values: Values): DefectKind {
  const premises = [claim, ...from.map((fact) => fact.statement)];
  return entails(premises, claim, values) === "vacuous" ? "False statement" : "Does not follow";
}

function inWords(argument: KeyedArgument, { seed, family, difficulty }: Recipe): KeyedItem {
  const { problem, steps, describe } = word(argument, new Random(`${seed}/wording`), difficulty === 3);
  const defects = [...argument.flaws]
    .sort(([one], [other]) => one - other)
    .map(([step, flaw]) => {
      const kind = flaw.kind ?? slipKind(argument.steps[step - 1] as Step, family.values);
      return { step, note: `${kind}. ${flaw.note}`, repair: describe(flaw.repair) };
    });
  return { problem, steps, defects };
}

const placesOf = (sites: Site[]): number[] => range(0, sites.length - 1);
const hingesOf = (sites: Site[]): number[] => placesOf(sites).filter((place) => sites[place] === "hinge");

/** A circle or one planted defect, and now and then more. */
function withDefects(recipe: Recipe, sites: Site[], random: Random): KeyedArgument {
  const planting: Planting = new Map();
  const plantAmong = (places: number[]): void => {
    planting.set(random.pick(places), random.pick(["flawed", "decoy"]));
  };
  const isCircular = random.chance(1, 5);
  // Slips outnumber hinges in most arguments, and would otherwise crowd out the defects of reasoning.
  if (!isCircular) plantAmong(sites.includes("hinge") && random.chance(1, 3) ? hingesOf(sites) : placesOf(sites));
  while (random.chance(1, 5)) plantAmong(placesOf(sites));
  const argument = write(recipe, planting);
  if (isCircular) plantCircle(argument, random, recipe.family.values);
  if (argument.flaws.size === 0) throw DEAD_END;
  return argument;
}

function attempt(recipe: Recipe): Versions {
  const random = new Random(`${recipe.seed}/defects`);
  const sound = write(recipe);
  const checked = (argument: KeyedArgument, passed?: KeyedArgument): (() => KeyedItem) => {
    if (!keyHolds(argument, recipe.family, passed)) throw DEAD_END;
    return () => inWords(argument, recipe);
  };
  if (!recipe.mirrored) {
    const faulty = withDefects(recipe, sound.sites, random);
    return { valid: checked(sound), faulty: checked(faulty, sound) };
  }
  const hinge = random.pick(hingesOf(sound.sites));
  return {
    valid: checked(sound),
    faulty: checked(write(recipe, new Map([[hinge, "flawed"]])), sound),
    decoy: checked(write(recipe, new Map([[hinge, "decoy"]])), sound),
  };
}

/** Every version must pass, whichever is wanted: otherwise what gets discarded would itself be a cue to the key. */
export function drawVersions(recipe: Recipe): Versions {
  for (let tried = 0; tried < MOST_ATTEMPTS; tried++) {
    try {
      return attempt({ ...recipe, seed: `${recipe.seed}/${tried}` });
    } catch (thrown) {
      if (thrown !== DEAD_END) throw thrown;
    }
  }
  throw new Error(`No argument passed the evaluator in ${MOST_ATTEMPTS} attempts.`);
}
