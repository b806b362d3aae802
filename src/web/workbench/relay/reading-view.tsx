import type { ReactNode } from "react";
import { withCommas } from "../../../protocol/wording.js";
import type { Reading, ReadPart } from "../../../study/exchange/index.js";
import { AuditedText } from "../../parts/audited-text.js";
import { Badge, type Tone } from "../../parts/badge.js";

const STATUSES: Record<ReadPart["status"], [Tone, string]> = {
  read: ["accent", "understood"],
  unreadable: ["faulty", "unreadable"],
  "left-out": ["caution", "left out"],
  "already-filed": ["neutral", "filed before"],
};

const SUBJECTS_NAMED = 6;

export function subjectsOf(parts: ReadPart[]): string {
  const named = parts
    .slice(0, SUBJECTS_NAMED)
    .map(({ subject }) => subject)
    .join(", ");
  return parts.length > SUBJECTS_NAMED ? `${named} and ${withCommas(parts.length - SUBJECTS_NAMED)} more` : named;
}

function StatusBadge({ status }: Pick<ReadPart, "status">): ReactNode {
  const [tone, label] = STATUSES[status];
  return <Badge tone={tone}>{label}</Badge>;
}

function Notes({ part: { outcome, addedSteps, ruling, response } }: { part: ReadPart }): ReactNode {
  const audit = outcome?.status === "judged" ? outcome.audit : undefined;
  const steps = addedSteps ?? (audit && "steps" in audit ? audit.steps : []);
  const notes = [
    ...steps.flatMap(({ step, note, repair }) => [
      note && `Step ${step}: ${note}`,
      repair && `Repair ${step}: ${repair}`,
    ]),
    audit?.note ?? ruling?.reason ?? response?.reason,
  ].filter(Boolean);
  return (
    notes.length > 0 && (
      <p className="muted">
        <AuditedText text={notes.join("\n")} />
      </p>
    )
  );
}

/** What the reader made of a reply. It never holds anything of a key. */
export function ReadingView({ reading: { parts, notices, repeated } }: { reading: Reading }): ReactNode {
  const leftOut = parts.filter(({ status }) => status === "left-out");
  return (
    <>
      {[...notices, ...(repeated ? ["This reply is on record already."] : [])].map((notice) => (
        <p key={notice} className="notice small" data-tone="caution">
          {notice}
        </p>
      ))}
      <ul className="list understood">
        {parts
          .filter(({ status }) => status !== "left-out")
          .map((part) => (
            <li key={part.subject}>
              <div>
                <strong>{part.subject}</strong> {part.summary}
                {Boolean(part.missingSteps?.length) && (
                  <span className="muted">; no status yet for step {part.missingSteps?.join(", ")}</span>
                )}
                <Notes part={part} />
              </div>
              <StatusBadge status={part.status} />
            </li>
          ))}
        {leftOut.length > 0 && (
          <li>
            <span className="muted">The reply does not speak of {subjectsOf(leftOut)}.</span>
            <StatusBadge status="left-out" />
          </li>
        )}
      </ul>
    </>
  );
}
