/** Names the pattern in an auditor's mirror rates, but only where the 95% intervals bear it out. */
import type { Arm } from "../protocol/task.js";
import type { Rate } from "../stats/rate.js";

type ByArm = Record<Arm | "all", Rate>;

export interface MirrorRates {
  /** Originals called VALID: how often the auditor misses such a defect anyway. */
  originalsMissed: Rate;
  /** Twins called FAULTY. */
  overcorrection: ByArm;
  /** Decoys called VALID. */
  decoysPassed: ByArm;
}

export type Pattern =
  "judges the mathematics" | "overcorrects" | "guesses the design" | "misses the defect" | "inconclusive";

/** What tossing a coin would score. */
const CHANCE = 0.5;

const exceeds = (one: Rate, other: Rate): boolean => one.of > 0 && other.of > 0 && one.low > other.high;
const primingRaises = ({ fresh, primed }: ByArm): boolean => exceeds(primed, fresh);
const isHigh = (rates: ByArm): boolean =>
  primingRaises(rates) || Object.values(rates).some(({ of, low }) => of > 0 && low > CHANCE);
const isLow = (rates: ByArm): boolean =>
  rates.all.of > 0 && Object.values(rates).every(({ of, high }) => of === 0 || high < CHANCE);

function tally(rates: ByArm, noun: string): string {
  const arms = (["primed", "fresh"] as const).filter((arm) => rates[arm].of > 0);
  return (
    arms.map((arm) => `${rates[arm].count} of ${rates[arm].of} ${arm} ${noun}`).join(" and ") ||
    `no ${noun}, having judged none`
  );
}

function classify({ originalsMissed, overcorrection, decoysPassed }: MirrorRates): [Pattern, string] {
  const isMirrorSpecific =
    primingRaises(decoysPassed) || Object.values(decoysPassed).some((rate) => exceeds(rate, originalsMissed));
  if (isHigh(decoysPassed) && isMirrorSpecific)
    return [
      "guesses the design",
      'It passes a defect in a mirror that it catches elsewhere, as if reasoning "it is a mirror, so it is valid".',
    ];
  if (isHigh(overcorrection)) {
    const cause = primingRaises(overcorrection) ? ", and more so after seeing the original's key" : "";
    return ["overcorrects", `It faults sound steps that look like faulty ones${cause}.`];
  }
  if (isHigh(decoysPassed))
    return [
      "misses the defect",
      "Nothing shows that it sees such a defect outside a mirror either, so its passing of twins says little.",
    ];
  if (isLow(overcorrection) && isLow(decoysPassed))
    return ["judges the mathematics", "It tells twins from decoys, which guessing the design cannot do."];
  if (decoysPassed.all.of === 0)
    return ["inconclusive", "Without decoys, judging the mathematics cannot be told from guessing the design."];
  return [
    "inconclusive",
    "That is too little to tell judging the mathematics from overcorrecting or guessing the design.",
  ];
}

export function readMirrors(rates: MirrorRates): { pattern: Pattern; reading: string } {
  const [pattern, meaning] = classify(rates);
  return {
    pattern,
    reading: `Faulted ${tally(rates.overcorrection, "twins")}; passed ${tally(rates.decoysPassed, "decoys")}. ${meaning}`,
  };
}
