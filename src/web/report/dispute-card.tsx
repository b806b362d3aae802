import { type ReactNode, useState } from "react";
import type { DisputeReport } from "../../study/adjudication/disputes.js";
import type { ListedDispute } from "../../study/report/page.js";
import { Arguments, FindingLabel } from "../parts/arguments.js";
import { AuditedText } from "../parts/audited-text.js";
import { Badge } from "../parts/badge.js";
import { Certificates } from "../parts/certificates.js";
import { ItemView } from "../parts/item-view.js";
import { numbered } from "./numbered.js";

function Rulings({ response, rulings }: Pick<DisputeReport, "response" | "rulings">): ReactNode {
  if (!response && rulings.length === 0) return null;
  return (
    <ul className="evidence rulings" aria-label="Response and rulings">
      {response && (
        <li>
          <p className="eyebrow">
            The author, <bdi>{response.by}</bdi>, {response.stance}s
          </p>
          {response.reason && <AuditedText text={response.reason} />}
        </li>
      )}
      {numbered(rulings).map(([number, { by, finding, reason, basis, time, carried }]) => (
        <li key={number}>
          <p className="row apart">
            <span className="row">
              <span className="eyebrow">Ruling</span>
              <FindingLabel finding={finding} />
            </span>
            <span className="small muted">
              <bdi>{by}</bdi>, {basis}, {time.slice(0, 10)}
              {carried && ", carried from an earlier release"}
            </span>
          </p>
          <p>
            <AuditedText text={reason} />
          </p>
        </li>
      ))}
    </ul>
  );
}

function Evidence({ detail }: { detail: DisputeReport }): ReactNode {
  const { question, certificates, lints, file, row } = detail;
  return (
    <div className="stack tight question">
      <p className="row apart">
        <strong>{question}</strong>
        {file && (
          <span className="small muted">
            <bdi>{file}</bdi>
            {row !== null && `, record ${row}`}
          </span>
        )}
      </p>
      <Arguments arguments={detail.arguments} />
      <Certificates certificates={certificates} lints={lints} />
      <Rulings {...detail} />
    </div>
  );
}

/** The evidence stands under the step in question, which in a long item is far from the end. */
function Detail({ detail }: { detail: DisputeReport }): ReactNode {
  const { text, step, certificates } = detail;
  const evidence = <Evidence detail={detail} />;
  return (
    <div className="stack detail">
      {text && (
        <ItemView item={text} step={step} certificates={certificates} annotate={(at) => at === step && evidence} />
      )}
      {(!text || step === null) && evidence}
    </div>
  );
}

function Outcome({ standing, amends, detail }: ListedDispute): ReactNode {
  if (standing === "open") return <Badge>open</Badge>;
  return (
    <span className="row outcome">
      {detail?.finding && <FindingLabel finding={detail.finding} />}
      <span className="small muted">
        {amends ? <strong>key amended</strong> : "no amendment"}, {detail?.basis ?? standing}
      </span>
    </span>
  );
}

/** Its text is laid out only once it is opened. */
export function DisputeCard({ dispute, isOpen }: { dispute: ListedDispute; isOpen: boolean }): ReactNode {
  const [isOpened, setOpened] = useState(isOpen);
  const { id, round, item, step, kind, standing, detail } = dispute;
  const gist = detail?.certificates[0]?.why ?? detail?.lints[0] ?? detail?.reason ?? detail?.text?.problem;
  return (
    <details className="dispute" open={isOpened} onToggle={({ currentTarget }) => setOpened(currentTarget.open)}>
      <summary>
        <span className="heading">
          <strong>
            Item <bdi>{item}</bdi>
            {step !== null && `, step ${step}`}
          </strong>{" "}
          <span className="small muted">
            {id} · {round} · {kind}
          </span>
        </span>
        <Outcome {...dispute} />
        {gist && !isOpened && (
          <span className="excerpt small muted">
            <AuditedText text={gist.slice(0, 300)} />
          </span>
        )}
      </summary>
      {isOpened && detail && <Detail detail={detail} />}
      {isOpened && !detail && (
        <p className="detail small muted">
          {kind === "spot-check" && standing === "open" ? "Not judged yet." : "Its text is not in this file."} See it
          with <code>corrigenda disputes {id}</code>
        </p>
      )}
    </details>
  );
}
