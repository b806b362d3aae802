/** The report in words and tables, as plain text. The terminal, Markdown and the page only lay it out. */
import { type Rate, shareOf } from "../stats/rate.js";
import { fraction, percent, span } from "./figures.js";

/** `aside` qualifies the text, in brackets after it or in small print below. A minor cell qualifies the row above. */
export type Cell = string | { text: string; aside?: string; isCode?: true; isMinor?: true };

export interface Table {
  kind: "table";
  title?: string;
  head: string[];
  rows: Cell[][];
  /** It is never cut short, however long. */
  isEssential?: true;
}

export interface List {
  kind: "list";
  title?: string;
  /** Whether its items are supported or not, where they are claims. */
  holds?: boolean;
  items: { lead?: string; text: string }[];
}

export type Block = Table | List | { kind: "paragraph"; text: string };

export interface Section {
  id:
    | "commitment"
    | "key"
    | "scores"
    | "measures"
    | "splits"
    | "logs"
    | "comparisons"
    | "calibration"
    | "mirrors"
    | "claims";
  title: string;
  /** Where the title is a question. */
  answer?: string;
  blocks: Block[];
}

export interface ReportDocument {
  title: string;
  finding: string;
  sections: Section[];
  /** Names the ledger that this was computed from. */
  colophon: string;
}

export const paragraph = (text: string): Block[] => (text ? [{ kind: "paragraph", text }] : []);

export function table(title: string | undefined, head: string[], rows: Cell[][]): Block[] {
  return rows.length > 0 ? [{ kind: "table", title, head, rows }] : [];
}

export function list(title: string | undefined, items: List["items"], holds?: boolean): Block[] {
  return items.length > 0 ? [{ kind: "list", title, items, holds }] : [];
}

export const NO_FIGURE = "–";

export function rateCell(rate: Rate): Cell {
  const share = shareOf(rate);
  if (share === null) return "no items";
  return { text: `${fraction(rate)}, ${percent(share)}`, aside: span(rate.low, rate.high) };
}

export function cellText(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return cell.aside ? `${cell.text} (${cell.aside})` : cell.text;
}
