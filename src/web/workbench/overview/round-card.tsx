import type { ReactNode } from "react";
import { counted, withCommas } from "../../../protocol/wording.js";
import type { AuditorStatus, RoundStatus } from "../../../study/status.js";
import { Badge, type Tone } from "../../parts/badge.js";
import { withParams } from "../shell/api.js";
import { Link } from "../shell/router.js";

const STAGES = ["Sealed", "Audited", "Revealed", "Ruled"];
const REACHED: Record<RoundStatus["stage"], number> = {
  sealed: 1,
  auditing: 1,
  audited: 2,
  withheld: 2,
  disputed: 3,
  ruled: 4,
};

const COMMITMENT: Record<RoundStatus["commitment"]["status"], [Tone, string]> = {
  sealed: ["neutral", "Not known until reveal"],
  verified: ["valid", "Yes, verified"],
  mismatch: ["faulty", "Not shown: mismatch"],
  withheld: ["caution", "Not known: withheld"],
};

function correctness({ amended, disputes, spotChecks }: RoundStatus): [Tone, string, string] {
  if (!amended) return ["neutral", "Not known until adjudication", "Disputes open when the key is revealed."];
  const drawn = spotChecks.open + spotChecks.ruled;
  const detail = `${counted(disputes.open, "dispute")} open${drawn > 0 ? ` · ${spotChecks.ruled} of ${counted(drawn, "spot check")} ruled` : ""}`;
  const errors = Object.entries(amended).flatMap(([basis, count]) =>
    count > 0 ? `${counted(count, "error")} ${basis}` : [],
  );
  if (errors.length > 0) return ["faulty", `No: ${errors.join(", ")}`, detail];
  return disputes.open + spotChecks.open > 0
    ? ["caution", "Not known yet", detail]
    : ["neutral", "No error found", detail];
}

function Fact({
  question,
  answer: [tone, answer, detail],
}: {
  question: string;
  answer: [Tone, string, ReactNode];
}): ReactNode {
  return (
    <div data-tone={tone}>
      <dt className="muted small">{question}</dt>
      <dd className="answer">{answer}</dd>
      <dd className="muted small">{detail}</dd>
    </div>
  );
}

function Auditor({ auditor, round }: { auditor: AuditorStatus; round: RoundStatus }): ReactNode {
  const { name, channel, answered, noVerdict, owed, closedOut, timings } = auditor;
  const facts = [
    channel === "checker" && owed === 0
      ? `${counted(round.checked.claims, "claim")} evaluated in ${counted(round.checked.items, "item")}`
      : `${withCommas(answered)} filed`,
    noVerdict > 0 && `${withCommas(noVerdict)} with no verdict`,
    owed > 0 && `${withCommas(owed)} owed`,
    closedOut !== null && `closed out: ${closedOut}`,
    ...timings.filter((timing) => timing !== "blind"),
  ];
  return (
    <li>
      <bdi>{name}</bdi>
      <progress value={answered} max={Math.max(1, answered + (owed || noVerdict))} aria-label={`Audits by ${name}`} />
      <span className="muted small">{facts.filter(Boolean).join(" · ")}</span>
    </li>
  );
}

export function RoundCard({ round }: { round: RoundStatus }): ReactNode {
  const { id, kind, items, author, sources, stage, commitment, auditors, past, supersededBy } = round;
  const size = commitment.bytes === null ? "" : ` · ${counted(commitment.bytes, "byte")}`;
  const files = sources.length > 3 ? counted(sources.length, "file") : sources.join(", ");
  const hash = (
    <>
      SHA-256 <code title={commitment.sha256}>{commitment.sha256.slice(0, 12)}…</code>
      {size}
    </>
  );
  return (
    <section className="card stack" aria-label={`Round ${id}`}>
      <div className="round-heading">
        <div>
          <h2>
            Round {id} {past && <Badge tone="caution">retrospective, {past}</Badge>}{" "}
            {supersededBy && <Badge>superseded by {supersededBy}</Badge>}
          </h2>
          <p className="muted small">
            {counted(items, `${kind} item`)} {author === "source" ? "from" : "by"}{" "}
            <bdi>{author === "source" ? files || "a data set" : author}</bdi>
          </p>
        </div>
        <ol className="stages" aria-label="Stages">
          {STAGES.map((name, index) => (
            <li key={name} data-reached={index < REACHED[stage]} aria-current={index + 1 === REACHED[stage] && "step"}>
              {name}
            </li>
          ))}
        </ol>
      </div>
      <dl className="facts">
        <Fact question="Did the key stay unchanged?" answer={[...COMMITMENT[commitment.status], hash]} />
        <Fact question="Was the key right?" answer={correctness(round)} />
      </dl>
      {auditors.length > 0 && (
        <ul className="auditors" aria-label="Auditors">
          {auditors.map((auditor) => (
            <Auditor key={auditor.name} auditor={auditor} round={round} />
          ))}
        </ul>
      )}
      {!round.amended && stage !== "withheld" && (
        <p className="row small round-actions">
          <Link href={withParams("/relay", { round: id })}>Relay it to a chat</Link>
          <Link href={withParams("/links", { round: id })}>Give a person a link</Link>
          <Link href={`/reveal/${encodeURIComponent(id)}`}>Close out and reveal</Link>
        </p>
      )}
    </section>
  );
}
