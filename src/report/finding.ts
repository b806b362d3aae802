/** The result in a sentence. It is about the key's correctness alone: the commitment has its own. */
import { counted, withCommas } from "../protocol/wording.js";
import { percent, span } from "./figures.js";
import type { KeyErrors, Results } from "./model.js";

function errorsFound({ items, confirmed, conceded, open }: KeyErrors, noun: string): string {
  const all = counted(items, noun);
  const disputes = `${counted(open, "dispute")} ${open === 1 ? "is" : "are"} open`;
  if (confirmed + conceded === 0)
    return `No error is confirmed in the sealed key of ${all}${open > 0 ? `, and ${disputes}` : ""}`;
  const basis =
    confirmed === 0 ? " by its author's concession" : conceded > 0 ? ` (${withCommas(conceded)} only conceded)` : "";
  const found = `The sealed key is wrong on at least ${withCommas(confirmed + conceded)} of ${all}${basis}`;
  return open > 0 ? `${found}, and ${disputes}` : found;
}

function errorRate({ estimate, unsampledRounds, spotChecks }: KeyErrors): string {
  if (!estimate) {
    const lack = spotChecks.ruled > 0 ? "no spot check has given a result" : "no spot check is ruled";
    return `${lack}, so its error rate is unknown`;
  }
  if (unsampledRounds.length > 0) return "spot checks bound its error rate in only some rounds";
  if (estimate.low === estimate.high) return `with every item judged, its error rate is ${percent(estimate.value)}`;
  const checks = `${counted(spotChecks.ruled, "spot check")} ${spotChecks.ruled === 1 ? "puts" : "put"} its error rate`;
  // With no error in the sample the estimate is only the floor, and would read as more than a few checks can show.
  return spotChecks.wrong === 0
    ? `${checks} between ${percent(estimate.low)} and ${percent(estimate.high)} (95% interval)`
    : `${checks} at ${percent(estimate.value)} (95% interval ${span(estimate.low, estimate.high)})`;
}

export function findingOf({ rounds, keyErrors }: Results): string {
  if (rounds.length === 0) return "The study has no round yet, so it shows nothing.";
  if (keyErrors.items === 0) return "No key is revealed, so the study shows nothing yet about a key or an auditor.";
  const isAllValid = rounds.every((round) => round.allKeyedValid || !round.keyErrors);
  return `${errorsFound(keyErrors, isAllValid ? "worked solution" : "item")}; ${errorRate(keyErrors)}.`;
}
