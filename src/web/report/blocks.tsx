import { Fragment, type ReactNode, useState } from "react";
import type { Block, Cell, List, Table } from "../../report/document.js";
import { numbered } from "./numbered.js";

const ROWS_AT_FIRST = 24;

/** So short a cell, as in "2 → 1", stays on one line. */
const SHORT_CELL = 8;

function Unbroken({ text = "" }: { text?: string }): ReactNode {
  return <bdi className={text.length <= SHORT_CELL ? "unbroken" : undefined}>{text}</bdi>;
}

function CellText({ cell }: { cell: Cell | undefined }): ReactNode {
  if (typeof cell !== "object") return <Unbroken text={cell} />;
  const { text, aside, isCode } = cell;
  return (
    <>
      {isCode ? <code>{text}</code> : <Unbroken text={text} />} {aside && <small>{aside}</small>}
    </>
  );
}

function TableBlock({ title, head, rows, isEssential }: Table): ReactNode {
  const [isWhole, setWhole] = useState(isEssential || rows.length < 1.5 * ROWS_AT_FIRST);
  const isMinor = ([first]: Cell[]): boolean => typeof first === "object" && Boolean(first.isMinor);
  return (
    <div className="block">
      {title && <h3>{title}</h3>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard */}
      <div className="scrolls" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {head.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {numbered(isWhole ? rows : rows.slice(0, ROWS_AT_FIRST)).map(([number, row]) => (
              <tr key={number} className={isMinor(row) ? "minor" : undefined}>
                <th scope="row">
                  <CellText cell={row[0]} />
                </th>
                {head.slice(1).map((heading, column) => (
                  <td key={heading}>
                    <CellText cell={row[column + 1]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {!isWhole && (
        <p className="row small muted">
          The first {ROWS_AT_FIRST} of {rows.length.toLocaleString("en")} rows.
          <button type="button" className="button quiet screen-only" onClick={() => setWhole(true)}>
            Show all
          </button>
        </p>
      )}
    </div>
  );
}

function ListBlock({ title, items, holds }: List): ReactNode {
  return (
    <div className="block">
      {title && <h3>{title}</h3>}
      <ul className={holds === undefined ? "notes" : "claims"} data-tone={holds ? "valid" : "caution"}>
        {numbered(items).map(([number, { lead, text }]) => (
          <li key={number}>
            {lead && <strong>{lead}</strong>} <span>{text}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function BlockView({ block }: { block: Block }): ReactNode {
  if (block.kind === "paragraph") return <p className="prose">{block.text}</p>;
  return block.kind === "table" ? <TableBlock {...block} /> : <ListBlock {...block} />;
}

/** The plot follows the opening paragraphs. */
export function Blocks({ blocks, plot }: { blocks: Block[]; plot: ReactNode }): ReactNode {
  const opening = blocks.filter(({ kind }) => kind === "paragraph").length;
  return numbered(blocks).map(([number, block]) => (
    <Fragment key={number}>
      <BlockView block={block} />
      {number === Math.max(1, opening) && plot}
    </Fragment>
  ));
}
