import type { ReactNode } from "react";
import type { AuditorReport } from "../../../report/model.js";
import type { Reliability } from "../../../stats/calibration.js";
import { tickLabel } from "./scale.js";

const TICKS = [0, 0.25, 0.5, 0.75, 1];
const x = (share: number): number => 52 + 160 * share;
const y = (share: number): number => 168 - 160 * share;

function ReliabilityPlot({ name, bins }: { name: string; bins: Reliability["bins"] }): ReactNode {
  return (
    <div>
      <bdi>{name}</bdi>
      <svg viewBox="0 0 230 204" role="img" aria-label={`Agreement of ${name} by its stated confidence`}>
        {TICKS.map((tick) => (
          <g key={tick}>
            <path className="grid" d={`M${x(tick)} ${y(0)}V${y(1)}M${x(0)} ${y(tick)}H${x(1)}`} />
            <text x={x(tick)} y={y(0) + 15}>
              {tickLabel(tick)}
            </text>
            <text className="end" x={x(0) - 6} y={y(tick) + 4}>
              {tickLabel(tick)}
            </text>
          </g>
        ))}
        <text x={x(0.5)} y="200">
          self-reported confidence
        </text>
        <text transform={`translate(10 ${y(0.5)}) rotate(-90)`}>agreement</text>
        <line className="diagonal" x1={x(0)} y1={y(0)} x2={x(1)} y2={y(1)} />
        {bins.map(({ confidence, agreement: { count, of, low, high } }) => (
          <g key={confidence} className="adjudicated">
            <title>{`${count} of ${of} at a mean confidence of ${tickLabel(confidence)}`}</title>
            <line x1={x(confidence)} x2={x(confidence)} y1={y(low)} y2={y(high)} />
            <circle cx={x(confidence)} cy={y(count / of)} r="3.5" />
          </g>
        ))}
      </svg>
    </div>
  );
}

export function CalibrationPlots({ auditors }: { auditors: AuditorReport[] }): ReactNode {
  if (!auditors.some(({ calibration }) => calibration)) return null;
  return (
    <figure className="plot">
      <div className="multiples">
        {auditors.map(
          ({ name, calibration }) =>
            calibration && <ReliabilityPlot key={name} name={name} bins={calibration.vsAdjudicatedKey.bins} />,
        )}
      </div>
      <figcaption>
        Agreement with the adjudicated key in each tenth of the confidence scale, with 95% intervals. A point below the
        diagonal claimed more than it delivered.
      </figcaption>
    </figure>
  );
}
