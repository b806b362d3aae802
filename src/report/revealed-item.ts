import { type AdjudicatedKey, adjudicate } from "../protocol/adjudicated-key.js";
import type { Dossier } from "../protocol/dossier.js";
import { currentRounds, type Round, type Study, withCompanions } from "../protocol/state.js";
import type { Key, Origin } from "../protocol/task.js";

/** One item as every tally of the report's single pass gets it. */
export interface RevealedItem {
  round: Round;
  dossier: Dossier;
  origin: Origin;
  group: string | undefined;
  sealed: Key;
  adjudicated: AdjudicatedKey;
  /** Names its record across the two rounds of a data set. Only where the round has a companion. */
  record: string | undefined;
}

/** A column with a value for each item is no grouping, and would make a report as long as the data set. */
const MOST_GROUPS = 250;

export const revealedRounds = (study: Study): Round[] => currentRounds(study).filter(({ reveal }) => reveal);

/** The same for the two rounds that were made from one data set. */
export const dataSetOf = (study: Study, round: Round): string => (withCompanions(study, round)[0] ?? round).id;

/**
 * Reasoning rounds come first, so that a record in two rounds is first met with its steps. No item of a sealed round
 * is read, so the report can show neither its key nor an audit.
 */
export function* revealedItems(study: Study, dossiers: (round: string) => Iterable<Dossier>): Generator<RevealedItem> {
  const groups = new Set<string>();
  const isAnswerRound = ({ seal }: Round): number => Number(seal.kind === "answer");
  for (const round of revealedRounds(study).sort((a, b) => isAnswerRound(a) - isAnswerRound(b))) {
    const dataSet = withCompanions(study, round).length > 1 ? dataSetOf(study, round) : undefined;
    for (const dossier of dossiers(round.id)) {
      const { key: sealed, origin } = dossier;
      if (!sealed || !origin) continue;
      if (origin.group !== undefined && groups.size < MOST_GROUPS) groups.add(origin.group);
      const group = origin.group === undefined || groups.has(origin.group) ? origin.group : "(further groups)";
      const record = dataSet && `${dataSet} ${origin.source} ${origin.row} ${origin.id}`;
      yield { round, dossier, origin, group, sealed, adjudicated: adjudicate(dossier, sealed), record };
    }
  }
}
