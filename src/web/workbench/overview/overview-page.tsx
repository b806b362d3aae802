import { Activity, type ReactNode } from "react";
import { counted, inDollars } from "../../../protocol/wording.js";
import type { Status } from "../../../study/status.js";
import { Page } from "../shell/page.js";
import { Link, useAddress } from "../shell/router.js";
import { Loaded } from "../shell/states.js";
import { JobCard } from "./job-card.js";
import { NextSteps } from "./next-steps.js";
import "./overview.css";
import { RoundCard } from "./round-card.js";
import { Start } from "./start.js";
import { useOverview } from "./use-overview.js";

function summaryOf({ study, rounds, spending }: Status): string {
  const cost = spending.reduce((sum, actor) => sum + actor.cost, 0);
  const unpriced = spending.reduce((sum, actor) => sum + actor.unpriced, 0);
  const facts = [
    counted(rounds.length, "round"),
    `${counted(study.entries, "entry", "entries")} in the ledger`,
    study.deviations > 0 && `${counted(study.deviations, "deviation")} from the plan`,
    cost > 0 && `${inDollars(cost)} spent`,
    unpriced > 0 && `${counted(unpriced, "reply", "replies")} of unknown price`,
  ];
  return facts.filter(Boolean).join(" · ");
}

const INVITATION = "Find out where an answer key is wrong, and leave a record that anyone can check.";

export function OverviewPage(): ReactNode {
  const overview = useOverview();
  const isAdding = useAddress().pathname.endsWith("/add");
  const { status, job } = overview.data ?? {};
  const begun = status && status.rounds.length + status.next.length > 0 ? status : undefined;
  const isStarting = overview.data && (isAdding || !begun);
  const isRunning = job?.state === "running";
  const title = isStarting ? (begun ? "Audit a data set" : "Start a study") : (status?.study.title ?? "Overview");
  return (
    <Page title={title} lead={isStarting ? INVITATION : begun && summaryOf(begun)}>
      <Loaded query={overview}>
        {() => (
          <>
            {job && <JobCard job={job} />}
            {isStarting && (
              <Activity mode={isRunning ? "hidden" : "visible"}>
                <Start />
              </Activity>
            )}
            {begun && !isAdding && (
              <>
                {!isRunning && <NextSteps status={begun} />}
                {begun.rounds.toReversed().map((round) => (
                  <RoundCard key={round.id} round={round} />
                ))}
                <p>
                  <Link href="/overview/add">Audit another data set, or add auditors to one</Link>
                </p>
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
