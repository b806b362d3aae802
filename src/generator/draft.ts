/**
 * What a family writes its argument on. A family marks the *sites* where a defect could go, and makes the same draws
 * whatever is planted there, so the sound and the faulty versions of an argument differ only at those sites.
 */
import type { Fact, Problem, Step, Values } from "./argument.js";
import { subscripted } from "./numbers.js";
import type { Random } from "./random.js";
import type { Statement } from "./statement.js";

export type Difficulty = 1 | 2 | 3;
export type Format = "short" | "chain";
export const CHAIN_STEPS = 20;

export interface Family {
  /** Whether it can write a chain. */
  chains: boolean;
  values: Values;
  /** A statement's words fix its meaning in any item, so a step that recurs need be searched only once. */
  isLiteral?: true;
  write: (draft: Draft) => Problem;
}

export type DefectKind = "False statement" | "Missing condition" | "Does not follow" | "Circular";

/** The step claims something else, cites something else, or gets a premise that it lacked, `provable` or not. */
export type Repair = { claim: Statement; from?: Fact[] } | { needs: Statement; provable?: true } | { from: Fact[] };

export interface Flaw {
  /** Left open for a slip, whose wrong value may be impossible or merely unsupported. */
  kind?: DefectKind;
  note: string;
  repair: Repair;
}

/** A place for a defect: a `slip` is a wrong value, and a `hinge` a step whose condition may not be met. */
export type Site = "slip" | "hinge";

/** `flawed` and `decoy` are two ways for the same step to fail. */
export type Variant = "sound" | "flawed" | "decoy";

/** A step that reads the same in every variant, and stands or falls by an earlier step that does not. */
export interface Hinge {
  choose: <T>(options: Record<Variant, T>) => T;
  step: (step: Step, flaw: Flaw) => Fact;
}

/** A value of the problem, and the step that is faulty if the value is wrong. */
export interface Varied<T> {
  value: T;
  step: Hinge["step"];
}

export class Draft {
  readonly hypotheses: Fact[] = [];
  readonly steps: Step[] = [];
  readonly sites: Site[] = [];
  /** The key, by step. */
  readonly flaws = new Map<number, Flaw>();
  readonly letters: string[] = [];
  /** How many steps the argument has room for. */
  readonly length: number;
  /** The size of the numbers that calculations start from. */
  readonly size: number;
  private readonly lettersUsed = new Map<string, number>();

  constructor(
    readonly random: Random,
    readonly format: Format,
    readonly difficulty: Difficulty,
    private readonly planted: ReadonlyMap<number, Variant> = new Map(),
  ) {
    this.length = format === "chain" ? CHAIN_STEPS : random.int(2 * difficulty + 1, 2 * difficulty + 2);
    this.size = 3 + 3 * difficulty;
  }

  /** The next unused letter of an alphabet, which starts again with subscripts when it runs out. */
  letter(alphabet: string, suffix = ""): string {
    const used = this.lettersUsed.get(alphabet) ?? 0;
    this.lettersUsed.set(alphabet, used + 1);
    const pass = Math.floor(used / alphabet.length);
    const letter = alphabet.charAt(used % alphabet.length) + (pass > 0 ? subscripted(pass) : "") + suffix;
    this.letters.push(letter);
    return letter;
  }

  given(statement: Statement): Fact {
    const fact: Fact = { statement, source: "hypothesis", number: this.hypotheses.length + 1 };
    this.hypotheses.push(fact);
    return fact;
  }

  /** A fact that the problem's own words settle, such as the true size of a set that it describes. */
  setting(statement: Statement): Fact {
    return { statement, source: "setting", number: 0 };
  }

  step(step: Step): Fact {
    this.steps.push(step);
    return { statement: step.claim.upshot ?? step.claim, source: "step", number: this.steps.length };
  }

  /** A step in which a wrong value can stand for the right one. The argument goes on from the value returned. */
  slip<T>(right: T, wrongs: readonly T[], write: (value: T) => Step): [T, Fact] {
    const wrong = this.random.pick(wrongs);
    if (this.openSite("slip") === "sound") return [right, this.step(write(right))];
    const step = write(wrong);
    const { claim } = write(right);
    const fact = this.step(step);
    const note = `The step says that ${step.claim.text}, whereas the right conclusion is that ${claim.text}.`;
    this.flaws.set(fact.number, { note, repair: { claim } });
    return [wrong, fact];
  }

  /** A slip that lies in a value of the problem, and shows only in the step that fails to notice it. */
  vary<T>(right: T, wrongs: readonly T[]): Varied<T> {
    const wrong = this.random.pick(wrongs);
    const variant = this.openSite("slip");
    return { value: variant === "sound" ? right : wrong, step: this.keyedStep(variant) };
  }

  hinge(): Hinge {
    const variant = this.openSite("hinge");
    return { choose: (options) => options[variant], step: this.keyedStep(variant) };
  }

  private keyedStep(variant: Variant): Hinge["step"] {
    return (step, flaw) => {
      const fact = this.step(step);
      if (variant !== "sound") this.flaws.set(fact.number, flaw);
      return fact;
    };
  }

  private openSite(site: Site): Variant {
    this.sites.push(site);
    return this.planted.get(this.sites.length - 1) ?? "sound";
  }
}

/** One sound option and two different unsound ones. */
export function variants<T>(
  random: Random,
  options: readonly T[],
  isSound: (option: T) => boolean,
): Record<Variant, T> {
  const [flawed, decoy] = random.pickTwo(options.filter((option) => !isSound(option)));
  return { sound: random.pick(options.filter(isSound)), flawed, decoy };
}
