import type { Run } from "./runs.js";
import type { Token } from "./words.js";

/** What may stand between two lines of one display. */
const LINE_BREAK = /^(?:[\s$&]|\\[\\[\]()]|\\q?quad)*$/;

/** Joins a line that starts with a relation or an operator to the line above. */
function joinLines(text: string, runs: Run[]): Run[] {
  const joined: Run[] = [];
  for (const run of runs) {
    const [above, first] = [joined.at(-1), run.tokens[0] as Token];
    const last = above?.tokens.at(-1);
    const isWrapped = last?.math && first.math && (first.text === "+" || "+-*=".includes(last.text));
    const continues = first.kind === "relation" || isWrapped;
    if (above && last && continues && last.end <= first.start && LINE_BREAK.test(text.slice(last.end, first.start))) {
      for (const token of run.tokens) above.tokens.push(token);
      above.next = run.next;
    } else joined.push(run);
  }
  return joined;
}

/** "= 0.70 (70 cents)" */
function withoutClosingRemark(run: Run): Run {
  const { tokens } = run;
  if (tokens.at(-1)?.kind !== "close" || tokens.at(-2)?.kind !== "word") return run;
  const at = tokens.findLastIndex(({ kind }) => kind === "open");
  const bracket = tokens[at];
  const isRemark = bracket?.spaced && !bracket.math && tokens[at - 1]?.kind === "number";
  return isRemark ? { ...run, tokens: tokens.slice(0, at), next: bracket } : run;
}

/** A list's dash is no minus sign. */
function withoutBullet(text: string, run: Run): Run {
  const [{ previous }, first] = [run, run.tokens[0] as Token];
  const isBullet = (first.text === "-" || first.text === "*") && !first.math && /\s/.test(text[first.end] ?? " ");
  const startsLine = !previous || (previous.kind === "stop" && previous.text !== "$");
  return isBullet && startsLine ? { ...run, tokens: run.tokens.slice(1), previous: undefined } : run;
}

/** "(3 + 4 = 7)" */
function withoutBrackets(run: Run): Run {
  const [first, last] = [run.tokens[0], run.tokens.at(-1)];
  const inner = first?.text === "(" && !first.math && last?.kind === "close" ? run.tokens.slice(1, -1) : [];
  const isAside = inner.some(({ kind }) => kind === "relation") && !inner.some(({ kind }) => kind === "open");
  return isAside ? { tokens: inner, previous: first, next: last } : run;
}

/** Undoes what is only layout: line breaks, bullets and remarks. */
export function tidyRuns(text: string, runs: Run[]): Run[] {
  return joinLines(text, runs)
    .map((run) => withoutBrackets(withoutBullet(text, withoutClosingRemark(run))))
    .filter(({ tokens }) => tokens.some(({ text }) => text !== "-"));
}
