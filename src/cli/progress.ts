import type { Progress } from "../study/options.js";
import { hint, showTransient } from "./output.js";

const QUIET_AT_FIRST_MS = 400;
const BETWEEN_FRAMES_MS = 100;
/** A log, unlike a terminal, keeps every line. */
const BETWEEN_LOG_LINES_MS = 5_000;
const BAR_WIDTH = 20;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Draws a bar on a terminal, and a line now and then in a log. Short work shows nothing. */
export function progressBar(): (progress: Progress) => void {
  const isTerminal = process.stderr.isTTY;
  let nextFrame = performance.now() + (isTerminal ? QUIET_AT_FIRST_MS : BETWEEN_LOG_LINES_MS);
  let start = { task: "", time: 0, done: 0 };
  return ({ task, done, total, detail }) => {
    const now = performance.now();
    if (task !== start.task) start = { task, time: now, done };
    if (now < nextFrame) return;
    nextFrame = now + (isTerminal ? BETWEEN_FRAMES_MS : BETWEEN_LOG_LINES_MS);
    const share = total > 0 ? Math.min(1, done / total) : 0;
    const perSecond = ((done - start.done) * 1000) / (now - start.time);
    const left = perSecond > 0 && total > done ? `${duration((total - done) / perSecond)} left` : "";
    const facts = [`${Math.floor(share * 100)}%`, left, detail].filter(Boolean).join(" · ");
    if (isTerminal) showTransient(`${task} ${"█".repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, "░")} ${facts}`);
    else hint(`${task} ${facts}`);
  };
}
