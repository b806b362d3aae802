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

/** Arguments that are the same word for word share a card. Where they are named, the key keeps its own. */
function grouped(sides: Argument[]): [string, Argument[]][] {
  return [...Map.groupBy(sides, (side) => JSON.stringify([side.finding, side.note, side.repair, side.from === "key"]))];
}

function labelOf(group: Argument[], number: number): string {
  const names = [...new Set(group.flatMap(({ from }) => (from === "key" ? "sealed key" : (from ?? []))))];
  const label = names.join(", ") || `Argument ${number}`;
  return group.length > Math.max(1, names.length) ? `${label} (made ${group.length} times)` : label;
}

/** Each side of a dispute, in the order given. An argument without `from` stays unnamed. */
export function Arguments({ arguments: sides }: { arguments: Argument[] }): ReactNode {
  if (sides.length === 0) return null;
  const cards = grouped(sides).map(([said, group], index) => ({
    said,
    label: labelOf(group, index + 1),
    ...(group[0] as Argument),
  }));
  return (
    <ul className="evidence arguments" aria-label="Arguments">
      {cards.map(({ said, label, finding, note, repair }) => (
        <li key={said}>
          <p className="row apart">
            <FindingLabel finding={finding} />
            <bdi className="small muted">{label}</bdi>
          </p>
          {note && (
            <p>
              <AuditedText text={note} />
            </p>
          )}
          {!note && !repair && <p className="small muted">No note.</p>}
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
