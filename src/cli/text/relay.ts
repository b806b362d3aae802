import { counted } from "../../protocol/wording.js";
import type { ReadPart } from "../../study/exchange/index.js";
import type { Hashed, Planned, Revealed, Sealed, Submitted } from "../../study/relay/index.js";
import { columns, indent, oneLine } from "../output.js";
import { renderDisputes } from "./disputes.js";
import { renderRound } from "./status.js";

const PARTS_SHOWN = 60;

export function renderPlanned({ changed, deviations, drawn }: Planned): string {
  if (changed.length === 0) return "This plan is in force. Nothing has changed.";
  const how = deviations.length > 0 ? `as deviation ${deviations.length}` : "as the study's plan";
  return `Recorded ${how}. Changed: ${changed.join(", ")}.${drawn > 0 ? `\nDrew ${counted(drawn, "further spot check")}.` : ""}`;
}

export function renderSealed({
  id,
  items,
  kind,
  author,
  past,
  custody,
  commitment: { sha256, bytes },
}: Sealed): string {
  const rows = [
    ["SHA-256", sha256],
    ["Bytes", bytes === null ? "not published" : String(bytes)],
    [
      "Key",
      custody === "vault"
        ? "in the vault; the items are shuffled and renumbered"
        : "with its author; the items keep their numbers",
    ],
  ];
  return `Sealed round ${id}: ${counted(items, `${kind} item`)} by ${oneLine(author)}${past ? `, retrospective (${past})` : ""}\n${indent(columns(rows))}`;
}

function partRow({ subject, status, summary, missingSteps = [] }: ReadPart): string[] {
  const missing = missingSteps.length > 0 ? `; no status for step ${missingSteps.join(", ")}` : "";
  const prefix = { read: "", unreadable: "not read: ", "left-out": "still owed: ", "already-filed": "filed before: " }[
    status
  ];
  return [subject, oneLine(`${prefix}${summary}${missing}`)];
}

export function renderSubmitted({ round, actor, parts, repeated, filed }: Submitted): string {
  const read = parts.filter(({ status }) => status === "read").length;
  const heading = repeated
    ? `This reply of ${oneLine(actor)} is on record already in round ${round}. Nothing has changed.`
    : `${filed ? "Recorded" : "Dry run, nothing recorded:"} the reply of ${oneLine(actor)} in round ${round}, and ${filed ? "filed" : "would file"} ${read} of ${parts.length}.`;
  const shown =
    parts.length > PARTS_SHOWN ? parts.filter(({ status }) => status !== "read").slice(0, PARTS_SHOWN) : parts;
  const rest = shown.length < parts.length ? [`and ${parts.length - shown.length} more; --json lists them all`] : [];
  return [heading, ...[columns(shown.map(partRow)), ...rest].filter(Boolean).map((text) => indent(text))].join("\n");
}

export function renderRevealed(revealed: Revealed): string {
  const { mismatch, strongest } = revealed;
  const onRecord = mismatch && `The mismatch stays on record (${mismatch.causes.join(", ")}). ${mismatch.explanation}`;
  return [renderRound(revealed), onRecord, strongest.length > 0 && renderDisputes(strongest)]
    .filter(Boolean)
    .join("\n\n");
}

export function renderHashed({ file, sha256, bytes, sealed, diagnosis }: Hashed): string {
  const found = columns([
    ["File", oneLine(file)],
    ["SHA-256", sha256],
    ["Bytes", String(bytes)],
  ]);
  if (!sealed) return found;
  if (!diagnosis) return `${found}\nIt matches the commitment. That shows it unchanged, not right.`;
  const sizes = sealed.bytes === null ? "" : ` (${sealed.bytes} bytes sealed, ${bytes} found)`;
  return `${found}\nMismatch${sizes}: ${diagnosis.causes.join(", ")}.\n${diagnosis.explanation}`;
}
