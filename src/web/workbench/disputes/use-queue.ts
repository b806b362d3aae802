/** Where one is in the queue, and how to move. The address holds the dispute and the filters, so each has a link. */
import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Hearing } from "../../../study/workbench/hearing.js";
import type { Party } from "../../../study/workbench/party.js";
import type { Queue } from "../../../study/workbench/queue.js";
import { useStore } from "../../parts/store.js";
import { get, type Params, queries, useApi, withParams } from "../shell/api.js";
import { navigate, useAddress } from "../shell/router.js";
import { outbox } from "./outbox.js";

const LOOK_AHEAD = 50;
const IDLE_POLL_MS = 5_000;
const NO_IDS: string[] = [];

export interface Place {
  party: Party;
  query: UseQueryResult<Queue>;
  ids: string[];
  current: string | undefined;
  /** -1 for a dispute that the filters leave out. */
  index: number;
  filters: Record<string, string>;
  /** How many of the queue this party has not yet dealt with here. */
  left: number;
  /** The first dispute that waits is being looked for. */
  isSeeking: boolean;
  isSent(id: string): boolean;
  hrefOf(id?: string, filters?: Params): string;
  /** The route for a dispute, or for answering it. */
  pathOf(id: string, answering?: boolean): string;
  move(by: number): void;
  /** Goes to the next dispute that waits. */
  advance(): Promise<void>;
}

export function useQueue(party: Party, spotChecks: boolean): Place {
  const { pathname, searchParams } = useAddress();
  const current = pathname.split("/")[2] || undefined;
  const filters = Object.fromEntries(searchParams);
  const query = useApi<Queue>(withParams("/queue", { ...filters, ...party, spotChecks }), {
    refetchOnWindowFocus: false,
    refetchInterval: !current && !filters.search && IDLE_POLL_MS,
    gcTime: 0,
  });
  const ids = query.data?.ids ?? NO_IDS;
  const places = useMemo(() => new Map(ids.map((id, index) => [id, index])), [ids]);
  const index = places.get(current ?? "") ?? -1;
  const sent = [...useStore(outbox).values()];
  const [searched, setSearched] = useState(NO_IDS);
  const [settledElsewhere] = useState(() => new Set<string>());

  const hrefOf: Place["hrefOf"] = (id, params = filters) =>
    withParams(`/${spotChecks ? "spot-checks" : "disputes"}${id ? `/${id}` : ""}`, params);
  const pathOf: Place["pathOf"] = (id, answering) =>
    withParams(`/disputes/${id}${answering ? (party.role === "author" ? "/response" : "/ruling") : ""}`, { ...party });
  const isSent = (id: string): boolean => (outbox.get().get(pathOf(id, true))?.state ?? "failed") !== "failed";

  function ahead(): string[] {
    const found: string[] = [];
    for (let step = 1; step <= ids.length && found.length < LOOK_AHEAD; step++) {
      const id = ids[(index + step) % ids.length] as string;
      if (!settledElsewhere.has(id) && !isSent(id)) found.push(id);
    }
    return found;
  }

  async function nextWaiting(): Promise<string | undefined> {
    if (filters.show) return ids[index + 1] ?? current;
    for (let some = ahead(); some.length > 0; some = ahead()) {
      const next = await get<Hearing | null>(withParams("/queue/next", { ...party, ids: some.join(",") })).catch(
        () => undefined,
      );
      // Without a reply, the dispute's own page shows what is wrong.
      if (next === undefined) return some[0];
      if (next) return queries.setQueryData<Hearing>([pathOf(next.id)], next)?.id;
      for (const id of some) settledElsewhere.add(id);
    }
    return undefined;
  }

  async function advance(): Promise<void> {
    const from = location.href;
    const next = await nextWaiting();
    setSearched(ids);
    if (location.href === from && next !== current) navigate(hrefOf(next), current ? "push" : "replace");
  }

  const begin = useEffectEvent(advance);
  useEffect(() => {
    if (!current && ids.length > 0) void begin();
  }, [current, ids]);

  return {
    party,
    query,
    ids,
    current,
    index,
    filters,
    left: ids.length - sent.filter(({ dispute }) => places.has(dispute) && isSent(dispute)).length,
    isSeeking: !current && ids !== searched && ids.length > 0,
    isSent,
    hrefOf,
    pathOf,
    move: (by) => ids[index + by] && navigate(hrefOf(ids[index + by]), "replace"),
    advance,
  };
}
