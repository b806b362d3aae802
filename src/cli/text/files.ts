import type { TaskRecord } from "../../protocol/task.js";
import { choiceLetter, counted, withCommas } from "../../protocol/wording.js";
import type { ExportedDataset, ExportedFile } from "../../study/files/export-dataset.js";
import type { FilePreview } from "../../study/files/preview.js";
import { columns, indent, inStudy, oneLine } from "../output.js";

const LINE_WIDTH = 100;

function describeKey({ records, withSteps, labelled, faulty, withAnswer, withChoices }: FilePreview): string {
  const parts = [
    labelled > 0 && `${withCommas(faulty)} FAULTY and ${withCommas(labelled - faulty)} VALID`,
    withSteps > labelled && `${counted(withSteps - labelled, "unlabelled solution")}, keyed VALID`,
    withAnswer > 0 &&
      `${counted(withAnswer, "answer")}${withChoices > 0 ? ` (${withChoices === records ? "all" : withCommas(withChoices)} with choices)` : ""}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function describeIndexes({ indexBase, mapping }: FilePreview): string {
  if (indexBase !== null) return `${mapping.firstError ? "steps" : "choices"} count from ${indexBase} in this file`;
  return mapping.defects ? "steps count from 1 in this file" : "none in this file";
}

export function renderFilePreview(file: FilePreview): string {
  const mapping = Object.entries(file.mapping).map(([field, column]) => `${field}=${column}`);
  const facts = [
    ["container", file.container],
    ["shape", file.shape],
    ...(mapping.length > 0 ? [["mapping", oneLine(mapping.join(","), 600)]] : []),
    ...(file.unread.length > 0 ? [["not read", oneLine(file.unread.join(", "), 600)]] : []),
    ["indexes", describeIndexes(file)],
    ["key", describeKey(file)],
  ];
  return `${oneLine(file.path, 600)}: ${counted(file.records, "record")}\n${indent(columns(facts))}`;
}

export function renderRecord({
  id,
  problem,
  steps = [],
  choices = [],
  verdict,
  defects = [],
  answer,
}: TaskRecord): string {
  const at = defects.length > 0 ? ` at step ${defects.map(({ step }) => step).join(", ")}` : "";
  const rows = [
    ["problem", problem],
    ...steps.map((step, index) => [`step ${index + 1}`, step]),
    ...choices.map((choice, index) => [`choice ${choiceLetter(index)}`, choice]),
    ...(verdict ? [["verdict", verdict + at]] : []),
    ...(answer === undefined ? [] : [["answer", [answer].flat().join(" or ")]]),
  ];
  return `item ${oneLine(id)}\n${indent(columns(rows.map((row) => row.map((cell) => oneLine(cell, LINE_WIDTH)))))}`;
}

function renderExportedFile({ path, corrected, retired, notApplied }: ExportedFile, isDropping: boolean): string {
  const changes = [
    corrected.length > 0 && `${counted(corrected.length, "record")} corrected`,
    retired.length > 0 && `${counted(retired.length, "retired record")} ${isDropping ? "dropped" : "marked"}`,
  ].filter(Boolean);
  const refusals = notApplied.map(({ row, id, what, why }) =>
    oneLine(`item ${id} (record ${row}), ${what}: ${why}`, 600),
  );
  const summary = `Wrote ${oneLine(path, 600)}: ${changes.join(", ") || "the same as its source"}.`;
  return refusals.length === 0 ? summary : `${summary}\nCould not apply:\n${indent(refusals.join("\n"))}`;
}

export function renderExportedDataset({ files, openDisputes }: ExportedDataset, isDropping = false): string {
  const open = `${counted(openDisputes, "open dispute")} changed nothing. To see ${openDisputes === 1 ? "it" : "them"}: corrigenda disputes`;
  return [
    ...files.map((file) => renderExportedFile(file, isDropping)),
    ...(openDisputes > 0 ? [inStudy(open)] : []),
  ].join("\n");
}
