/** Puts mirrors in their arms. Which mirrors are primed is public from the seal on; which are twins is not. */
import type { Snapshot } from "../../ledger/snapshot.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { roundNamed } from "../../protocol/state.js";
import type { Origin, TaskRecord } from "../../protocol/task.js";
import type { RunOptions } from "../options.js";

type Place = { round: string; label: number };

function labelsById(snapshot: Snapshot, round: string): Map<string, number> {
  if (!roundNamed(snapshot.study, round).reveal) {
    throw new CorrigendaError(
      "ORIGINAL_SEALED",
      `A primed mirror is shown with the key of its original, and the key of round ${round} is still sealed.`,
      `Reveal it first: corrigenda reveal ${round}`,
    );
  }
  const labels = new Map<string, number>();
  for (const { origin, label } of snapshot.dossiers(round)) if (origin) labels.set(origin.id, label);
  return labels;
}

/** Finds the item to show before a primed mirror. One that names no round has its original in `companion`, if any. */
export function originalFinder(
  snapshot: Snapshot,
  companion: string | undefined,
  { onNotice }: RunOptions,
): (origin: Origin) => Place | undefined {
  const rounds = new Map<string, Map<string, number>>();
  let hasWarned = false;
  return ({ id, mirror }) => {
    if (mirror?.arm !== "primed") return undefined;
    const round = mirror.round ?? companion;
    if (round === undefined) {
      if (!hasWarned)
        onNotice?.(
          "Mirrors that are sealed with their originals cannot be primed, and count as fresh. `corrigenda audit` puts them in a round of their own.",
        );
      hasWarned = true;
      return undefined;
    }
    const label = rounds.getOrInsertComputed(round, () => labelsById(snapshot, round)).get(mirror.of);
    if (label) return { round, label };
    throw new CorrigendaError(
      "UNKNOWN_ORIGINAL",
      `Item ${id} mirrors item ${mirror.of} of round ${round}, which has no item with that id.`,
      "Set mirror.of to the id that the original has in its own file.",
    );
  };
}

/** Whether a record mirrors another of its own file. Such records wait for a second round, after the reveal. */
export const mirrorsOwnFile = ({ mirror }: TaskRecord): boolean => mirror !== undefined && mirror.round === undefined;
