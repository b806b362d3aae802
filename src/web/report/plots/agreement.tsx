import { Fragment, type ReactNode } from "react";
import type { AuditorReport } from "../../../report/model.js";
import { Axis, Gridlines, Legend, scaleOver, Whisker } from "./scale.js";

export function AgreementPlot({ auditors }: { auditors: AuditorReport[] }): ReactNode {
  const rows = auditors
    .flatMap(({ name, vsSealedKey, vsAdjudicatedKey }) => {
      if (!vsSealedKey?.verdict.of || !vsAdjudicatedKey) return [];
      const [sealed, adjudicated] = [vsSealedKey.verdict, vsAdjudicatedKey.verdict];
      return [
        {
          name,
          sealed: { ...sealed, value: sealed.count / sealed.of },
          adjudicated: { ...adjudicated, value: adjudicated.count / adjudicated.of },
        },
      ];
    })
    .sort((a, b) => b.adjudicated.value - a.adjudicated.value);
  if (rows.length === 0) return null;
  const rates = rows.flatMap(({ sealed, adjudicated }) => [sealed, adjudicated]);
  const scale = scaleOver(Math.min(...rates.map(({ low }) => low)), Math.max(...rates.map(({ high }) => high)));
  return (
    <figure className="plot">
      <Legend entries={{ "dot sealed": "with the sealed key", "dot adjudicated": "with the adjudicated key" }} />
      <div className="lanes">
        {rows.map(({ name, sealed, adjudicated }) => (
          <Fragment key={name}>
            <bdi>{name}</bdi>
            <svg
              height="40"
              role="img"
              aria-label={`${sealed.count} of ${sealed.of}, then ${adjudicated.count} of ${adjudicated.of}`}
            >
              <Gridlines scale={scale} />
              <Whisker scale={scale} y={14} series="sealed" {...sealed} />
              <Whisker scale={scale} y={27} series="adjudicated" {...adjudicated} />
            </svg>
          </Fragment>
        ))}
        <Axis scale={scale} />
      </div>
      <figcaption>Agreement on the verdict or answer, before and after adjudication, with 95% intervals.</figcaption>
    </figure>
  );
}
