import type { Certificate } from "../../checker/index.js";
import { type Batch, type Input, type ReadOptions, readTask, type SourceRecord } from "../../datasets/index.js";
import { createLinter } from "../../protocol/lints.js";
import { fitsRound, splitRecord } from "../../protocol/records.js";
import type { TaskRecord } from "../../protocol/task.js";
import type { RunOptions } from "../options.js";
import { checkInOrder } from "./pipeline.js";

export interface CheckOptions extends ReadOptions, RunOptions {
  files: readonly Input[];
  /** An errata file, as JSON Lines or CSV. The findings that it lists are known. */
  errata?: Input;
}

export interface CheckFinding {
  /** Null for a lint. */
  step: number | null;
  claim: string;
  why: string;
  repair?: string;
  /** The key or the errata account for it already, so it does not fail the check. */
  known: boolean;
}

export interface CheckedItem {
  id: string;
  file: string;
  /** The record's line, or its number where the format has no lines. */
  line: number;
  claimsChecked: number;
  findings: CheckFinding[];
}

/** A first-error key says nothing about later steps, and a FAULTY key with no step nothing about which. */
function isKeyed({ verdict, defects = [], firstErrorOnly }: TaskRecord, { step }: Certificate): boolean {
  if (defects.length === 0) return verdict === "FAULTY";
  return defects.some((defect) => (firstErrorOnly ? defect.step <= step : defect.step === step));
}

/** Runs the checker and the lints, with no study. Yields every item, in file order. */
export async function* check(options: CheckOptions): AsyncGenerator<CheckedItem> {
  const { files, errata, signal, onProgress, onNotice } = options;
  const isListed = errata === undefined ? () => false : await (await import("../errata/known.js")).knownFrom(errata);
  const linters = { reasoning: createLinter(), answer: createLinter() };
  const sources = new Set<Batch["source"]>();

  function lintsOf({ record }: SourceRecord): CheckFinding[] {
    return (["reasoning", "answer"] as const)
      .filter((kind) => fitsRound(record, kind))
      .flatMap((kind) => linters[kind](splitRecord(record, kind)))
      .map(({ claim, why }) => ({ step: null, claim, why, known: isListed(record, null) }));
  }

  const itemsOf = ({ records }: Batch) => records.map(({ record: { problem, steps } }) => ({ problem, steps }));
  for await (const [batch, checked] of checkInOrder(readTask(files, options), itemsOf, signal)) {
    sources.add(batch.source);
    for (const [index, sourced] of batch.records.entries()) {
      const { record, line, row } = sourced;
      const { claimsChecked = 0, certificates = [] } = checked[index] ?? {};
      const refuted = certificates.map((certificate) => {
        const { step, claim, why, repair } = certificate;
        return { step, claim, why, repair, known: isKeyed(record, certificate) || isListed(record, step) };
      });
      yield {
        id: record.id,
        file: batch.source.path,
        line: line ?? row,
        claimsChecked,
        findings: [...refuted, ...lintsOf(sourced)],
      };
    }
    onProgress?.({ task: "Checking", done: batch.bytesRead, total: batch.totalBytes });
  }
  for (const { notices } of sources) for (const notice of notices) onNotice?.(notice);
}
