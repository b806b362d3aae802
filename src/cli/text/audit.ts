import { counted } from "../../protocol/wording.js";
import type { AuditResult } from "../../study/audit/audit.js";
import { oneLine } from "../output.js";
import { renderDispute } from "./disputes.js";
import { renderScores } from "./report.js";
import { renderNextSteps, renderRound, renderSpending } from "./status.js";

export function renderAudit(result: AuditResult): string {
  const { audited, strongest, status, unfinished } = result;
  const rounds = status.rounds.filter(({ id }) => audited.includes(id));
  const open = rounds.reduce((sum, { disputes }) => sum + disputes.open, 0);
  const next = status.next.filter(({ round }) => audited.includes(round));
  const isRevealed = rounds.every(({ amended }) => amended);
  const hasOnlyChecker = rounds.every(({ auditors }) => auditors.every(({ channel }) => channel === "checker"));
  const addModel = {
    text: "The checker refutes only what it can evaluate. A model audits the rest.",
    command: "corrigenda audit FILE --auditor openai:MODEL",
  };
  const seeAll = { text: `See all ${counted(open, "open dispute")}.`, command: "corrigenda disputes" };
  const steps = [...(open > strongest.length ? [seeAll] : []), ...next, ...(hasOnlyChecker ? [addModel] : [])];
  return [
    ...rounds.map(renderRound),
    ...(isRevealed && !hasOnlyChecker ? [renderScores(result)] : []),
    ...(status.spending.length > 0 ? [renderSpending(status.spending)] : []),
    ...(open > 0
      ? [
          open > strongest.length
            ? `The strongest ${strongest.length} of ${counted(open, "open dispute")}:`
            : "Open disputes:",
        ]
      : []),
    ...strongest.map(renderDispute),
    ...(open > 0 ? ["A dispute is not yet a finding: the key stands until an adjudicator rules."] : []),
    ...(open === 0 && isRevealed
      ? ["No dispute is open. That does not show that the key is right: only spot checks bound its error rate."]
      : []),
    `The report is in ${oneLine(result.page)}`,
    // A bare `audit FILE` would resume with no cap, so what is unfinished gives its own next step.
    ...(unfinished.length > 0 ? [] : [renderNextSteps(steps)]),
  ].join("\n\n");
}
