import katex from "katex";
import "katex/dist/katex.min.css";
import { cutAtMarks, type Span } from "./segments.js";

/** These hide, cover or redefine what was written, so a formula that uses one is shown as its source. */
const DECEPTIVE =
  /\\(?:[hv]?phantom|(?:text|f)?color|[egx]?def|let|futurelet|(?:re)?newcommand|providecommand|(?:math)?[lrc]lap|mathchoice|TextOrMath|html|href|url|includegraphics|@)/;

function rendered(latex: string, displayMode: boolean): HTMLElement | undefined {
  const element = document.createElement("span");
  try {
    // In a benchmark a bare % is a percentage; LaTeX would drop the rest of the line as a comment.
    katex.render(latex.replace(/(?<!\\)%/g, "\\%"), element, {
      displayMode,
      strict: "ignore",
      maxSize: 10,
      macros: { "\\mbox": "\\text{#1}" },
      trust: ({ command }) => command === "\\htmlClass",
    });
    return element;
  } catch {
    return undefined;
  }
}

function isBalanced(latex: string): boolean {
  let depth = 0;
  for (const [token] of latex.matchAll(/\\.|[{}]/g)) {
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** Undefined where KaTeX cannot show it faithfully. A mark that cuts through the formula's structure covers it all. */
export function renderFormula(text: string, math: Span & { display: boolean }, marks: Span[]): HTMLElement | undefined {
  const latex = text.slice(math.start, math.end);
  if (DECEPTIVE.test(latex)) return undefined;
  const pieces = cutAtMarks(math, marks).map(({ start, end, marked }) => ({ source: text.slice(start, end), marked }));
  if (!pieces.some(({ marked }) => marked)) return rendered(latex, math.display);
  const withMarks = pieces.map(({ source, marked }) => (marked ? `\\htmlClass{quoted}{${source}}` : source)).join("");
  const canSplit = pieces.length > 1 && pieces.every(({ source, marked }) => !marked || isBalanced(source));
  const exact = canSplit ? rendered(withMarks, math.display) : undefined;
  if (exact) return exact;
  const whole = rendered(latex, math.display);
  for (const part of whole?.querySelectorAll(".katex-html > .katex-base") ?? []) part.classList.add("quoted");
  return whole;
}
