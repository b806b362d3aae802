/** The report as one self-contained page: the built page of src/web/report, with its data put in. */
import { readFileSync } from "node:fs";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { DisputeRow } from "../../ledger/tables.js";
import { type ChainMap, ChainMaps } from "../../report/chains.js";
import type { ReportDocument } from "../../report/document.js";
import type { Report } from "../../report/model.js";
import { buildReport } from "../../report/report.js";
import { writeUp } from "../../report/write-up.js";
import { type DisputeReport, describeDispute } from "../adjudication/disputes.js";
import { rankedDisputes } from "../adjudication/queue.js";
import { reportSource } from "./source.js";

export interface ListedDispute extends Pick<DisputeRow, "id" | "round" | "item" | "step" | "kind" | "standing"> {
  /** Its text, arguments and rulings. An open spot check has none, nor has a dispute past the page's room. */
  detail?: DisputeReport;
}

export interface PageData {
  report: Report;
  document: ReportDocument;
  chains: { total: number; maps: ChainMap[] };
  disputes: ListedDispute[];
}

/** What keeps the page of a very large study quick to write, send and open. */
const ROOM = { disputes: 2_500, characters: 10_000_000 };

/** Decided disputes first, since they are the findings; then the open ones by their evidence; then the spot checks. */
function listDisputes(snapshot: Snapshot): ListedDispute[] {
  const place = ({ kind, standing }: DisputeRow): number => (kind === "spot-check" ? 2 : Number(standing === "open"));
  const rows = rankedDisputes(snapshot).sort((a, b) => place(a) - place(b));
  const isDecided = ({ standing }: DisputeRow): boolean => standing !== "open";
  const wanted = [...rows.filter(isDecided), ...rows.filter((row) => place(row) === 1)].slice(0, ROOM.disputes);
  const details = new Map<string, DisputeReport>();
  let characters = 0;
  for (const row of wanted) {
    const detail = describeDispute(snapshot, row, true);
    characters += JSON.stringify(detail).length;
    if (characters > ROOM.characters) break;
    details.set(row.id, detail);
  }
  return rows.map(({ id, round, item, step, kind, standing }) => ({
    id,
    round,
    item,
    step,
    kind,
    standing,
    detail: details.get(id),
  }));
}

export function pageData(snapshot: Snapshot): PageData {
  const chains = new ChainMaps();
  const report = buildReport(reportSource(snapshot), (item) => chains.addItem(item));
  return {
    report,
    document: writeUp(report),
    chains: { total: chains.total, maps: chains.maps() },
    disputes: listDisputes(snapshot),
  };
}

const DATA_ELEMENT = '<script type="application/json" id="data">';

export function pageHtml(data: PageData): string {
  // Every chunk of the build lies directly in dist/.
  const page = readFileSync(new URL("web/report/index.html", import.meta.url), "utf8");
  const inside = page.lastIndexOf(DATA_ELEMENT) + DATA_ELEMENT.length;
  // With no "<" in it, no text can end the element or open a comment.
  return page.slice(0, inside) + JSON.stringify(data).replaceAll("<", "\\u003c") + page.slice(inside);
}
