import type { ReactNode } from "react";
import type { Section } from "../../report/document.js";
import type { PageData } from "../../study/report/page.js";
import { Blocks } from "./blocks.js";
import { Disputes } from "./disputes.js";
import { AgreementPlot } from "./plots/agreement.js";
import { CalibrationPlots } from "./plots/calibration.js";
import { ChainMaps } from "./plots/chains.js";
import { ErrorRatePlot } from "./plots/error-rate.js";
import { Timeline } from "./plots/timeline.js";
import "./report.css";

interface Chapter {
  id: string;
  title: string;
  body: ReactNode;
}

function plotOf({ id }: Section, { report }: PageData): ReactNode {
  if (id === "key") return <ErrorRatePlot keyErrors={report.keyErrors} />;
  if (id === "scores") return <AgreementPlot auditors={report.auditors} />;
  if (id === "calibration") return <CalibrationPlots auditors={report.auditors} />;
  return id === "commitment" && <Timeline rounds={report.rounds} />;
}

function chaptersOf(data: PageData): Chapter[] {
  const { chains, disputes } = data;
  const written = (...ids: Section["id"][]): Chapter[] =>
    ids
      .flatMap((wanted) => data.document.sections.filter(({ id, blocks }) => id === wanted && blocks.length > 0))
      .map((section) => ({ ...section, body: <Blocks blocks={section.blocks} plot={plotOf(section, data)} /> }));
  return [
    ...written("key", "scores"),
    ...(chains.total > 0 ? [{ id: "chains", title: "Chains, step by step", body: <ChainMaps {...chains} /> }] : []),
    ...written("mirrors", "calibration", "commitment", "claims"),
    ...(disputes.length > 0 ? [{ id: "disputes", title: "Disputes", body: <Disputes disputes={disputes} /> }] : []),
    ...written("measures", "splits", "logs", "comparisons"),
  ];
}

/** Scrolls without touching the address, which the workbench uses for its own routes. */
function Contents({ chapters }: { chapters: Chapter[] }): ReactNode {
  const go = (id: string): void => {
    const heading = document.getElementById(`report-${id}`);
    heading?.scrollIntoView();
    heading?.focus();
  };
  return (
    <nav className="contents screen-only" aria-label="Contents of the report">
      {chapters.map(({ id, title }) => (
        <button key={id} type="button" className="button quiet" onClick={() => go(id)}>
          {title}
        </button>
      ))}
    </nav>
  );
}

export function ReportView({ data }: { data: PageData }): ReactNode {
  const { title, finding, sections, colophon } = data.document;
  const chapters = chaptersOf(data);
  return (
    <article className="report">
      <header className="stack">
        <p className="eyebrow">Corrigenda report</p>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <p className="finding">{finding}</p>
        <dl className="questions">
          {sections
            .filter(({ answer }) => answer)
            .map(({ id, title: question, answer }) => (
              <div key={id}>
                <dt>{question}</dt>
                <dd>{answer}</dd>
              </div>
            ))}
        </dl>
        <Contents chapters={chapters} />
      </header>
      {chapters.map(({ id, title: heading, body }) => (
        <section key={id} className="chapter" aria-labelledby={`report-${id}`}>
          <h2 id={`report-${id}`} tabIndex={-1}>
            {heading}
          </h2>
          {body}
        </section>
      ))}
      <footer className="small muted">{colophon}</footer>
    </article>
  );
}
