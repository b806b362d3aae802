import type { ReactNode } from "react";
import type { KeyErrors } from "../../../report/model.js";
import { Axis, Gridlines, scaleOver, tickLabel, Whisker } from "./scale.js";

export function ErrorRatePlot({ keyErrors }: { keyErrors: KeyErrors }): ReactNode {
  const { items, confirmed, conceded, estimate, unsampledRounds } = keyErrors;
  if (!estimate || unsampledRounds.length > 0 || estimate.high === 0) return null;
  const floor = (confirmed + conceded) / items;
  const scale = scaleOver(0, estimate.high);
  return (
    <figure className="plot">
      <div className="lanes">
        <span>Amended: the floor</span>
        <svg height="32" role="img" aria-label={tickLabel(floor)}>
          <Gridlines scale={scale} />
          <rect className="floor" y="10" width={scale.at(floor)} height="12" />
        </svg>
        <span>Estimated in all</span>
        <svg height="32" role="img" aria-label={`${tickLabel(estimate.low)} to ${tickLabel(estimate.high)}`}>
          <Gridlines scale={scale} />
          <Whisker scale={scale} y={16} series="adjudicated" {...estimate} />
        </svg>
        <Axis scale={scale} />
      </div>
      <figcaption>The share of items on which the sealed key is wrong, with its exact 95% interval.</figcaption>
    </figure>
  );
}
