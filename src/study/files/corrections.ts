/** What the decided rulings of a study change in each of its source files. */
import type { Correction } from "../../datasets/correct/correction.js";
import { isLog } from "../../datasets/logs/index.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { type AdjudicatedKey, adjudicate, sameKey } from "../../protocol/adjudicated-key.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { SourceFile } from "../../protocol/key-file.js";
import { currentRounds, type Round, roundNamed, type Study, withCompanions } from "../../protocol/state.js";
import type { Key } from "../../protocol/task.js";
import { latestSources } from "./latest-sources.js";

interface ItemCorrection extends Correction {
  id: string;
  /** A first-error key lost its only defect, and the whole item has not been ruled on yet. */
  unlabelled?: boolean;
}

export interface SourceCorrections {
  source: SourceFile;
  /** It is not the file that was sealed, but a later one with the same items. */
  isResaved: boolean;
  /** By record number in the sealed file. A record in two rounds has one correction. */
  items: Map<number, ItemCorrection>;
}

/** The rounds that were read from files: the one named with its companion, or else all current ones. */
export function roundsToExport(study: Study, id: string | undefined): Round[] {
  const rounds = id === undefined ? currentRounds(study) : withCompanions(study, roundNamed(study, id));
  const fromFiles = rounds.filter(({ reveal }) => reveal?.sources?.some((source) => !isLog(source)));
  // A source holds the keys of its companion round too.
  const related = rounds.filter(
    (round) =>
      round.seal.author === "source" || fromFiles.some((other) => withCompanions(study, other).includes(round)),
  );
  const sealed = (fromFiles.length > 0 ? related : rounds).find(({ reveal }) => !reveal);
  if (sealed) {
    throw new CorrigendaError(
      "NOT_REVEALED",
      `Round ${sealed.id} is not revealed, and its data set would give its key away.`,
      "See what it waits for: corrigenda status",
    );
  }
  if (fromFiles.length > 0) return fromFiles;
  throw new CorrigendaError(
    "NO_SOURCE",
    `${id === undefined ? "No revealed round of this study was" : `Round ${id} was not`} read from a data set, so there is none to correct.`,
    "An eval log is never rewritten. The corrections can be listed instead: corrigenda export errata --out errata.jsonl",
  );
}

export function correctionsOf(snapshot: Snapshot, rounds: readonly Round[]): SourceCorrections[] {
  const all = new Map<string, SourceCorrections>();
  for (const round of rounds) {
    const sources = latestSources(snapshot.vault, round).map((source, index) => {
      const identity = `${source.sha256} ${source.name}`;
      const isResaved = source.sha256 !== round.reveal?.sources?.[index]?.sha256;
      return all.getOrInsert(identity, { source, isResaved, items: new Map() });
    });
    const decided = snapshot.disputes(round.id).filter(({ standing }) => standing !== "open");
    for (const label of new Set(decided.map((dispute) => dispute.label))) {
      const dossier = snapshot.dossier(round.id, label);
      const { id, source = 0, row } = dossier?.origin ?? {};
      const items = sources[source]?.items;
      if (!dossier?.key || !items || id === undefined || row === undefined) continue;
      const correction = withDecisions(items.get(row) ?? { id, row }, dossier.key, adjudicate(dossier, dossier.key));
      if (correction) items.set(row, correction);
    }
  }
  return [...all.values()].filter(({ source }) => !isLog(source));
}

function withDecisions(earlier: ItemCorrection, sealed: Key, adjudicated: AdjudicatedKey): ItemCorrection | undefined {
  const { key, retired, unlabelled, replacements } = adjudicated;
  const isAmended = !sameKey(key, sealed);
  if (!isAmended && !retired && !unlabelled && replacements.length === 0) return undefined;
  const correction = { ...earlier, retired: earlier.retired || retired, unlabelled: earlier.unlabelled || unlabelled };
  if (isAmended && "answers" in key) correction.answers = key.answers.map(({ text }) => text);
  if (isAmended && "verdict" in key) correction.key = key;
  for (const replacement of replacements) {
    if (replacement.part === "problem") correction.problem = replacement.text;
    else {
      const field = replacement.part === "step" ? "steps" : "choices";
      correction[field] = { ...correction[field], [replacement.number]: replacement.text };
    }
  }
  return correction;
}
