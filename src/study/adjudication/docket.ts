/** Disputes as an adjudicator gets them: no names, and no sign of which side is the key's. */
import { barToRuling } from "../../protocol/independence.js";
import { resolveActor } from "../../protocol/roster.js";
import { currentRounds } from "../../protocol/state.js";
import { type DisputeView, visibleTo } from "../../protocol/views.js";
import { readStudy } from "../context.js";
import type { StudyOptions } from "../options.js";
import { queueFor } from "./queue.js";

export interface DocketOptions extends StudyOptions {
  by: string;
  /** Only the spot checks. */
  spotChecks?: boolean;
}

/** The ids of the disputes that wait for this adjudicator, strongest evidence first and spot checks last. */
export function docket(options: DocketOptions): Promise<string[]> {
  return readStudy(options, (snapshot) => {
    const { study } = snapshot;
    const actor = resolveActor(study, options.by);
    const bars = currentRounds(study).map((round) => barToRuling(study, round, actor));
    if (bars[0] && bars.every(Boolean)) throw bars[0];
    return queueFor(snapshot, actor)
      .filter(({ kind }) => !options.spotChecks || kind === "spot-check")
      .map(({ id }) => id);
  });
}

export function question(options: DocketOptions & { dispute: string }): Promise<DisputeView> {
  return readStudy(options, (snapshot) => {
    const { id, round, label } = snapshot.dispute(options.dispute);
    return visibleTo(
      snapshot,
      { role: "adjudicator", actor: resolveActor(snapshot.study, options.by) },
      { round, label, dispute: id },
    );
  });
}
