/** The report: the value of `report --json`, from which every rendering is made. */
import type { Channel } from "../protocol/actor.js";
import type { Timing } from "../protocol/audit.js";
import type { Commitment, CommitmentStatus } from "../protocol/commitment.js";
import type { Format } from "../protocol/plan.js";
import type { Basis } from "../protocol/ruling.js";
import type { RoundKind } from "../protocol/task.js";
import type { Reliability } from "../stats/calibration.js";
import type { Interval } from "../stats/error-count.js";
import type { Rate } from "../stats/rate.js";
import type { MirrorReport } from "./mirrors.js";

export interface Bounds {
  worst: number;
  best: number;
}

export type BoundedMeasure = "verdict" | "detection" | "falseAlarms" | "firstStep";

/** Agreement with one key. It is not accuracy: the key may be wrong. */
export interface Scores extends Record<BoundedMeasure, Rate> {
  stepPrecision: Rate;
  stepRecall: Rate;
  /** Null without both faulty and valid items. */
  f1: number | null;
  /** How far no-verdicts, and against the adjudicated key undecided disputes, could move each figure. */
  bounds: Record<BoundedMeasure | "f1", Bounds | null>;
}

export interface BothKeys<Value> {
  vsSealedKey: Value;
  vsAdjudicatedKey: Value;
}

export const SPLITS = ["round", "format", "group", "author"] as const;

export interface Split extends BothKeys<Scores> {
  by: (typeof SPLITS)[number];
  name: string;
}

export interface LogComparison {
  /** By the log's own scorer. */
  score: Rate;
  /** Answers that the log's scorer and our reading judge differently against the sealed key. */
  readDifferently: number;
  /** The first of them. */
  differences: { round: string; item: string; reply: string; read: string | null; scoredCorrect: boolean }[];
}

export interface AuditorReport extends BothKeys<Scores | null> {
  name: string;
  channel: Channel;
  family: string;
  answered: number;
  noVerdict: number;
  /** The revealed, unretired items that it audited, whatever its repeats. */
  items: number;
  /** Among the revealed items. */
  noVerdictCauses: Record<string, number>;
  /** Audits copied from an earlier release. */
  carried: number;
  timings: Timing[];
  /** What qualifies its scores, in words. */
  labels: string[];
  /** By verdict agreement, among the `of` auditors of much the same items. The checker has none. */
  rank: (BothKeys<number> & { of: number }) | null;
  /** Defects and answers that it gave, that the sealed key lacked and that adjudication upheld. */
  upheld: number;
  /** The plain mean of the groups' F1, as ProcessBench's headline is. */
  meanGroupF1: BothKeys<number | null> | null;
  splits: Split[];
  /** Of self-reported confidence. */
  calibration: BothKeys<Reliability> | null;
  /** The first of its self-reports of a close call. */
  nearMisses: { round: string; item: string; kind: "almost missed" | "almost false alarm"; text: string }[];
  logged: LogComparison | null;
}

export interface PairedCounts {
  onlyFirstAgrees: number;
  onlySecondAgrees: number;
  /** McNemar's exact test, two-sided. */
  p: number;
  bothDisagree: Rate;
  /** How many items `bothDisagree` would count if the two erred independently. */
  expectedByChance: number;
  /** Of the items where both disagree with the key, those where they say the same. */
  sameError: Rate;
}

export interface Comparison extends BothKeys<PairedCounts> {
  first: string;
  second: string;
  items: number;
}

export interface KeyErrors {
  /** The revealed items that these figures are about, each counted once. */
  items: number;
  /** Items amended by a ruling. */
  confirmed: number;
  /** Items amended only by the author's concession. */
  conceded: number;
  byBasis: Record<Basis, number>;
  /** Of the amended items, those found ambiguous. */
  retired: number;
  /** Disputes with no decision, spot checks aside. */
  open: number;
  /** Disputes ruled `unresolved`, spot checks aside. */
  unresolved: number;
  /** The last three count the sample: it leaves out items that disputes amended, and takes in checks passed over. */
  spotChecks: { drawn: number; ruled: number; wrong: number; right: number; unresolved: number };
  /** The share of `items` that is wrongly keyed, with an exact 95% interval. */
  estimate: Interval | null;
  /** Rounds with no spot check to go by. The estimate counts their floor, and its upper end all of their items. */
  unsampledRounds: string[];
  /** The upper end that so many spot checks a round would give, if no further one found an error. */
  outlook: { spotChecks: number; high: number }[];
}

export interface RoundReport {
  id: string;
  items: number;
  /** Did the key stay unchanged? */
  commitment: Commitment & { status: CommitmentStatus };
  /** Was the key right? Null before reveal, and once superseded. */
  keyErrors: KeyErrors | null;
  kind: RoundKind;
  format: Format;
  author: string;
  sources: string[];
  /** A data set's worked solutions that are all keyed VALID, as unlabelled ones are. False before reveal. */
  allKeyedValid: boolean;
  /** The date of a retrospective round. */
  past: string | null;
  supersededBy: string | null;
  /** When each stage was recorded, by the clock of the study's own machine. */
  times: { sealed: string; lastAudit: string | null; revealed: string | null; lastDecision: string | null };
}

export interface Claim {
  id: string;
  /** The study supports this claim. */
  holds: boolean;
  /** The claim, which is not to be repeated unless it holds. */
  claim: string;
  /** What the ledger shows about it. */
  text: string;
}

export interface Results {
  study: { id: string; title: string | null; entries: number; head: string };
  rounds: RoundReport[];
  auditors: AuditorReport[];
  /** Where auditors took turns: all of their audits together, the checker's aside. */
  pooled: (BothKeys<Scores> & { splits: Split[] }) | null;
  authors: { name: string; amended: Rate }[];
  comparisons: Comparison[];
  /** Krippendorff's alpha among the auditors, the checker aside. */
  agreement: { kind: RoundKind; items: number; alpha: number | null }[];
  keyErrors: KeyErrors;
  mirrors: MirrorReport | null;
}

export interface Report extends Results {
  /** The result in a sentence. */
  finding: string;
  claims: Claim[];
  /** Explanations that the study leaves open. */
  alternatives: { text: string; from: "ledger" | "researcher" }[];
}
