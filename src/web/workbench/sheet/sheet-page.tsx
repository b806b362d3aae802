import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { withCommas } from "../../../protocol/wording.js";
import type { Assignment, Sheet } from "../../../study/workbench/sheet.js";
import { send, useApi } from "../shell/api.js";
import { Page } from "../shell/page.js";
import { Link, useAddress } from "../shell/router.js";
import { Empty, Loaded } from "../shell/states.js";
import "./sheet.css";
import { GuessForm, SheetForm } from "./sheet-form.js";

const progressOf = ({ filed, target }: Assignment): string => `${withCommas(filed)} of ${withCommas(target)} filed`;

function Instructions({ sheet: { packet, instructions, timing } }: { sheet: Sheet }): ReactNode {
  return (
    <div className="stack tight">
      {instructions.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {timing === "not blind" && (
        <p className="notice" data-tone="caution">
          The key is revealed, so your audit will be labelled not blind.
        </p>
      )}
      <details className="small">
        <summary>The packet on record, with the commitment and your receipt</summary>
        <pre className="notice">{packet?.text}</pre>
      </details>
    </div>
  );
}

function OpenSheet({ round }: { round: string }): ReactNode {
  const path = `/sheets/${encodeURIComponent(round)}`;
  const query = useQuery({
    queryKey: [path],
    queryFn: () => send<Sheet>(path),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  return (
    <Page
      title={`Audit of round ${round}`}
      lead={query.data && progressOf(query.data)}
      withText={Boolean(query.data?.items.length)}
    >
      <Loaded query={query}>
        {(sheet) =>
          sheet.items.length > 0 ? (
            <>
              <Instructions sheet={sheet} />
              <SheetForm sheet={sheet} />
            </>
          ) : (
            <>
              <Empty title="Your audit is filed">
                <p>Thank you. It is on record as you marked it.</p>
                <Link href="/audit">See your rounds</Link>
              </Empty>
              {sheet.packet && <GuessForm round={round} />}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Assignments(): ReactNode {
  return (
    <Page title="Audit" lead="You see the items and your own audit: never the key, nor anyone else's audit.">
      <Loaded query={useApi<Assignment[]>("/sheets", { refetchInterval: 3_000 })}>
        {(assignments) =>
          assignments.length === 0 ? (
            <Empty title="No round waits for you">
              <p>The next one that is sealed will appear here.</p>
            </Empty>
          ) : (
            <section className="card stack tight">
              <h2>Your rounds</h2>
              <ul className="list">
                {assignments.map((one) => (
                  <li key={one.round}>
                    <span>
                      Round {one.round} <span className="muted small">{progressOf(one)}</span>
                    </span>
                    <Link
                      className={one.filed < one.target ? "button primary" : "button"}
                      href={`/audit/${encodeURIComponent(one.round)}`}
                    >
                      Open the sheet
                    </Link>
                  </li>
                ))}
              </ul>
            </section>
          )
        }
      </Loaded>
    </Page>
  );
}

export function SheetPage(): ReactNode {
  const round = useAddress().pathname.split("/")[2];
  return round ? <OpenSheet key={round} round={round} /> : <Assignments />;
}
