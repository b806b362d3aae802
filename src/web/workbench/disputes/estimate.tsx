import type { ReactNode } from "react";
import { counted } from "../../../protocol/wording.js";
import type { RoundEstimate } from "../../../study/workbench/estimates.js";
import { send, useAction, useApi, withParams } from "../shell/api.js";
import { Button } from "../shell/controls.js";
import { useSession } from "../shell/session.js";
import { Problem } from "../shell/states.js";
import type { Place } from "./use-queue.js";

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;
const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [320, 104, 34, 6, 86];
const MORE = 10;

function Funnel({ trail, drawn }: RoundEstimate): ReactNode {
  const x = (spotChecks: number): number => LEFT + ((WIDTH - LEFT - 2) * spotChecks) / drawn;
  const y = (share: number): number => BOTTOM - (BOTTOM - TOP) * share;
  const edge = (side: "low" | "high" | "value"): string[] =>
    trail.map((point) => `${x(point.spotChecks)},${y(point[side])}`);
  return (
    <svg
      className="funnel"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="The interval after each spot check"
    >
      {[0, 0.5, 1].map((share) => (
        <g key={share}>
          <line x1={LEFT} x2={WIDTH} y1={y(share)} y2={y(share)} />
          <text x={LEFT - 5} y={y(share) + 3} textAnchor="end">
            {percent(share)}
          </text>
        </g>
      ))}
      <polygon points={[`${x(0)},${y(1)}`, ...edge("high"), ...edge("low").reverse(), `${x(0)},${y(0)}`].join(" ")} />
      <polyline points={edge("value").join(" ")} />
      <text x={LEFT} y={HEIGHT - 3}>
        0
      </text>
      <text x={WIDTH} y={HEIGHT - 3} textAnchor="end">
        {counted(drawn, "spot check")}
      </text>
    </svg>
  );
}

function Estimate({ estimate }: { estimate: RoundEstimate }): ReactNode {
  const { round, ruled, drawn, items, trail, isBestCase } = estimate;
  const draw = useAction(() => send("/spot-checks", { round, more: MORE }), "/queue", "/estimates");
  const now = trail.at(-1);
  return (
    <section className="card stack tight estimate" aria-label={`Error rate of round ${round}`}>
      <p className="eyebrow">The key's error rate · round {round}</p>
      <p>
        <strong>
          {now
            ? isBestCase
              ? `At best, 0% to ${percent(now.high)}`
              : `${percent(now.low)} to ${percent(now.high)}`
            : "No estimate yet"}
        </strong>{" "}
        <span className="muted small">
          {now && "95% interval, "}
          {ruled} of {drawn} ruled
        </span>
      </p>
      {now && <Funnel {...estimate} />}
      {now && isBestCase && (
        <p className="muted small">If the key is right on each. Whether it is stays hidden, so as not to sway you.</p>
      )}
      {useSession().role === "facilitator" && drawn < items && (
        <p>
          <Button disabled={draw.isPending} onClick={() => draw.mutate()}>
            Draw {Math.min(MORE, items - drawn)} more
          </Button>
        </p>
      )}
      <Problem error={draw.error} />
    </section>
  );
}

export function Estimates({ place, round }: { place: Place; round?: string }): ReactNode {
  const { data = [] } = useApi<RoundEstimate[]>(withParams("/estimates", { ...place.party }), { staleTime: 10_000 });
  return data
    .filter((estimate) => !round || estimate.round === round)
    .map((estimate) => <Estimate key={estimate.round} estimate={estimate} />);
}
