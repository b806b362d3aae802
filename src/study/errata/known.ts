/** Which findings of `check` an errata file accounts for. */
import { describeKey } from "../../datasets/errata/erratum.js";
import { type KnownErratum, readErrata } from "../../datasets/errata/read.js";
import type { Input } from "../../datasets/types.js";
import { contentHash, fitsRound, itemOf, keyOf } from "../../protocol/records.js";
import type { RoundKind, TaskRecord } from "../../protocol/task.js";

/** `step` is null for a lint. */
export type IsKnown = (record: TaskRecord, step: number | null) => boolean;

function covers(
  { status, step: listed }: KnownErratum,
  { firstErrorOnly }: TaskRecord,
  kind: RoundKind,
  step: number | null,
): boolean {
  if (status === "retired" || listed === step) return true;
  if (step === null || kind === "answer") return false;
  if (listed === null) return status !== "open";
  // Against a first-error key, no dispute opens about the steps after one that may be the first error.
  return firstErrorOnly === true && listed < step && (status === "open" || status === "corrected");
}

/** An erratum speaks only of the text that it names, under its old key or its new one. */
export async function knownFrom(input: Input): Promise<IsKnown> {
  const byHash = Map.groupBy(await readErrata(input), (erratum) => erratum.contentHash);
  return (record, step) =>
    (["reasoning", "answer"] as const).some((kind) => {
      const errata = fitsRound(record, kind) ? (byHash.get(contentHash(itemOf(record, kind))) ?? []) : [];
      const key = errata[0] && describeKey(keyOf(record, kind));
      return errata.some(
        (erratum) => (key === erratum.oldKey || key === erratum.newKey) && covers(erratum, record, kind, step),
      );
    });
}
