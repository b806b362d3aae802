import { counted, withCommas } from "../../protocol/wording.js";
import { type Cell, paragraph, rateCell, type Section, table } from "../document.js";
import { sentences } from "../figures.js";
import type { Comparison, PairedCounts, Report } from "../model.js";
import { sideBySide } from "./scores.js";

function pairedCell({ onlyFirstAgrees, onlySecondAgrees, p }: PairedCounts): Cell {
  const text = `${withCommas(onlyFirstAgrees)} against ${withCommas(onlySecondAgrees)}`;
  return { text, aside: p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}` };
}

const pairOf = ({ first, second }: Comparison): string => `${first} and ${second}`;

function sharedErrorRow(comparison: Comparison): Cell[] {
  const { bothDisagree, expectedByChance, sameError } = comparison.vsAdjudicatedKey;
  return [pairOf(comparison), rateCell(bothDisagree), expectedByChance.toFixed(1), rateCell(sameError)];
}

export function comparisonsSection({ comparisons, agreement }: Report): Section {
  const alphas = agreement.map(({ kind, items, alpha }) => {
    const subject = `Krippendorff's alpha over the ${kind === "answer" ? "answers" : "verdicts"} on ${counted(items, "item")}`;
    return `${subject} is ${alpha === null ? "undefined, since all are the same" : alpha.toFixed(3)}.`;
  });
  const method = sentences(
    "Each pair is compared on the items where both gave a verdict, by McNemar's exact test.",
    comparisons.length > 1 && "The p-values are not adjusted for the number of pairs.",
    ...alphas,
    "An error below is a disagreement with the key: where auditors share one, it may be the key that is wrong.",
  );
  const paired = comparisons.map((one) => [pairOf(one), withCommas(one.items), ...sideBySide(one, pairedCell)]);
  return {
    id: "comparisons",
    title: "Auditors against each other",
    blocks: [
      ...paragraph(comparisons.length > 0 ? method : ""),
      ...table(
        "Items where only the first agrees, against only the second",
        ["Pair", "Items", "Sealed key", "Adjudicated key"],
        paired,
      ),
      ...table(
        "Shared errors, against the adjudicated key",
        ["Pair", "Both disagree with it", "If independent", "Of those, the same error"],
        comparisons.map(sharedErrorRow),
      ),
    ],
  };
}
