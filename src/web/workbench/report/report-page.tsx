import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { PageData } from "../../../study/report/page.js";
import type { DownloadOptions } from "../../../study/workbench/download.js";
import { ReportView } from "../../report/report-view.js";
import { download, useApi, withParams } from "../shell/api.js";
import { Button, Check, Select } from "../shell/controls.js";
import { NoStudy, Page } from "../shell/page.js";
import { useSession } from "../shell/session.js";
import { Loaded, Problem } from "../shell/states.js";
import "./downloads.css";

const GROUPS: [title: string, files: [what: DownloadOptions["what"], label: string][]][] = [
  [
    "Errata",
    [
      ["errata.jsonl", "JSON Lines"],
      ["errata.csv", "CSV"],
      ["errata.md", "Markdown"],
    ],
  ],
  [
    "Report",
    [
      ["report.html", "HTML"],
      ["report.md", "Markdown"],
      ["report.json", "JSON"],
    ],
  ],
  ["Data set", [["dataset", "Corrected"]]],
  ["Record", [["bundle", "Bundle"]]],
];

function Downloads({ rounds }: { rounds: string[] }): ReactNode {
  const [terms, setTerms] = useState({ round: "", all: false, dropRetired: false });
  const save = useMutation({ mutationFn: (what: string) => download(withParams(`/export/${what}`, terms)) });
  return (
    <section className="card stack downloads screen-only" aria-label="Downloads">
      <div className="groups">
        {GROUPS.map(([title, files]) => (
          <div key={title} className="stack tight">
            <p className="eyebrow">{title}</p>
            <p className="row">
              {files.map(([what, label]) => (
                <Button
                  key={what}
                  aria-label={`${title}: ${label}`}
                  disabled={save.isPending}
                  onClick={() => save.mutate(what)}
                >
                  {label}
                </Button>
              ))}
            </p>
          </div>
        ))}
      </div>
      <details className="small">
        <summary>What the downloads hold</summary>
        <div className="stack tight">
          <Check checked={terms.all} onChange={(all) => setTerms({ ...terms, all })}>
            Errata also list open disputes, and those where the key stands
          </Check>
          <Check checked={terms.dropRetired} onChange={(dropRetired) => setTerms({ ...terms, dropRetired })}>
            The data set leaves retired records out, instead of marking them
          </Check>
          {rounds.length > 1 && (
            <Select
              label="Errata and data set of"
              value={terms.round}
              onChange={(round) => setTerms({ ...terms, round })}
            >
              <option value="">Every round</option>
              {rounds.map((round) => (
                <option key={round}>{round}</option>
              ))}
            </Select>
          )}
        </div>
      </details>
      <Problem error={save.error} />
      {save.data && (
        <p className="notice small" data-tone="caution" role="status">
          {save.data}
        </p>
      )}
    </section>
  );
}

function ReportWithDownloads(): ReactNode {
  const query = useApi<PageData>("/report", { refetchOnWindowFocus: false, gcTime: 0 });
  if (!query.data) {
    return (
      <Page title="Report">
        <Loaded query={query} what="Working it out">
          {() => null}
        </Loaded>
      </Page>
    );
  }
  return (
    <main className="page">
      <title>Report · Corrigenda</title>
      <Downloads rounds={query.data.report.rounds.map(({ id }) => id)} />
      <ReportView data={query.data} />
    </main>
  );
}

export function ReportPage(): ReactNode {
  return useSession().study ? <ReportWithDownloads /> : <NoStudy title="Report" />;
}
