import { agreesWith, type Outcome } from "../../protocol/audit.js";
import type { FiledAudit } from "../../protocol/dossier.js";
import type { Key } from "../../protocol/task.js";
import { CalibrationTally, type Forecast } from "../../stats/calibration.js";
import type { AuditorReport } from "../model.js";
import type { RevealedItem } from "../revealed-item.js";
import { LogTally } from "./logged.js";
import { SplitTally } from "./splits.js";
import { upheldIn } from "./upheld.js";

const MOST_NEAR_MISSES = 100;

function forecastsOf(key: Key, outcomes: Outcome[]): Forecast[] {
  return outcomes.flatMap((outcome) =>
    outcome.status === "judged" && outcome.audit.confidence !== null
      ? [{ confidence: outcome.audit.confidence, hit: agreesWith(key, outcome) === true }]
      : [],
  );
}

const statesConfidence = (outcome: Outcome): boolean =>
  outcome.status === "judged" && outcome.audit.confidence !== null;

/** All that the pass over the items learns about one auditor. */
export class AuditorTally {
  readonly scores = new SplitTally();
  readonly calibration = { vsSealedKey: new CalibrationTally(), vsAdjudicatedKey: new CalibrationTally() };
  readonly logged = new LogTally();
  readonly noVerdictCauses: AuditorReport["noVerdictCauses"] = {};
  readonly nearMisses: AuditorReport["nearMisses"] = [];
  items = 0;
  upheld = 0;

  constructor(readonly name: string) {}

  /** Returns the outcome by which the auditor is compared with others on this item: its first verdict, if any. */
  addItem(item: RevealedItem, possible: Key[]): Outcome | undefined {
    const audits = item.dossier.audits.filter(({ actor }) => actor === this.name).sort(byRepeat);
    const outcomes = audits.map(({ outcome }) => outcome);
    for (const outcome of outcomes) this.note(item, outcome);
    this.logged.addItem(item, audits);
    this.upheld += upheldIn(item, this.name, outcomes);
    if (audits.length === 0 || item.adjudicated.retired) return undefined;
    if (!this.scores.addItem(item, possible, outcomes)) return undefined;
    this.items += 1;
    if (outcomes.some(statesConfidence)) {
      this.calibration.vsSealedKey.addCluster(forecastsOf(item.sealed, outcomes));
      this.calibration.vsAdjudicatedKey.addCluster(forecastsOf(item.adjudicated.key, outcomes));
    }
    return outcomes.find(({ status }) => status !== "no-verdict");
  }

  private note({ round, origin }: RevealedItem, outcome: Outcome): void {
    if (outcome.status === "no-verdict")
      this.noVerdictCauses[outcome.cause] = (this.noVerdictCauses[outcome.cause] ?? 0) + 1;
    if (outcome.status !== "judged" || this.nearMisses.length >= MOST_NEAR_MISSES) return;
    const { almostMissed, almostFalseAlarm } = outcome.audit;
    if (almostMissed)
      this.nearMisses.push({ round: round.id, item: origin.id, kind: "almost missed", text: almostMissed });
    if (almostFalseAlarm)
      this.nearMisses.push({ round: round.id, item: origin.id, kind: "almost false alarm", text: almostFalseAlarm });
  }
}

const byRepeat = (a: FiledAudit, b: FiledAudit): number => a.repeat - b.repeat;
