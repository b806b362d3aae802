import { extname } from "node:path";
import { correctFile } from "../../datasets/correct/file.js";
import { quotedList } from "../../datasets/errors.js";
import type { Vault } from "../../ledger/vault.js";
import { commitTo } from "../../protocol/commitment.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { sourceCopyName } from "../audit/sources.js";
import { withLedger } from "../context.js";
import type { StudyOptions } from "../options.js";
import { correctionsOf, roundsToExport, type SourceCorrections } from "./corrections.js";
import { rowsById } from "./latest-sources.js";
import { checkReplaceable, pathsFor, writeExport } from "./written-files.js";

export interface ExportDatasetOptions extends StudyOptions {
  /** A file, or a folder when the data set has several. */
  out: string;
  /** Only this round's data set. Default: every data set of the study, in its latest release. */
  round?: string;
  /** Leave retired records out, instead of marking them in a `retired` column. */
  dropRetired?: boolean;
}

export interface NotApplied {
  row: number;
  id: string;
  /** The part of the correction, such as "answer" or "step 3". */
  what: string;
  why: string;
}

export interface ExportedFile {
  source: string;
  path: string;
  /** The ids of the records that differ from the source's, retired ones aside. */
  corrected: string[];
  retired: string[];
  notApplied: NotApplied[];
}

export interface ExportedDataset {
  files: ExportedFile[];
  /** Disputes that are not decided yet, and so changed nothing. */
  openDisputes: number;
}

/** Writes each source in its own format with the decided corrections applied, and no other change. */
export function exportDataset(options: ExportDatasetOptions): Promise<ExportedDataset> {
  return withLedger(options, async (ledger) => {
    const { study, rounds, sources } = ledger.read((snapshot) => {
      const rounds = roundsToExport(snapshot.study, options.round);
      return { study: snapshot.study, rounds, sources: correctionsOf(snapshot, rounds) };
    });
    const paths = pathsFor(
      options.out,
      sources.map(({ source }) => source.name),
    );
    for (const path of paths) checkReplaceable(path, study, ledger);
    // Nothing is written until every file has been corrected.
    const outputs: Output[] = [];
    for (const [index, source] of sources.entries()) {
      options.signal?.throwIfAborted();
      options.onProgress?.({ task: "Correcting", done: index, total: sources.length });
      outputs.push(await corrected(ledger.vault, source, paths[index] as string, options));
    }
    for (const { file, bytes } of outputs) {
      writeExport(file.path, bytes, study, ledger.vault);
      const extension = extname(file.source);
      if (extname(file.path) !== extension && extension !== "") {
        options.onNotice?.(`${file.path} is in the format of its source, whose name ends in ${extension}.`);
      }
    }
    const openDisputes = rounds.reduce((sum, { disputes }) => sum + disputes.open, 0);
    return { files: outputs.map(({ file }) => file), openDisputes };
  });
}

interface Output {
  file: ExportedFile;
  bytes: Uint8Array;
}

async function corrected(
  vault: Vault,
  { source, isResaved, items }: SourceCorrections,
  path: string,
  options: ExportDatasetOptions,
): Promise<Output> {
  const bytes = vault.read(sourceCopyName(source));
  if (commitTo(bytes).sha256 !== source.sha256) {
    const message = `The vault's copy of ${source.name} is no longer the file that was audited.`;
    throw new CorrigendaError(
      "SOURCE_CHANGED",
      message,
      `Copy the original to ${vault.pathOf(sourceCopyName(source))}`,
      "failed",
    );
  }
  const copy = { name: source.name, path: source.name, content: { bytes }, size: bytes.length };
  const moved = isResaved ? await rowsById(source, bytes) : undefined;
  const corrections = [...items.values()]
    .map((item) => ({ ...item, row: moved?.get(item.id) ?? item.row }))
    .sort((a, b) => a.row - b.row);
  const ids = new Map(corrections.map(({ row, id }) => [row, id]));
  const result = await correctFile(copy, source.options, corrections, options.dropRetired ? "drop" : "mark");
  if (result.staleSolutions.length > 0) {
    const items = quotedList(
      result.staleSolutions.map((row) => ids.get(row) ?? ""),
      5,
    );
    options.onNotice?.(
      `In ${source.name}, worked solutions may still lead to the old answer, and need editing: ${items}.`,
    );
  }
  const awaited = corrections
    .filter(({ unlabelled }) => unlabelled)
    .map(({ row }) => ({
      row,
      what: "key",
      why: "its only defect was overturned, and the whole item awaits a ruling",
    }));
  const notApplied = [...result.refusals, ...awaited]
    .map(({ row, ...refusal }) => ({ row, id: ids.get(row) ?? "", ...refusal }))
    .sort((a, b) => a.row - b.row);
  const changed = corrections.filter(({ row }) => result.changed.has(row));
  const idsOf = (isRetired: boolean): string[] =>
    changed.filter(({ retired }) => Boolean(retired) === isRetired).map(({ id }) => id);
  return {
    file: { source: source.name, path, corrected: idsOf(false), retired: idsOf(true), notApplied },
    bytes: result.bytes,
  };
}
