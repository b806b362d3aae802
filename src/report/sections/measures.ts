import { type Block, type Cell, paragraph, rateCell, type Section, table } from "../document.js";
import type { BoundedMeasure, Report } from "../model.js";
import { boundsRows, f1Cell, isScored, type ScoredAuditor, sideBySide } from "./scores.js";

const DEFINITIONS =
  "Detection and the first faulty step are over items keyed FAULTY, and false alarms over items keyed VALID. Step precision and recall are over the steps that the key labels, clustered by item.";

function stepTable(auditor: ScoredAuditor): Block[] {
  const { detection, falseAlarms } = auditor.vsSealedKey;
  if (detection.of + falseAlarms.of === 0) return [];
  const row = (name: string, measure: BoundedMeasure | "stepPrecision" | "stepRecall"): Cell[] => [
    name,
    ...sideBySide(auditor, (scores) => rateCell(scores[measure])),
  ];
  const bounded = (name: string, measure: BoundedMeasure): Cell[][] => [
    row(name, measure),
    ...boundsRows(auditor, measure),
  ];
  return table(
    auditor.name,
    ["Measure", "Against the sealed key", "Against the adjudicated key"],
    [
      ...bounded("Detection", "detection"),
      ...bounded("False alarms", "falseAlarms"),
      ...bounded("First faulty step", "firstStep"),
      row("Step precision", "stepPrecision"),
      row("Step recall", "stepRecall"),
      ["ProcessBench F1", ...sideBySide(auditor, ({ f1 }) => f1Cell(f1))],
      ...boundsRows(auditor, "f1"),
      ...(auditor.meanGroupF1 ? [["Mean F1 of the groups", ...sideBySide(auditor.meanGroupF1, f1Cell)]] : []),
    ],
  );
}

export function measuresSection({ auditors }: Report): Section {
  const tables = auditors.filter(isScored).flatMap(stepTable);
  return {
    id: "measures",
    title: "Finding the faults",
    blocks: [...paragraph(tables.length > 0 ? DEFINITIONS : ""), ...tables],
  };
}
