import type { ReactNode } from "react";
import { Link } from "../shell/router.js";
import { useSession } from "../shell/session.js";
import { Empty } from "../shell/states.js";
import type { Place } from "./use-queue.js";

export function Finished({
  place: { filters, query, hrefOf },
  spotChecks,
}: {
  place: Place;
  spotChecks: boolean;
}): ReactNode {
  const { role } = useSession();
  if (query.data?.rounds.length === 0) {
    return (
      <Empty title="No key is revealed yet">
        <p>Questions open once the audits are in and the key is revealed. They will appear here.</p>
      </Empty>
    );
  }
  if (filters.search || filters.mechanical || filters.show) {
    return (
      <Empty title="Nothing fits these filters">
        <Link href={hrefOf(undefined, {})}>Clear them</Link>
      </Empty>
    );
  }
  return (
    <Empty title={`No ${spotChecks ? "spot check" : "dispute"} waits for you`}>
      <p className="row">
        <Link className="button" href={hrefOf(undefined, { ...filters, show: "done" })}>
          Look back
        </Link>
        {!spotChecks && role !== "author" && (
          <Link className="button" href="/spot-checks">
            Judge the spot checks
          </Link>
        )}
        {role === "facilitator" && (
          <Link className="button" href="/report">
            Read the report
          </Link>
        )}
      </p>
    </Empty>
  );
}
