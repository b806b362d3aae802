import type { ReactNode } from "react";
import type { Reading, ReadPart } from "../../../study/exchange/index.js";
import { AuditedText } from "../../parts/audited-text.js";
import { Badge, type Tone } from "../../parts/badge.js";

const STATUSES: Record<ReadPart["status"], [Tone, string]> = {
  read: ["accent", "understood"],
  unreadable: ["faulty", "unreadable"],
  "left-out": ["caution", "left out"],
  "already-filed": ["neutral", "filed before"],
};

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
  return (
    <>
      {[...notices, ...(repeated ? ["This reply is on record already."] : [])].map((notice) => (
        <p key={notice} className="notice small" data-tone="caution">
          {notice}
        </p>
      ))}
      <ul className="list understood">
        {parts.map((part) => (
          <li key={part.subject}>
            <div>
              <strong>{part.subject}</strong> {part.summary}
              {Boolean(part.missingSteps?.length) && (
                <span className="muted">; no status yet for step {part.missingSteps?.join(", ")}</span>
              )}
              <Notes part={part} />
            </div>
            <Badge tone={STATUSES[part.status][0]}>{STATUSES[part.status][1]}</Badge>
          </li>
        ))}
      </ul>
    </>
  );
}
