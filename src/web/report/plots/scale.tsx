/** Plots are placed in percentages of their width, so that their text keeps its size on any screen. */
import type { ReactNode } from "react";
import "./plots.css";

export interface Scale {
  ticks: number[];
  at(share: number): string;
}

const STEPS = [0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];

/** Round ticks around the shares from `low` to `high`. */
export function scaleOver(low: number, high: number): Scale {
  const step = STEPS.find((size) => high - low <= 4 * size) ?? 0.25;
  const last = Math.max(1, Math.ceil(high / step - 1e-9));
  const first = Math.min(last - 1, Math.floor(low / step + 1e-9));
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    at: (share) => `${(100 * (share / step - first)) / (last - first)}%`,
  };
}

export const tickLabel = (share: number): string => `${Number((100 * share).toFixed(2))}%`;

export function Gridlines({ scale }: { scale: Scale }): ReactNode {
  return scale.ticks.map((tick) => (
    <line key={tick} className="grid" x1={scale.at(tick)} x2={scale.at(tick)} y2="100%" />
  ));
}

export function Axis({ scale }: { scale: Scale }): ReactNode {
  return (
    <svg className="axis" height="20" aria-hidden="true">
      {scale.ticks.map((tick) => (
        <text key={tick} x={scale.at(tick)} y="15">
          {tickLabel(tick)}
        </text>
      ))}
    </svg>
  );
}

interface WhiskerProps {
  scale: Scale;
  y: number;
  value: number;
  low: number;
  high: number;
  series: "sealed" | "adjudicated";
}

export function Whisker({ scale, y, value, low, high, series }: WhiskerProps): ReactNode {
  return (
    <g className={series}>
      <line x1={scale.at(low)} x2={scale.at(high)} y1={y} y2={y} />
      <circle cx={scale.at(value)} cy={y} r="4.5" />
    </g>
  );
}

/** The class of each symbol, with what it means. */
export function Legend({ entries }: { entries: Record<string, string> }): ReactNode {
  return (
    <p className="legend">
      {Object.entries(entries).map(([symbol, meaning]) => (
        <span key={symbol}>
          <i className={symbol} /> {meaning}
        </span>
      ))}
    </p>
  );
}
