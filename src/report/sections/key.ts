import { BASES } from "../../protocol/ruling.js";
import { counted, withCommas } from "../../protocol/wording.js";
import { type Block, type Cell, paragraph, rateCell, type Section, table } from "../document.js";
import { fraction, listed, percent, roundsNamed, sentences, span } from "../figures.js";
import type { KeyErrors, Report, RoundReport } from "../model.js";

function answerOf({ items, confirmed, conceded, open, estimate }: KeyErrors): string {
  if (items === 0) return "Not known until reveal and adjudication.";
  const found = [
    confirmed > 0 && `${counted(confirmed, "item")} amended by a ruling`,
    conceded > 0 && `${counted(conceded, "item")} amended by concession`,
    open > 0 && `${counted(open, "dispute")} open`,
  ].filter(Boolean);
  if (confirmed + conceded > 0) return `Not everywhere: ${found.join(", ")}.`;
  if (open > 0) return `Not known yet: ${found.join(", ")}, and no error confirmed.`;
  if (!estimate) return "Not known. No error was found, and no spot check bounds those that nobody saw.";
  return estimate.high === 0
    ? "No error was found, and every item was judged afresh."
    : `No error was found. Up to ${percent(estimate.high)} of its items could still be wrong.`;
}

function floorOf({ items, confirmed, conceded, byBasis, retired, open, unresolved }: KeyErrors): string {
  const amended = confirmed + conceded;
  const bases = BASES.filter((basis) => byBasis[basis] > 0).map((basis) => `${withCommas(byBasis[basis])} ${basis}`);
  return sentences(
    amended === 0
      ? `None of the ${counted(items, "item")} is amended.`
      : `The key is amended on ${fraction({ count: amended, of: items })} items, or ${percent(amended / items)} (basis: ${listed(bases)}). That is a floor, not an estimate.`,
    retired > 0 && `Retired as ambiguous, and left out of every score: ${withCommas(retired)} of those.`,
    open + unresolved > 0 &&
      `The sealed label stands under ${listed([open > 0 && counted(open, "open dispute"), unresolved > 0 && counted(unresolved, "unresolved dispute")].filter((part) => part !== false))}.`,
  );
}

function estimateOf({ estimate, spotChecks, unsampledRounds, items }: KeyErrors): string {
  const { wrong, right, unresolved } = spotChecks;
  if (!estimate) {
    return "There is no estimate of the error rate. Disputes are not a sample, since an error that the key and the auditors share opens none: only ruled spot checks can give one.";
  }
  const [fewest, most] = [estimate.low, estimate.high].map((share) => withCommas(Math.round(share * items)));
  return sentences(
    `Among the items that no dispute amended, spot checks found ${fraction({ count: wrong, of: wrong + right })} wrong.`,
    unresolved > 0 &&
      `The interval allows for either result in ${counted(unresolved, "further check")} left unresolved or passed over.`,
    `With the floor, the estimated error rate is ${percent(estimate.value)} (exact 95% interval ${span(estimate.low, estimate.high)}, or ${fewest} to ${most} items).`,
    unsampledRounds.length > 0 &&
      `No spot check speaks for ${roundsNamed(unsampledRounds)}: there the estimate counts only the floor, and the upper end every item.`,
  );
}

function outlookOf({ outlook }: KeyErrors, rounds: number): string {
  const each = rounds > 1 ? " in each round" : "";
  const bounds = outlook.map(({ spotChecks, high }, index) =>
    index === 0
      ? `${counted(spotChecks, "spot check")}${each} would bound the error rate at ${percent(high)}`
      : `${withCommas(spotChecks)} at ${percent(high)}`,
  );
  return bounds.length === 0 ? "" : `If they found no further error, ${listed(bounds)}.`;
}

/** A slip in a worked solution is easily quoted as a wrong answer. */
function scopeOf(rounds: RoundReport[]): string {
  const ids = rounds.filter(({ allKeyedValid }) => allKeyedValid).map(({ id }) => id);
  if (ids.length === 0) return "";
  return sentences(
    `In ${roundsNamed(ids)} the key says only that every worked solution is valid. An amendment there is about a step, and the final answer may still be right.`,
    !rounds.some(({ kind, keyErrors }) => kind === "answer" && keyErrors) && "No revealed round audits final answers.",
  );
}

function roundRow({ id, kind }: RoundReport, errors: KeyErrors, namesKind: boolean): Cell[] {
  const { items, confirmed, conceded, open, spotChecks, estimate } = errors;
  return [
    { text: id, aside: !namesKind ? "" : kind === "answer" ? "answers" : "steps" },
    {
      text: fraction({ count: confirmed + conceded, of: items }),
      aside: conceded > 0 ? `${withCommas(conceded)} conceded` : "",
    },
    withCommas(open),
    spotChecks.drawn === 0 ? "none drawn" : fraction({ count: spotChecks.ruled, of: spotChecks.drawn }),
    estimate ? { text: percent(estimate.value), aside: span(estimate.low, estimate.high) } : "no estimate",
  ];
}

function blocksOf({ keyErrors, rounds, authors }: Report): Block[] {
  const isMixed = rounds.some(({ kind }) => kind !== rounds[0]?.kind);
  const rows = rounds.flatMap((round) => (round.keyErrors ? [roundRow(round, round.keyErrors, isMixed)] : []));
  const byAuthor = authors.map(({ name, amended }) => [name, rateCell(amended)]);
  return [
    ...paragraph(scopeOf(rounds)),
    ...paragraph(floorOf(keyErrors)),
    ...paragraph(sentences(estimateOf(keyErrors), outlookOf(keyErrors, rows.length))),
    ...table(
      "By round",
      ["Round", "Items amended", "Open disputes", "Spot checks ruled", "Error rate"],
      rows.length > 1 ? rows : [],
    ),
    ...table("By author", ["Author", "Items amended"], authors.some(({ name }) => name !== "source") ? byAuthor : []),
  ];
}

export function keySection(report: Report): Section {
  const blocks = report.keyErrors.items === 0 ? [] : blocksOf(report);
  return { id: "key", title: "Was the key right?", answer: answerOf(report.keyErrors), blocks };
}
