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
  /** Its decision makes the adjudicated key differ from the sealed key. */
  amends?: true;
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

/** Amendments first, since they are the findings. Within each standing, strongest evidence first and spot checks last. */
function listDisputes(snapshot: Snapshot, amending: Set<string>): ListedDispute[] {
  const place = ({ id, standing }: DisputeRow): number => (amending.has(id) ? 0 : standing === "open" ? 2 : 1);
  const rows = rankedDisputes(snapshot).sort((a, b) => place(a) - place(b));
  const wanted = rows
    .filter(({ kind, standing }) => kind !== "spot-check" || standing !== "open")
    .slice(0, ROOM.disputes);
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
    amends: amending.has(id) || undefined,
    detail: details.get(id),
  }));
}

export function pageData(snapshot: Snapshot): PageData {
  const chains = new ChainMaps();
  const amending = new Set<string>();
  const report = buildReport(reportSource(snapshot), (item) => {
    chains.addItem(item);
    for (const { dispute } of item.adjudicated.amendments) amending.add(dispute.dispute);
  });
  return {
    report,
    document: writeUp(report),
    chains: { total: chains.total, maps: chains.maps() },
    disputes: listDisputes(snapshot, amending),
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
