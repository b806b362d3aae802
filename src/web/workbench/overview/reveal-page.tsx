import { type ReactNode, useState } from "react";
import { counted } from "../../../protocol/wording.js";
import type { RevealOptions } from "../../../study/relay/reveal.js";
import type { RoundStatus } from "../../../study/status.js";
import { ApiError, send, useAction } from "../shell/api.js";
import { Button, Check, FileField, Form, TextField } from "../shell/controls.js";
import { Page } from "../shell/page.js";
import { Link, navigate, useAddress } from "../shell/router.js";
import { Empty, Loaded, Problem } from "../shell/states.js";
import { JobCard } from "./job-card.js";
import { useOverview } from "./use-overview.js";

type Terms = Pick<RevealOptions, "closeOut" | "reason" | "nonce" | "nonceFrom" | "acceptMismatch" | "withheld">;

function RevealForm({ round }: { round: RoundStatus }): ReactNode {
  const [terms, setTerms] = useState<Terms>({});
  const [files, setFiles] = useState<{ key?: File; reading?: File }>({});
  const { closeOut = [], acceptMismatch = false, withheld = false } = terms;
  const change = (changes: Terms): void => setTerms({ ...terms, ...changes });
  const reveal = useAction(async (yes: boolean) => {
    const form = new FormData();
    form.set("options", JSON.stringify({ ...terms, yes }));
    for (const [field, file] of Object.entries(files)) if (file) form.set(field, file);
    await send(`/rounds/${encodeURIComponent(round.id)}/reveal`, form);
    navigate("/");
  });
  const code = reveal.error instanceof ApiError ? reveal.error.failure.code : "";
  const owing = round.auditors.filter(({ owed }) => owed > 0);
  return (
    <Form className="card stack" onSubmit={() => reveal.mutate(false)}>
      {owing.length === 0 && (
        <p>{round.auditors.length > 0 ? "Every auditor has filed." : "Nobody has audited this round."}</p>
      )}
      {owing.map(({ name, owed }) => (
        <Check
          key={name}
          checked={closeOut.includes(name)}
          onChange={(isOut) =>
            change({ closeOut: isOut ? [...closeOut, name] : closeOut.filter((other) => other !== name) })
          }
        >
          Close out <bdi>{name}</bdi>, who owes {counted(owed, "audit")}
        </Check>
      ))}
      <details open={/KEY|NONCE|READING/.test(code) || undefined}>
        <summary>The author kept the key, or the plan asks for a nonce</summary>
        <div className="stack">
          <div className="fields">
            <FileField label="The key file, unchanged" flag="--key" onChange={(key) => setFiles({ ...files, key })} />
            <FileField
              label="Its transcription, if it is prose"
              flag="--reading"
              onChange={(reading) => setFiles({ ...files, reading })}
            />
          </div>
          <div className="fields">
            <TextField
              label="An outsider's nonce"
              value={terms.nonce ?? ""}
              onChange={(nonce) => change({ nonce: nonce || undefined })}
            />
            <TextField
              label="Who gave it"
              value={terms.nonceFrom ?? ""}
              onChange={(from) => change({ nonceFrom: from || undefined })}
            />
          </div>
          <Check checked={acceptMismatch} onChange={(acceptMismatch) => change({ acceptMismatch })}>
            Go on if the file misses its commitment. The round then stays a mismatch
          </Check>
          <Check checked={withheld} onChange={(withheld) => change({ withheld })}>
            The key is not to be had: record it as withheld
          </Check>
        </div>
      </details>
      {(closeOut.length > 0 || acceptMismatch || withheld) && (
        <TextField
          label="Reason, for the record"
          required
          value={terms.reason ?? ""}
          onChange={(reason) => change({ reason })}
        />
      )}
      <Problem error={reveal.error}>
        {code === "CONFIRM_READING" && (
          <Button onClick={() => reveal.mutate(true)}>That is what it says: reveal it</Button>
        )}
      </Problem>
      <p>
        <Button type="submit" look="primary" disabled={reveal.isPending}>
          {withheld ? "Record it as withheld" : "Reveal the key"}
        </Button>
      </p>
    </Form>
  );
}

const LEAD = "This checks the key against its commitment and opens the disputes. No audit filed after it is blind.";

export function RevealPage(): ReactNode {
  const id = useAddress().pathname.split("/")[2];
  return (
    <Page title={`Reveal round ${id}`} lead={LEAD}>
      <Loaded query={useOverview()}>
        {({ status, job }) => {
          const round = status?.rounds.find((one) => encodeURIComponent(one.id) === id && !one.amended);
          return (
            <>
              {job?.state === "running" && <JobCard job={job} />}
              {round ? (
                <RevealForm round={round} />
              ) : (
                <Empty title="No such round is sealed">
                  <Link href="/">Go to the overview</Link>
                </Empty>
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
