import { type ReactNode, useMemo } from "react";
import type { Item } from "../../protocol/task.js";
import { AuditedText } from "./audited-text.js";
import type { Quote } from "./certificates.js";

interface ItemViewProps {
  item: Item;
  /** The step in question. */
  step?: number | null;
  /** Their quotes are highlighted. */
  certificates?: Quote[];
  /** What to show under a step or choice, by its number from 1. */
  annotate?: (number: number) => ReactNode;
}

function LineText({ text, number, quotes }: { text: string; number: number; quotes?: Quote[] }): ReactNode {
  const marks = useMemo(
    () =>
      quotes
        ?.filter(({ step, claim, start }) => step === number && text.startsWith(claim, start))
        .map(({ claim, start }) => ({ start, end: start + claim.length })),
    [text, number, quotes],
  );
  return <AuditedText text={text} marks={marks} />;
}

export function ItemView({ item, step, certificates, annotate }: ItemViewProps): ReactNode {
  const lines = (item.steps ?? item.choices ?? []).map((text, index) => ({ text, number: index + 1 }));
  return (
    <div className="item">
      {item.problem && (
        <p className="problem">
          <AuditedText text={item.problem} />
        </p>
      )}
      {lines.length > 0 && (
        <ol className={item.steps ? "lines" : "lines choices"} aria-label={item.steps ? "Steps" : "Choices"}>
          {lines.map(({ text, number }) => (
            <li key={number} aria-current={number === step ? "step" : undefined}>
              <div>
                <LineText text={text} number={number} quotes={certificates} />
                {annotate?.(number)}
              </div>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
