import { Fragment, type ReactNode } from "react";
import type { RoundReport } from "../../../report/model.js";
import { Legend } from "./scale.js";

const STAGES = { sealed: "sealed", lastAudit: "last audit", revealed: "revealed", lastDecision: "last decision" };
type Stage = keyof typeof STAGES;

const readable = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 19)} UTC`;

export function Timeline({ rounds }: { rounds: RoundReport[] }): ReactNode {
  // Spaced by order, since a seal and its reveal may lie a second apart and the rulings a month later.
  const events = rounds
    .flatMap(({ id, times }) =>
      (Object.keys(STAGES) as Stage[]).flatMap((stage) => (times[stage] ? [{ id, stage, time: times[stage] }] : [])),
    )
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
    .map((event, index, all) => ({ ...event, at: `${(100 * index) / (all.length - 1)}%` }));
  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last || first === last) return null;
  return (
    <figure className="plot">
      <Legend entries={Object.fromEntries(Object.entries(STAGES).map(([stage, name]) => [`dot ${stage}`, name]))} />
      <div className="lanes">
        {rounds.map(({ id, past }) => {
          const own = events.filter((event) => event.id === id);
          return (
            <Fragment key={id}>
              <span>
                {id}
                {past && <span className="muted"> retrospective</span>}
              </span>
              <svg height="26" role="img" aria-label={own.map(({ stage }) => STAGES[stage]).join(", then ")}>
                <line className="grid" x2="100%" y1="13" y2="13" />
                <line className="span" x1={own[0]?.at} x2={own.at(-1)?.at} y1="13" y2="13" />
                {own.map(({ stage, time, at }) => (
                  <g key={stage} className={stage}>
                    <title>{`${STAGES[stage]}: ${readable(time)}`}</title>
                    <circle cx={at} cy="13" r="4.5" />
                  </g>
                ))}
              </svg>
            </Fragment>
          );
        })}
      </div>
      <figcaption>
        The rounds in the order recorded, not to scale, from {readable(first.time)} to {readable(last.time)} by the
        study's own clock.
      </figcaption>
    </figure>
  );
}
