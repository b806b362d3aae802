import { type Block, type Cell, paragraph, rateCell, type Section, table } from "../document.js";
import type { BoundedMeasure, Report } from "../model.js";
import { boundsRows, f1Cell, isScored, type ScoredAuditor, sideBySide } from "./scores.js";

const DEFINITIONS =
  "Detection and the first faulty step are over items keyed FAULTY, and false alarms over items keyed VALID. Step precision and recall are over the steps that the key labels, clustered by item.";

function stepTable(auditor: ScoredAuditor): Block[] {
  const rate = (name: string, measure: BoundedMeasure | "stepPrecision" | "stepRecall"): Cell[][] => {
    const rates = sideBySide(auditor, (scores) => scores[measure]);
    return rates.some(({ of }) => of > 0) ? [[name, ...rates.map(rateCell)]] : [];
  };
  const bounded = (name: string, measure: BoundedMeasure): Cell[][] =>
    rate(name, measure).flatMap((row) => [row, ...boundsRows(auditor, measure)]);
  const f1 = (name: string, values: (number | null)[]): Cell[][] =>
    values.some((value) => value !== null) ? [[name, ...values.map(f1Cell)]] : [];
  const { meanGroupF1 } = auditor;
  return table(
    auditor.name,
    ["Measure", "Against the sealed key", "Against the adjudicated key"],
    [
      ...bounded("Detection", "detection"),
      ...bounded("False alarms", "falseAlarms"),
      ...bounded("First faulty step", "firstStep"),
      ...rate("Step precision", "stepPrecision"),
      ...rate("Step recall", "stepRecall"),
      ...f1("ProcessBench F1", [auditor.vsSealedKey.f1, auditor.vsAdjudicatedKey.f1]).flatMap((row) => [
        row,
        ...boundsRows(auditor, "f1"),
      ]),
      ...f1("Mean F1 of the groups", meanGroupF1 ? [meanGroupF1.vsSealedKey, meanGroupF1.vsAdjudicatedKey] : []),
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
