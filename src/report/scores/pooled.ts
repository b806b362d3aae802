import type { Study } from "../../protocol/state.js";
import type { Key } from "../../protocol/task.js";
import { distinct } from "../collections.js";
import type { Results } from "../model.js";
import type { RevealedItem } from "../revealed-item.js";
import { auditorsOf, scoredRounds } from "./auditors.js";
import { SplitTally } from "./splits.js";

/** In a game the players audit in turn, and only their audits together cover its items. */
export class PooledTally {
  private readonly names: string[];
  private readonly tally = new SplitTally();

  constructor(study: Study) {
    const names = auditorsOf(study).flatMap(({ name, channel }) => (channel === "checker" ? [] : [name]));
    const turns = distinct(names.map((name) => scoredRounds(study, name).join(" "))).filter(Boolean);
    this.names = turns.length > 1 ? names : [];
  }

  addItem(item: RevealedItem, possible: Key[]): void {
    if (this.names.length === 0 || item.adjudicated.retired) return;
    const audits = item.dossier.audits.filter(({ actor }) => this.names.includes(actor));
    const outcomes = audits.map(({ outcome }) => outcome);
    if (outcomes.length > 0) this.tally.addItem(item, possible, outcomes);
  }

  scores(): Results["pooled"] {
    return this.names.length === 0 ? null : { ...this.tally.total(), splits: this.tally.splits() };
  }
}
