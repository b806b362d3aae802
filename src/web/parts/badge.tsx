import type { ReactNode } from "react";

export type Tone = "neutral" | "accent" | "faulty" | "valid" | "caution";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}
