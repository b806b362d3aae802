import type { ReactNode } from "react";
import type { NextStep, Status } from "../../../study/status.js";
import { withParams } from "../shell/api.js";
import { Link } from "../shell/router.js";

function actionFor({ kind, round, actor, command }: NextStep, { rounds }: Status): [label: string, href: string] {
  const { auditors = [], author } = rounds.find(({ id }) => id === round) ?? {};
  const relay = withParams("/relay", { round, by: actor ?? undefined });
  if (command === "corrigenda play") return ["Play on", "/game"];
  switch (kind) {
    case "rule":
      return ["Adjudicate", withParams("/disputes", { round })];
    case "spot-check":
      return ["Judge them", withParams("/spot-checks", { round })];
    case "nonce":
    case "reveal":
      return auditors.length > 0 ? ["Reveal", `/reveal/${encodeURIComponent(round)}`] : ["Add an auditor", relay];
    case "author":
    case "respond":
      return ["Relay", relay];
    case "audit": {
      const channel = auditors.find(({ name }) => name === actor)?.channel;
      if (channel === "human") return ["Give a link", withParams("/links", { round, actor: actor ?? undefined })];
      if (channel === "relay") return ["Relay", relay];
      return author === "source" ? ["Resume", "/overview/add"] : ["Reveal", `/reveal/${encodeURIComponent(round)}`];
    }
  }
}

export function NextSteps({ status }: { status: Status }): ReactNode {
  const steps = status.next.map((step) => ({ text: step.text, action: actionFor(step, status) }));
  const shown =
    steps.length > 0 ? steps : [{ text: "Nothing is owed.", action: ["Read the report", "/report"] as const }];
  return (
    <section className="card stack tight">
      <h2>Next</h2>
      <ul className="list">
        {shown.map(({ text, action: [label, href] }, index) => (
          <li key={text}>
            <span>{text}</span>
            <Link href={href} className={index === 0 ? "button primary" : "button"}>
              {label}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
