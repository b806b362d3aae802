import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { withCommas } from "../../../protocol/wording.js";
import type { Hearing } from "../../../study/workbench/hearing.js";
import type { Party } from "../../../study/workbench/party.js";
import { toggleRawText } from "../../parts/raw-text.js";
import { useApi } from "../shell/api.js";
import { Button } from "../shell/controls.js";
import { useKeys } from "../shell/keys.js";
import { NoStudy } from "../shell/page.js";
import { useDraft, useSession } from "../shell/session.js";
import { Loaded, Loading } from "../shell/states.js";
import { ActingChooser } from "./acting.js";
import "./disputes.css";
import { Estimates } from "./estimate.js";
import { Filters } from "./filters.js";
import { Finished } from "./finished.js";
import { HearingView } from "./hearing-view.js";
import { QueueList } from "./queue-list.js";
import { Shortcuts } from "./shortcuts.js";
import { useQueue } from "./use-queue.js";

interface QueuePageProps {
  title: string;
  party: Party;
  spotChecks: boolean;
  onLeave?: () => void;
}

function QueuePage({ title, party, spotChecks, onLeave }: QueuePageProps): ReactNode {
  const place = useQueue(party, spotChecks);
  const { current, query, filters } = place;
  const hearing = useApi<Hearing>(place.pathOf(current ?? ""), {
    enabled: current !== undefined,
    staleTime: 500,
    placeholderData: keepPreviousData,
  });
  const [isListShown, showList] = useState(false);
  useKeys({ j: () => place.move(1), k: () => place.move(-1), r: toggleRawText });
  return (
    <div className="desk">
      <title>{`${current ?? title} · Corrigenda`}</title>
      <aside className="queue screen-only" aria-label="Queue" data-shown={isListShown}>
        <div className="row apart queue-heading">
          <p>
            <strong>{query.data ? withCommas(filters.show ? place.ids.length : place.left) : "…"}</strong>{" "}
            {filters.show ? "shown" : "waiting"}
          </p>
          <span>
            <Button look="quiet" data-narrow-only aria-expanded={isListShown} onClick={() => showList(!isListShown)}>
              {isListShown ? "Hide the queue" : "Show the queue"}
            </Button>
            <Shortcuts />
          </span>
        </div>
        <Filters key={filters.search} place={place} spotChecks={spotChecks} />
        <QueueList place={place} />
        {onLeave && (
          <p className="row apart small muted acting">
            <span>
              As {"by" in party ? `${party.by.replace(/^human:/, "")}, ${party.role}` : "facilitator, with names"}
            </span>
            <Button look="quiet" onClick={onLeave}>
              Change
            </Button>
          </p>
        )}
      </aside>
      <main className="stack">
        {current && !query.error ? (
          <Loaded query={hearing}>
            {(heard) => (
              <HearingView hearing={heard} place={place}>
                {heard.kind === "spot-check" && <Estimates place={place} round={heard.round} />}
              </HearingView>
            )}
          </Loaded>
        ) : (
          <>
            <h1>{title}</h1>
            <Loaded query={query}>
              {() => (place.isSeeking ? <Loading /> : <Finished place={place} spotChecks={spotChecks} />)}
            </Loaded>
            {spotChecks && !query.error && (
              <div className="fields">
                <Estimates place={place} />
              </div>
            )}
          </>
        )}
      </main>
    </div>
  );
}

export function DisputesPage({ spotChecks = false }: { spotChecks?: boolean }): ReactNode {
  const { role, name, study } = useSession();
  const [chosen, choose] = useDraft<Party | undefined>("acting", undefined);
  const title = spotChecks ? "Spot checks" : "Disputes";
  if (role === "adjudicator" || role === "author")
    return <QueuePage title={title} party={{ role, by: name ?? "" }} spotChecks={spotChecks} />;
  if (!study) return <NoStudy title={title} />;
  if (!chosen || (spotChecks && chosen.role === "author"))
    return <ActingChooser title={title} spotChecks={spotChecks} onChoose={choose} />;
  return <QueuePage title={title} party={chosen} spotChecks={spotChecks} onLeave={() => choose(undefined)} />;
}
