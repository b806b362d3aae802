import { distinct, inReadingOrder } from "../collections.js";
import { type Block, rateCell, type Section, table } from "../document.js";
import { type Report, SPLITS, type Split } from "../model.js";
import { AGREEMENT_HEAD, f1Cell, POOLED_NAME, sideBySide } from "./scores.js";

const auditorOf = ({ auditor }: { auditor: string }): string =>
  auditor === POOLED_NAME ? auditor : `audited by ${auditor}`;

function splitTable({ auditors, pooled }: Report, by: Split["by"]): Block[] {
  const own = auditors.flatMap(({ name, splits }) =>
    splits.filter((split) => split.by === by).map((split) => ({ auditor: name, ...split })),
  );
  if (distinct(own.map(({ name }) => name)).length < 2) return [];
  const together = (pooled?.splits ?? [])
    .filter((split) => split.by === by && by === "format")
    .map((split) => ({ auditor: POOLED_NAME, ...split }));
  const parts = [...own, ...together].sort((a, b) => inReadingOrder(a.name, b.name));
  const hasF1 = parts.some(({ vsSealedKey, vsAdjudicatedKey }) => (vsSealedKey.f1 ?? vsAdjudicatedKey.f1) !== null);
  const rows = parts.map((part) => [
    { text: part.name, aside: auditors.length > 1 ? auditorOf(part) : "" },
    ...sideBySide(part, ({ verdict }) => rateCell(verdict)),
    ...(hasF1 ? [distinct(sideBySide(part, ({ f1 }) => f1Cell(f1))).join(" → ")] : []),
  ]);
  const heading = `${by[0]?.toUpperCase()}${by.slice(1)}`;
  return table(`By ${by}`, [heading, ...AGREEMENT_HEAD, ...(hasF1 ? ["F1"] : [])], rows);
}

export function splitsSection(report: Report): Section {
  return { id: "splits", title: "Agreement in parts", blocks: SPLITS.flatMap((by) => splitTable(report, by)) };
}
