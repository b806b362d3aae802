import { counted } from "../protocol/wording.js";
import { distinct } from "./collections.js";
import type { ReportDocument } from "./document.js";
import { listed } from "./figures.js";
import type { Report } from "./model.js";
import { calibrationSection } from "./sections/calibration.js";
import { claimsSection } from "./sections/claims.js";
import { commitmentSection } from "./sections/commitment.js";
import { comparisonsSection } from "./sections/comparisons.js";
import { keySection } from "./sections/key.js";
import { logsSection } from "./sections/logs.js";
import { measuresSection } from "./sections/measures.js";
import { mirrorsSection } from "./sections/mirrors.js";
import { scoresSection } from "./sections/scores.js";
import { splitsSection } from "./sections/splits.js";

const SECTIONS = [
  commitmentSection,
  keySection,
  scoresSection,
  measuresSection,
  splitsSection,
  logsSection,
  comparisonsSection,
  calibrationSection,
  mirrorsSection,
  claimsSection,
];

export const COLOPHON_OPENING = "Computed by Corrigenda from the ledger of study";

function titleOf({ study, rounds }: Report): string {
  const current = rounds.filter(({ supersededBy }) => !supersededBy);
  const files = distinct(current.flatMap(({ author, sources }) => (author === "source" ? sources : [])));
  if (study.title) return study.title;
  if (files.length > 0) return `Audit of ${files.length > 3 ? counted(files.length, "file") : listed(files)}`;
  return current.length > 0 ? `Audit of ${counted(current.length, "round")}` : "An empty study";
}

/** Puts the report into words. A section with nothing to say is left out. */
export function writeUp(report: Report): ReportDocument {
  const { study, rounds, finding } = report;
  const sections = rounds.length === 0 ? [] : SECTIONS.map((section) => section(report));
  return {
    title: titleOf(report),
    finding,
    sections: sections.filter(({ answer, blocks }) => answer || blocks.length > 0),
    colophon: `${COLOPHON_OPENING} ${study.id}, at entry ${study.entries} with head ${study.head}.`,
  };
}
