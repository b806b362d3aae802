/** Builds the report from a study's summary and one pass over its revealed items. The same study gives the same report. */
import type { Dossier } from "../protocol/dossier.js";
import { currentRounds, type Round, type Study } from "../protocol/state.js";
import { wilson } from "../stats/rate.js";
import { claimsBoundary } from "./claims/boundary.js";
import type { Facts } from "./claims/check.js";
import { distinct } from "./collections.js";
import { findingOf } from "./finding.js";
import { keyErrorsOf } from "./key-errors.js";
import { mirrorReport } from "./mirrors.js";
import type { Report, Results, RoundReport } from "./model.js";
import { type RevealedItem, revealedItems, revealedRounds } from "./revealed-item.js";
import { RoundTally } from "./round-tally.js";
import { AuditorTally } from "./scores/auditor-tally.js";
import { auditorsOf, describeAuditors } from "./scores/auditors.js";
import { ComparisonTally } from "./scores/comparisons.js";
import { PooledTally } from "./scores/pooled.js";
import { possibleKeys } from "./scores/possible-keys.js";

export interface ReportSource extends Pick<Facts, "study" | "timestamps"> {
  head: { seq: number; hash: string };
  dossiers(round: string): Iterable<Dossier>;
}

function describeRound(study: Study, round: Round, tally: RoundTally | undefined): RoundReport {
  const { id, seal, reveal, status } = round;
  return {
    id,
    items: seal.items,
    commitment: { ...seal.commitment, status },
    keyErrors: tally ? keyErrorsOf(study, [tally]) : null,
    kind: seal.kind,
    format: seal.format,
    author: seal.author,
    sources: reveal?.sources?.map(({ name }) => name) ?? [],
    allKeyedValid: seal.author === "source" && tally?.allKeyedValid === true,
    past: seal.past ?? null,
    supersededBy: study.rounds.find((other) => other.seal.supersedes === id)?.id ?? null,
    times: {
      sealed: seal.time,
      lastAudit: tally?.lastAudit ?? null,
      revealed: reveal?.time ?? null,
      lastDecision: tally?.lastDecision ?? null,
    },
  };
}

function describeAuthors(study: Study, tallies: RoundTally[]): Results["authors"] {
  return distinct(tallies.map(({ round }) => round.seal.author)).map((name) => {
    const own = tallies.filter(({ round }) => round.seal.author === name);
    const { confirmed, conceded, items } = keyErrorsOf(study, own);
    return { name, amended: wilson(confirmed + conceded, items) };
  });
}

/** `onItem` lets a caller gather more in the same pass. */
export function buildReport(source: ReportSource, onItem?: (item: RevealedItem) => void): Report {
  const { study, head, timestamps } = source;
  const rounds = new Map(revealedRounds(study).map((round) => [round, new RoundTally(round)]));
  const actors = auditorsOf(study);
  const auditors = actors.map(({ name }) => new AuditorTally(name));
  const pairs = new ComparisonTally(actors);
  const pooled = new PooledTally(study);
  const mirrors: Dossier[] = [];
  for (const item of revealedItems(study, source.dossiers)) {
    rounds.get(item.round)?.addItem(item);
    const possible = possibleKeys(item);
    const verdicts = auditors.map((auditor) => auditor.addItem(item, possible));
    pairs.addItem(item, verdicts);
    pooled.addItem(item, possible);
    if (item.origin.mirror) mirrors.push(item.dossier);
    onItem?.(item);
  }
  const tallies = [...rounds.values()];
  const results: Results = {
    study: { id: study.id, title: study.plan.title ?? null, entries: head.seq, head: head.hash },
    rounds: study.rounds.map((round) => describeRound(study, round, rounds.get(round))),
    auditors: describeAuditors(study, auditors),
    pooled: pooled.scores(),
    authors: describeAuthors(study, tallies),
    comparisons: pairs.comparisons(),
    agreement: pairs.agreement(),
    keyErrors: keyErrorsOf(study, tallies),
    mirrors: mirrorReport(study, mirrors, source.dossiers),
  };
  const boundary = claimsBoundary({ study, rounds: currentRounds(study), tallies, results, timestamps });
  return { finding: findingOf(results), ...results, ...boundary };
}
