/** Only the rows in sight are drawn, and only their pages are asked for. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import type { QueueRow } from "../../../study/workbench/queue.js";
import { FINDING_TONES } from "../../parts/arguments.js";
import { AuditedText } from "../../parts/audited-text.js";
import { Badge } from "../../parts/badge.js";
import { useApi, withParams } from "../shell/api.js";
import { Link } from "../shell/router.js";
import type { Place } from "./use-queue.js";

const ROW_HEIGHT = 62;
const ROWS_A_PAGE = 20;

function Standing({ row, isSent }: { row: QueueRow; isSent: boolean }): ReactNode {
  if (row.standing === "ruled" && row.finding) return <Badge tone={FINDING_TONES[row.finding]}>{row.finding}</Badge>;
  if (row.standing === "conceded") return <Badge>conceded</Badge>;
  if (row.answered || isSent) return <Badge>answered</Badge>;
  return row.evidence && <Badge tone="caution">{row.evidence}</Badge>;
}

function Row({ place, index }: { place: Place; index: number }): ReactNode {
  const first = index - (index % ROWS_A_PAGE);
  const ids = place.ids.slice(first, first + ROWS_A_PAGE);
  const id = ids[index - first] as string;
  const page = useApi<QueueRow[]>(withParams("/queue/rows", { ...place.party, ids: ids.join(",") }), {
    staleTime: 30_000,
  });
  const row = page.data?.[index - first];
  const hasRounds = (place.query.data?.rounds.length ?? 0) > 1;
  const isCurrent = index === place.index;
  return (
    <Link href={place.hrefOf(id)} aria-current={isCurrent} tabIndex={index === Math.max(0, place.index) ? 0 : -1}>
      <span className="row apart">
        <span>
          <strong>{id}</strong>{" "}
          <span className="muted">
            {row && [hasRounds && `round ${row.round}`, row.step && `step ${row.step}`].filter(Boolean).join(" · ")}
          </span>
        </span>
        {row && <Standing row={row} isSent={place.isSent(id)} />}
      </span>
      <span className="excerpt muted">{row && <AuditedText text={row.excerpt} />}</span>
    </Link>
  );
}

export function QueueList({ place }: { place: Place }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: place.ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => {
    if (place.index >= 0) rows.scrollToIndex(place.index);
  }, [rows, place.index]);
  return (
    <div className="queue-rows" ref={scroller}>
      <ol style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            style={{ top: start, height: ROW_HEIGHT }}
            aria-posinset={index + 1}
            aria-setsize={place.ids.length}
          >
            <Row place={place} index={index} />
          </li>
        ))}
      </ol>
    </div>
  );
}
