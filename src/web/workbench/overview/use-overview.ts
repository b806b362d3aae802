import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Overview } from "../../../server/routes/study.js";
import { refresh, useApi } from "../shell/api.js";
import { useSession } from "../shell/session.js";

/** It reads no item, so asking every second is cheap, and shows work done on the command line too. */
export function useOverview(): UseQueryResult<Overview> {
  const overview = useApi<Overview>("/overview", { refetchInterval: 1_000 });
  const { study } = useSession();
  const isNew = !study && Boolean(overview.data?.status);
  useEffect(() => {
    if (isNew) void refresh("/session");
  }, [isNew]);
  return overview;
}
