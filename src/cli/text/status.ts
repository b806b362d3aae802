import { counted, inDollars, withCommas } from "../../protocol/wording.js";
import type { AuditorStatus, NextStep, RoundStatus, Status } from "../../study/status.js";
import { columns, indent, inStudy, oneLine } from "../output.js";

const COMMITMENT_ANSWERS: Record<RoundStatus["commitment"]["status"], string> = {
  sealed: "Not known until reveal: it is sealed",
  verified: "Yes: verified",
  mismatch: "Not shown: mismatch",
  withheld: "Not known: withheld",
};

function commitmentLine({ commitment: { status, sha256, bytes } }: RoundStatus): string {
  return `${COMMITMENT_ANSWERS[status]} (SHA-256 ${sha256.slice(0, 12)}…${bytes === null ? "" : `, ${counted(bytes, "byte")}`})`;
}

function correctnessLine({ amended, auditors, disputes, spotChecks, unresolved }: RoundStatus): string {
  if (!amended) return "Not known until reveal and adjudication";
  const facts = [
    amended.confirmed > 0 && `${counted(amended.confirmed, "error")} confirmed`,
    amended.conceded > 0 && `${counted(amended.conceded, "error")} conceded`,
    `${counted(disputes.open, "dispute")} open`,
    unresolved > 0 && `${withCommas(unresolved)} unresolved`,
    spotChecks.open + spotChecks.ruled > 0 &&
      `${spotChecks.ruled} of ${counted(spotChecks.open + spotChecks.ruled, "spot check")} ruled`,
  ];
  const isExamined = auditors.some(({ answered }) => answered > 0) || spotChecks.ruled > 0;
  const isSettled = isExamined && disputes.open + spotChecks.open + unresolved === 0;
  const answer = amended.confirmed + amended.conceded > 0 ? "No" : isSettled ? "No error found" : "Not known yet";
  return `${answer}: ${facts.filter(Boolean).join(", ")}`;
}

function auditorLine({ checked, items }: RoundStatus, auditor: AuditorStatus): string {
  const { channel, answered, noVerdict, owed, closedOut, timings } = auditor;
  const coverage = `evaluated ${counted(checked.claims, "claim")} in ${withCommas(checked.items)} of ${counted(items, "item")}`;
  const facts = [
    channel === "checker" ? coverage : `${withCommas(answered)} filed`,
    noVerdict > 0 && `${withCommas(noVerdict)} with no verdict`,
    owed > 0 && `${withCommas(owed)} owed`,
    closedOut !== null && `closed out (${oneLine(closedOut, 60)})`,
    ...timings.filter((timing) => timing !== "blind"),
  ];
  return facts.filter(Boolean).join(", ");
}

export function renderRound(round: RoundStatus): string {
  const { id, kind, items, author, sources, past, supersededBy } = round;
  const from = sources.length > 0 ? `from ${oneLine(sources.join(", "), 70)}` : `by ${author}`;
  const labels = [past && `retrospective (${past})`, supersededBy && `superseded by ${supersededBy}`].filter(Boolean);
  const rows = [
    ["Did the key stay unchanged?", commitmentLine(round)],
    ["Was the key right?", correctnessLine(round)],
    ...round.auditors.map((auditor) => [`Auditor ${oneLine(auditor.name, 40)}`, auditorLine(round, auditor)]),
  ];
  return `${[`Round ${id}: ${counted(items, `${kind} item`)} ${from}`, ...labels].join(", ")}\n${indent(columns(rows))}`;
}

export function renderNextSteps(next: Pick<NextStep, "text" | "command">[]): string {
  if (next.length === 0) return inStudy("Nothing is owed. Read the report: corrigenda report");
  return `Next:\n${next.map(({ text, command }) => `  ${text}\n    ${inStudy(command)}`).join("\n")}`;
}

export function renderSpending(spending: Status["spending"]): string {
  const bills = spending.map(({ actor, calls, cost, unpriced }) => {
    const unknown = unpriced > 0 ? `, and ${counted(unpriced, "reply", "replies")} of unknown price` : "";
    return `${actor}: ${counted(calls, "call")}, ${inDollars(cost)}${unknown}`;
  });
  return bills.join("\n");
}

export function renderStatus({ study, rounds, spending, next }: Status): string {
  const deviations = study.deviations > 0 ? `, ${counted(study.deviations, "deviation")} from the plan` : "";
  const heading = `Study ${oneLine(study.title ?? study.id)}: ${counted(study.entries, "entry", "entries")}${deviations}`;
  const start = { text: "The study has no round yet.", command: "corrigenda audit FILE" };
  const steps = renderNextSteps(rounds.length + next.length > 0 ? next : [start]);
  return [heading, ...rounds.map(renderRound), renderSpending(spending), steps].filter(Boolean).join("\n\n");
}
