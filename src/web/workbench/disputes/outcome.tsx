/** What has been said and decided on a dispute so far. */
import { type ReactNode, useState } from "react";
import type { Recorded } from "../../../server/routes/disputes.js";
import type { Hearing } from "../../../study/workbench/hearing.js";
import { FindingLabel } from "../../parts/arguments.js";
import { AuditedText } from "../../parts/audited-text.js";
import { send, useAction } from "../shell/api.js";
import { asSpec, Button, Form, TextArea, TextField } from "../shell/controls.js";
import { navigate } from "../shell/router.js";
import { Problem } from "../shell/states.js";
import { partName } from "./replacements.js";

function Objection({ id }: { id: string }): ReactNode {
  const [by, setBy] = useState("");
  const [reason, setReason] = useState("");
  const object = useAction(async () => {
    const { opened } = await send<Recorded>(`/disputes/${id}/objection`, { by: asSpec(by), reason });
    navigate(`/disputes/${opened[0]}`);
  }, "/queue");
  return (
    <details className="small">
      <summary>Reopen it with an objection</summary>
      <Form onSubmit={() => object.mutate()}>
        <TextField label="Who objects" required value={by} onChange={setBy} />
        <TextArea label="Why" required value={reason} onChange={setReason} />
        <Problem error={object.error} />
        <Button type="submit" disabled={object.isPending}>
          Object
        </Button>
      </Form>
    </details>
  );
}

export function Outcome({ hearing: { id, decision, standing, record } }: { hearing: Hearing }): ReactNode {
  const votes = record && (!decision || record.rulings.length > 1 || standing !== "ruled") ? record.rulings : [];
  if (!decision && votes.length === 0 && !record?.response) return null;
  return (
    <section className="card stack tight" aria-label="Outcome">
      {decision && (
        <>
          <p className="eyebrow">{standing === "ruled" ? `Ruled · ${decision.basis}` : "Conceded"}</p>
          <p className="row apart">
            <FindingLabel finding={decision.finding} />
            <bdi className="muted small">{decision.by.join(", ")}</bdi>
          </p>
          <AuditedText text={decision.reason} />
          {decision.replacements.map((replacement) => (
            <p key={partName(replacement)}>
              <span className="eyebrow">New text for {partName(replacement)}</span>
              <br />
              <AuditedText text={replacement.text} />
            </p>
          ))}
        </>
      )}
      {record?.response && (
        <p className="muted small">
          The author, <bdi>{record.response.by}</bdi>, {record.response.stance}ed it.
        </p>
      )}
      {votes.map(({ by, finding, reason }) => (
        <p key={by} className="small">
          <bdi>{by}</bdi> found <FindingLabel finding={finding} /> {reason}
        </p>
      ))}
      {record && standing === "ruled" && <Objection id={id} />}
    </section>
  );
}
