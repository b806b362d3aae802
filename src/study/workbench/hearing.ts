/** One dispute, as one party may see it. */
import type { Snapshot } from "../../ledger/snapshot.js";
import type { DisputeView } from "../../protocol/views.js";
import { type DisputeReport, describeDispute } from "../adjudication/disputes.js";
import { readStudy } from "../context.js";
import { type Party, type PartyOptions, viewOf } from "./party.js";

export interface Hearing extends DisputeView {
  /** Whether this party may still rule or respond. */
  waiting: boolean;
  /** Where the item came from. A source id can give its key away, so an adjudicator gets none. */
  source?: Pick<DisputeReport, "item" | "file" | "row">;
  /** For the facilitator alone. */
  record?: Pick<DisputeReport, "response" | "rulings">;
}

export function hear(snapshot: Snapshot, party: Party, id: string): Hearing {
  const row = snapshot.dispute(id);
  const view = viewOf(snapshot, party, row);
  const isOpen = view.standing !== "ruled";
  if (party.role === "adjudicator") return { ...view, waiting: isOpen && !view.answered };
  const { item, file, row: place, response, rulings } = describeDispute(snapshot, row);
  const source = { item, file, row: place };
  if (party.role === "facilitator") return { ...view, waiting: isOpen, source, record: { response, rulings } };
  return { ...view, waiting: isOpen && !view.answered && view.kind !== "spot-check", source };
}

export function hearing(options: PartyOptions & { dispute: string }): Promise<Hearing> {
  return readStudy(options, (snapshot) => hear(snapshot, options.party, options.dispute));
}

export interface NextHearingOptions extends PartyOptions {
  /** The next few of the queue, in order. */
  ids: string[];
  /** How many other adjudicators have a dispute open. */
  readers: (id: string) => number;
}

/** The first that still waits, passing over those that enough others are reading. Null when none waits. */
export function nextHearing(options: NextHearingOptions): Promise<Hearing | null> {
  return readStudy(options, (snapshot) => {
    let crowded: Hearing | null = null;
    for (const id of options.ids) {
      const next = hear(snapshot, options.party, id);
      if (!next.waiting) continue;
      const seats = Math.max(1, snapshot.study.plan.panel.size - snapshot.dispute(id).ruledBy.length);
      if (options.readers(id) < seats) return next;
      crowded ??= next;
    }
    return crowded;
  });
}
