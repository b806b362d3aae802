import { counted, withCommas } from "../../protocol/wording.js";
import { addTo, distinct } from "../collections.js";
import { type Block, type Cell, type List, list, NO_FIGURE, paragraph, rateCell, type Section } from "../document.js";
import { listed, percent, sentences, span } from "../figures.js";
import type { AuditorReport, BothKeys, BoundedMeasure, Report, Scores } from "../model.js";
import { fieldOf } from "../scores/auditors.js";

export const AGREEMENT_HEAD = ["Agreement with the sealed key", "With the adjudicated key"];
export const POOLED_NAME = "auditors together";

export type ScoredAuditor = AuditorReport & BothKeys<Scores>;
export const isScored = (auditor: AuditorReport): auditor is ScoredAuditor => auditor.vsSealedKey !== null;

export function sideBySide<Value, Shown>(both: BothKeys<Value>, show: (value: Value) => Shown): Shown[] {
  return [show(both.vsSealedKey), show(both.vsAdjudicatedKey)];
}

export const f1Cell = (f1: number | null): string => (f1 === null ? NO_FIGURE : percent(f1));

/** A row under a measure, where something could still move it. */
export function boundsRows(scores: BothKeys<Scores>, measure: BoundedMeasure | "f1"): Cell[][] {
  const cells = sideBySide(scores, ({ bounds: { [measure]: bounds } }) =>
    bounds && percent(bounds.worst) !== percent(bounds.best) ? span(bounds.worst, bounds.best) : "",
  );
  return cells.some(Boolean) ? [["worst to best case", ...cells].map((text) => ({ text, isMinor: true }))] : [];
}

const hasRivals = (auditor: AuditorReport): auditor is AuditorReport & { rank: { of: number } } =>
  auditor.rank !== null && auditor.rank.of > 1;

function agreementTable({ auditors, pooled }: Report): Block[] {
  const scored = auditors.filter(isScored);
  const fields = distinct(scored.flatMap((auditor) => (hasRivals(auditor) ? [fieldOf(auditor)] : [])));
  const isRanked = fields.length > 0;
  const place = (auditor: AuditorReport): number =>
    hasRivals(auditor)
      ? fields.indexOf(fieldOf(auditor)) * scored.length + auditor.rank.vsAdjudicatedKey
      : fields.length * scored.length + 1;
  const rowsOf = (name: string, scores: BothKeys<Scores>, rank?: AuditorReport["rank"]): Cell[][] => {
    const ranks: Cell =
      rank && rank.of > 1
        ? { text: `${rank.vsSealedKey} → ${rank.vsAdjudicatedKey}`, aside: fields.length > 1 ? `of ${rank.of}` : "" }
        : "";
    return [
      [name, ...sideBySide(scores, ({ verdict }) => rateCell(verdict)), ...(isRanked ? [ranks] : [])],
      ...boundsRows(scores, "verdict"),
    ];
  };
  const rows = [
    ...scored.sort((a, b) => place(a) - place(b)).flatMap((auditor) => rowsOf(auditor.name, auditor, auditor.rank)),
    ...(pooled ? rowsOf(POOLED_NAME, pooled) : []),
  ];
  const head = ["Auditor", ...AGREEMENT_HEAD, ...(isRanked ? ["Rank"] : [])];
  return rows.length > 0 ? [{ kind: "table", head, rows, isEssential: true }] : [];
}

function noteOn(auditor: AuditorReport): string {
  const { answered, noVerdict, upheld, labels, logged } = auditor;
  const causes = Object.entries(auditor.noVerdictCauses)
    .map(([cause, count]) => `${withCommas(count)} ${cause}`)
    .join(", ");
  const facts = [
    `${counted(answered, "audit")}${isScored(auditor) ? "" : ", not scored before reveal"}`,
    noVerdict > 0 && `${withCommas(noVerdict)} more with no verdict${causes ? ` (${causes})` : ""}`,
    upheld > 0 && `${counted(upheld, "upheld defect")} that the key lacked`,
    ...labels,
    logged &&
      logged.readDifferently > 0 &&
      `${counted(logged.readDifferently, "answer")} read differently from its log`,
  ];
  return `${facts.filter(Boolean).join("; ")}.`;
}

/** Auditors of whom the same is said share a line. */
function notesOn(auditors: AuditorReport[]): List["items"] {
  const names = new Map<string, string[]>();
  for (const auditor of auditors) addTo(names, noteOn(auditor), auditor.name);
  return [...names].map(([text, alike]) => {
    if (alike.length === 1) return { lead: `${alike[0]}:`, text };
    return { lead: names.size === 1 ? "Each auditor:" : `Each of ${listed(alike, alike.length)}:`, text };
  });
}

/** What `audit` and `play` print. */
export function scoreSummary(report: Report): Block[] {
  return [...agreementTable(report), ...list(undefined, notesOn(report.auditors))];
}

export function scoresSection(report: Report): Section {
  const scored = report.auditors.filter(isScored);
  const isMovable = scored.some(
    (auditor) => boundsRows(auditor, "verdict").length + boundsRows(auditor, "f1").length > 0,
  );
  const caution = sentences(
    "These figures are agreement with a key, not accuracy. Each is followed by its 95% interval.",
    "Scores against the adjudicated key favour those who raised the disputes: an error that nobody disputed stays in it.",
    isMovable && "The worst and best case allow for every audit with no verdict and every undecided dispute.",
    scored.some(hasRivals) &&
      "Ranks are under the sealed key, then the adjudicated key, among auditors of the same items.",
  );
  return {
    id: "scores",
    title: "Auditors against both keys",
    blocks: [...paragraph(scored.length > 0 ? caution : ""), ...scoreSummary(report)],
  };
}
