import type { ReactNode } from "react";
import type { Finding } from "../../protocol/ruling.js";
import type { Argument } from "../../protocol/views.js";
import { AuditedText } from "./audited-text.js";
import { Badge, type Tone } from "./badge.js";

export const FINDING_TONES: Record<Finding["kind"], Tone> = {
  faulty: "faulty",
  valid: "valid",
  answer: "accent",
  ambiguous: "caution",
  unresolved: "neutral",
};

export function FindingLabel({ finding }: { finding: Finding }): ReactNode {
  const steps = finding.kind === "faulty" && finding.steps.length > 0 ? ` at step ${finding.steps.join(", ")}` : "";
  return (
    <span>
      <Badge tone={FINDING_TONES[finding.kind]}>{finding.kind + steps}</Badge>{" "}
      {finding.kind === "answer" && <AuditedText text={finding.answers.map(({ text }) => text).join("  or  ")} />}
    </span>
  );
}

/** Each side of a dispute, in the order given. An argument without `from` stays unnamed. */
export function Arguments({ arguments: sides }: { arguments: Argument[] }): ReactNode {
  if (sides.length === 0) return null;
  const numbered = sides.map((side, index) => ({ ...side, number: index + 1 }));
  return (
    <ul className="evidence" aria-label="Arguments">
      {numbered.map(({ finding, note, repair, from, number }) => (
        <li key={number} className="argument" data-bare={!note && !repair}>
          <p className="row apart">
            <FindingLabel finding={finding} />
            <bdi className="small muted">{from === "key" ? "sealed key" : (from ?? `Argument ${number}`)}</bdi>
          </p>
          {note && (
            <p>
              <AuditedText text={note} />
            </p>
          )}
          {repair && (
            <p>
              <span className="eyebrow">Repair </span>
              <AuditedText text={repair} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
