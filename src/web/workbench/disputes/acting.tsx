/** The facilitator says in whose name they work. A participant's link has said it already. */
import { type ReactNode, useState } from "react";
import type { Party } from "../../../study/workbench/party.js";
import { useOverview } from "../overview/use-overview.js";
import { get, useAction, withParams } from "../shell/api.js";
import { asSpec, Button, Check, Form, TextField } from "../shell/controls.js";
import { Page } from "../shell/page.js";
import { Problem } from "../shell/states.js";

interface ChooserProps {
  title: string;
  spotChecks: boolean;
  onChoose: (party: Party) => void;
}

export function ActingChooser({ title, spotChecks, onChoose }: ChooserProps): ReactNode {
  const [name, setName] = useState("");
  const [related, setRelated] = useState(false);
  const answerable = useOverview().data?.status?.rounds.filter(({ amended }) => amended && !spotChecks) ?? [];
  const admit = useAction(async () => {
    const party: Party = { role: "adjudicator", by: asSpec(name), related };
    await get(withParams("/queue", { ...party, spotChecks: true }));
    onChoose(party);
  });
  return (
    <Page title={title} lead="An adjudicator sees each question and its arguments, unnamed and in random order.">
      <Form className="card stack" onSubmit={() => admit.mutate()}>
        <h2>Who is ruling?</h2>
        <div className="fields">
          <TextField
            label="Your name"
            hint="It goes on record with each ruling. An item's author and auditors cannot rule on it."
            required
            autoFocus
            value={name}
            onChange={setName}
          />
        </div>
        <Check checked={related} onChange={setRelated}>
          I maintain the data set, or am tied to its author or an auditor
        </Check>
        <Problem error={admit.error} />
        <p>
          <Button type="submit" look="primary">
            Start ruling
          </Button>
        </p>
      </Form>
      <div className="row">
        <span className="muted">Or</span>
        <Button onClick={() => onChoose({ role: "facilitator" })}>Read them with names, as facilitator</Button>
        {[...new Set(answerable.map(({ author }) => author))].map((by) => (
          <Button key={by} onClick={() => onChoose({ role: "author", by })}>
            Respond as the author, {by}
          </Button>
        ))}
      </div>
    </Page>
  );
}
