import { withCommas } from "../../protocol/wording.js";
import { type Block, type Cell, cellText, type Table } from "../../report/document.js";
import type { Report } from "../../report/model.js";
import { scoreSummary } from "../../report/sections/scores.js";
import { writeUp } from "../../report/write-up.js";
import { columns, indent, inStudy, oneLine } from "../output.js";

const WIDTH = 100;
const MOST_ROWS = 24;
const WIDEST_CELL = 64;

/** Lines after the first hang by `margin`, so that users' text never starts a line of ours. */
function wrapped(text: string, margin = ""): string {
  const width = Math.max(40, Math.min(WIDTH, process.stdout.columns || WIDTH) - 2 - margin.length);
  const lines: string[] = [];
  for (const word of oneLine(text, Number.POSITIVE_INFINITY).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.join(`\n${margin}`);
}

/** A quoted reply keeps its end, where the answer is. */
function renderCell(cell: Cell, column: number, full: boolean): string {
  const { isCode, isMinor } = typeof cell === "string" ? { isCode: false, isMinor: false } : cell;
  // The first cell names the row, and two long names of models must both fit.
  const widest = column === 0 ? WIDTH : WIDEST_CELL;
  const text = oneLine(cellText(cell), full || isCode ? Number.POSITIVE_INFINITY : widest);
  if (!full && text.length > widest) return `…${text.slice(1 - WIDEST_CELL).toWellFormed()}`;
  return column === 0 && isMinor ? `  ${text}` : text;
}

/** A last column of hashes or replies would run off the screen, so each goes on a line below its row. */
function withLastBelow([head = [], ...rows]: string[][]): string {
  const [headLine, ...lines] = columns([head, ...rows].map((row) => row.slice(0, -1))).split("\n");
  return [headLine, ...lines.map((line, index) => `${line}\n  ${head.at(-1)}: ${rows[index]?.at(-1)}`)].join("\n");
}

function renderTable({ head, rows, isEssential }: Table, full: boolean): string {
  const shown = full || isEssential ? rows : rows.slice(0, MOST_ROWS);
  const cells = [head, ...shown.map((row) => row.map((cell, column) => renderCell(cell, column, full)))];
  const last = rows[0]?.at(-1);
  const lines = typeof last === "object" && last.isCode ? withLastBelow(cells) : columns(cells);
  const hidden = rows.length - shown.length;
  return hidden > 0 ? `${lines}\n${inStudy(`… and ${withCommas(hidden)} more: corrigenda report --full`)}` : lines;
}

function renderBlock(block: Block, full: boolean): string {
  if (block.kind === "paragraph") return wrapped(block.text);
  const body =
    block.kind === "table"
      ? renderTable(block, full)
      : block.items.map(({ lead = "", text }) => `- ${wrapped(`${lead} ${text}`, "  ")}`).join("\n");
  return block.title ? `${oneLine(block.title)}\n${indent(body)}` : body;
}

/** Each auditor's agreement and rank under both keys. Empty when there is no auditor. */
export function renderScores(report: Report): string {
  return scoreSummary(report)
    .map((block) => renderBlock(block, false))
    .join("\n\n");
}

export function renderReport(report: Report, { full = false }: { full?: boolean } = {}): string {
  const { title, finding, sections, colophon } = writeUp(report);
  const body = sections.map(({ title: heading, answer, blocks }) => {
    const parts = [...(answer ? [wrapped(answer)] : []), ...blocks.map((block) => renderBlock(block, full))];
    return `${heading}\n${indent(parts.join("\n\n"))}`;
  });
  return [oneLine(title), wrapped(finding), ...body, wrapped(colophon)].join("\n\n");
}
