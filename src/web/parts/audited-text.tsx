import { type ReactNode, useMemo } from "react";
import { renderFormula } from "./formula.js";
import "./parts.css";
import { useRawText } from "./raw-text.js";
import { cutAtMarks, type Segment, type Span, segmentsOf } from "./segments.js";

function prose(text: string, span: Span, marks: Span[]): ReactNode {
  return cutAtMarks(span, marks).map(({ start, end, marked }) =>
    marked ? <mark key={start}>{text.slice(start, end)}</mark> : text.slice(start, end),
  );
}

/** A displayed formula takes a line of its own, so the line break on either side of it would add an empty one. */
function withoutEdgeBreaks(text: string, { start, end }: Span, before?: Segment, after?: Segment): Span {
  const words = text.slice(start, end);
  const leading = before?.math?.display ? (/^[ \t]*\r?\n/.exec(words)?.[0].length ?? 0) : 0;
  const trailing = after?.math?.display ? words.length - words.trimEnd().length : 0;
  return { start: start + leading, end: Math.max(start + leading, end - trailing) };
}

function withMath(text: string, marks: Span[]): ReactNode[] {
  const drawn = segmentsOf(text).map((segment) => {
    const formula = segment.math && renderFormula(text, segment.math, marks);
    return formula ? { ...segment, formula } : { start: segment.start, end: segment.end, formula };
  });
  return drawn.map(({ formula, ...span }, index) =>
    formula ? (
      <span key={span.start} ref={(holder) => holder?.replaceChildren(formula)} />
    ) : (
      prose(text, withoutEdgeBreaks(text, span, drawn[index - 1], drawn[index + 1]), marks)
    ),
  );
}

const NO_MARKS: Span[] = [];
/** Rendering more would freeze the page. */
const LONGEST_RENDERED = 50_000;

/** Text from an item, an audit or a ruling, exactly as written and with its LaTeX rendered. It is never Markdown. */
export function AuditedText({ text, marks = NO_MARKS }: { text: string; marks?: Span[] }): ReactNode {
  const isRaw = useRawText() || text.length > LONGEST_RENDERED;
  const content = useMemo(
    () => (isRaw ? prose(text, { start: 0, end: text.length }, marks) : withMath(text, marks)),
    [text, marks, isRaw],
  );
  return (
    <span className={isRaw ? "audited raw" : "audited"} dir="auto">
      {content}
    </span>
  );
}
