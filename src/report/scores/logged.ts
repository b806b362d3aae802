/** Holds an eval log's own scoring against our reading of the same replies. */
import { agreesWith } from "../../protocol/audit.js";
import type { FiledAudit } from "../../protocol/dossier.js";
import { RateTally } from "../../stats/rate.js";
import type { LogComparison } from "../model.js";
import type { RevealedItem } from "../revealed-item.js";

const MOST_LISTED = 1000;
/** A reply gives its answer at the end. */
const REPLY_TAIL = 300;

export class LogTally {
  private readonly score = new RateTally();
  private readDifferently = 0;
  private readonly differences: LogComparison["differences"] = [];

  addItem({ round, origin, sealed }: RevealedItem, audits: FiledAudit[]): void {
    let [hits, trials] = [0, 0];
    for (const { logged, outcome } of audits) {
      if (!logged || logged.scoredCorrect === null) continue;
      const { reply, scoredCorrect } = logged;
      trials += 1;
      hits += Number(scoredCorrect);
      if (scoredCorrect === (agreesWith(sealed, outcome) ?? false) || this.readDifferently++ >= MOST_LISTED) continue;
      const audit = outcome.status === "judged" ? outcome.audit : undefined;
      this.differences.push({
        round: round.id,
        item: origin.id,
        reply: reply.length > REPLY_TAIL ? `…${reply.slice(-REPLY_TAIL).toWellFormed()}` : reply,
        read: (audit && ("answer" in audit ? audit.answer?.text : audit.verdict)) ?? null,
        scoredCorrect,
      });
    }
    this.score.addCluster(hits, trials);
  }

  comparison(): LogComparison | null {
    const score = this.score.rate();
    return score.of === 0 ? null : { score, readDifferently: this.readDifferently, differences: this.differences };
  }
}
