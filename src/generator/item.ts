/** Draws one item, plants its defects, and lets it out only if the evaluator finds exactly those. */
import type { Defect } from "../protocol/task.js";
import type { Argument, Step, Values } from "./argument.js";
import { circularVersion } from "./circular.js";
import {
  CHAIN_STEPS,
  type DefectKind,
  type Difficulty,
  Draft,
  type Family,
  type Flaw,
  type Format,
  type Variant,
} from "./draft.js";
import { entails, type Judgment, judge } from "./evaluator.js";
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

/** The versions of one argument. With a mirrored recipe, `valid` is the twin of `faulty`. */
export interface Versions {
  valid: KeyedItem;
  faulty: KeyedItem;
  decoy?: KeyedItem;
}

interface KeyedArgument extends Argument {
  flaws: Map<number, Flaw>;
}

const FEWEST_STEPS = 3;
const MOST_ATTEMPTS = 2_000;

function repaired(step: Step, { repair }: Flaw): Step {
  if (!("needs" in repair)) return { ...step, ...repair };
  return { ...step, from: [...step.from, { statement: repair.needs, source: "setting", number: 0 }] };
}

function slipKind({ from, claim }: Step, values: Values): DefectKind {
  const premises = [claim, ...from.map((fact) => fact.statement)];
  return entails(premises, claim, values) === "vacuous" ? "False statement" : "Does not follow";
}

/** Whether the evaluator faults exactly the keyed steps, and passes each of them once repaired. */
function keyHolds({ steps, flaws }: KeyedArgument, judgeStep: (step: Step, number: number) => Judgment): boolean {
  return steps.every((step, index) => {
    const flaw = flaws.get(index + 1);
    if (!flaw) return judgeStep(step, index + 1) === "sound";
    return judgeStep(step, index + 1) === "faulty" && judgeStep(repaired(step, flaw), index + 1) === "sound";
  });
}

/** Versions of an argument share most of their steps, so each is judged once. */
function rememberingJudge(values: Values): (step: Step, number: number) => Judgment {
  const judged = new Map<string, Judgment>();
  return (step, number) => {
    const key = `${number} ${step.claim.text}${step.from.map((fact) => `\n${fact.number} ${fact.statement.text}`)}`;
    if (!judged.has(key)) judged.set(key, judge(step, number, values));
    return judged.get(key) as Judgment;
  };
}

function attempt({ seed, family, format, difficulty, mirrored }: Recipe): Versions {
  const judgeStep = rememberingJudge(family.values);
  const write = (planted?: Map<number, Variant>): KeyedArgument & Pick<Draft, "sites"> => {
    const draft = new Draft(new Random(seed), format, difficulty, planted);
    const problem = family.write(draft);
    const { hypotheses, steps, flaws, sites } = draft;
    if (steps.length < (format === "chain" ? CHAIN_STEPS : FEWEST_STEPS)) throw DEAD_END;
    return { ...problem, hypotheses, steps, flaws, sites };
  };
  const emit = (argument: KeyedArgument): KeyedItem => {
    if (!keyHolds(argument, judgeStep)) throw DEAD_END;
    const { problem, steps, describe } = word(argument, new Random(`${seed}/wording`), difficulty === 3);
    const defects = [...argument.flaws]
      .sort(([a], [b]) => a - b)
      .map(([step, flaw]) => ({
        step,
        note: `${flaw.kind ?? slipKind(argument.steps[step - 1] as Step, family.values)}. ${flaw.note}`,
        repair: describe(flaw.repair),
      }));
    return { problem, steps, defects };
  };

  const sound = write();
  const random = new Random(`${seed}/defects`);
  const sites = range(0, sound.sites.length - 1);
  const hinges = sites.filter((site) => sound.sites[site] === "hinge");
  if (mirrored) {
    const hinge = random.pick(hinges);
    const [faulty, decoy] = (["flawed", "decoy"] as const).map((variant) => emit(write(new Map([[hinge, variant]]))));
    return { valid: emit(sound), faulty: faulty as KeyedItem, decoy };
  }

  const planted = new Map<number, Variant>();
  const plant = (among: number[]): unknown => planted.set(random.pick(among), random.pick(["flawed", "decoy"]));
  const circular = random.chance(1, 5);
  if (!circular) plant(hinges.length > 0 && random.chance(1, 3) ? hinges : sites);
  while (random.chance(1, 5)) plant(sites);
  const faulty = write(planted);
  if (circular) plantCircle(faulty, random, family.values);
  if (faulty.flaws.size === 0) throw DEAD_END;
  return { faulty: emit(faulty), valid: emit(sound) };
}

function plantCircle({ steps, flaws }: KeyedArgument, random: Random, values: Values): void {
  for (const number of random.shuffle(range(1, steps.length))) {
    const version = flaws.has(number) ? undefined : circularVersion(steps, number, values);
    if (!version) continue;
    steps[number - 1] = version[0];
    flaws.set(number, version[1]);
    return;
  }
}

/** Both versions must pass, whichever is wanted: otherwise what gets discarded would itself be a cue to the key. */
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
