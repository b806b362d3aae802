import type { Certificate } from "../../checker/certificate.js";
import type { Finding } from "../../protocol/ruling.js";
import type { Argument, BlindItem } from "../../protocol/views.js";
import { choiceLetter, describeFinding } from "../../protocol/wording.js";
import type { DisputeReport } from "../../study/adjudication/disputes.js";
import { columns, indent, oneLine } from "../output.js";

/** Marks every line of users' text, so that none can pass for ours. */
const quoted = (text: string): string => text.replace(/^/gm, "│ ");

export function renderItem({ problem, steps = [], choices = [] }: BlindItem, inQuestion: number | null): string {
  const part = (name: string, text: string): string => `${name.padStart(5)} ${indent(text, "      ").trimStart()}`;
  const lines = [
    ...choices.map((choice, index) => part(`(${choiceLetter(index)})`, choice)),
    ...steps.map((step, index) => part(`${index + 1 === inQuestion ? "▶ " : ""}${index + 1}.`, step)),
  ];
  return quoted([problem, ...lines].join("\n"));
}

function argumentRows({ finding, note, repair, from = "" }: Argument, name: string, width: number): string[][] {
  const said = `${oneLine(describeFinding(finding), width)}${note ? `: ${oneLine(note, width)}` : ""}`;
  return [[oneLine(from, 30) || name, said], ...(repair ? [["", `repair: ${oneLine(repair, width)}`]] : [])];
}

interface Case {
  arguments: Argument[];
  certificates: Certificate[];
  lints: string[];
}

/** The arguments side by side, then the mechanical evidence. */
export function caseRows({ arguments: sides, certificates, lints }: Case, width: number): string[][] {
  return [
    ...sides.flatMap((side, index) => argumentRows(side, `argument ${index + 1}`, width)),
    ...certificates.flatMap(({ claim, why }) => [
      ["certificate", `“${oneLine(claim, width)}”`],
      ["", oneLine(why, width)],
    ]),
    ...lints.map((lint) => ["lint", oneLine(lint, width)]),
  ];
}

export function describeOutcome({ finding, basis }: { finding: Finding | null; basis: string | null }): string {
  return finding ? `${oneLine(describeFinding(finding))} (${basis})` : "open";
}

export function renderDispute(dispute: DisputeReport): string {
  const { id, round, item, step, kind, text, response, rulings } = dispute;
  const width = text ? Number.POSITIVE_INFINITY : 160;
  const rows = [
    ...caseRows(dispute, width),
    ...(response
      ? [["author", `${response.stance}s${response.reason ? `: ${oneLine(response.reason, width)}` : ""}`]]
      : []),
    ...rulings.map((ruling) => [
      `ruling by ${ruling.by}`,
      `${describeOutcome(ruling)}: ${oneLine(ruling.reason, width)}`,
    ]),
  ];
  const heading = `${id}  item ${oneLine(item, 60)}${step === null ? "" : `, step ${step}`} (${round})  ${kind}  ${describeOutcome(dispute)}`;
  const asked = (text || kind === "objection") && dispute.question;
  const body = [text && renderItem(text, step), asked, columns(rows)].filter(Boolean).join("\n");
  return body ? `${heading}\n${indent(body, "    ")}` : heading;
}

export function renderDisputes(all: DisputeReport[]): string {
  const disputes = all.filter(({ kind, text }) => text || kind !== "spot-check");
  const spotChecks = all.filter((dispute) => !disputes.includes(dispute));
  const drawn = spotChecks.map((check) => [
    check.id,
    `item ${oneLine(check.item, 60)} (${check.round})`,
    describeOutcome(check),
  ]);
  return [
    disputes.length > 0 ? disputes.map(renderDispute).join("\n\n") : "No disputes.",
    ...(drawn.length > 0 ? [`Spot checks, drawn at random and judged afresh:\n${indent(columns(drawn))}`] : []),
  ].join("\n\n");
}
