/** What a page shows while it loads, when it has nothing, and when something fails. */
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Failure } from "../../../server/failure.js";
import { ApiError } from "./api.js";

export function Loading({ what = "Loading" }: { what?: string }): ReactNode {
  return (
    <div className="loading" role="status">
      <span className="muted small">{what}…</span>
      <i />
      <i />
      <i />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Problem({ error, children }: { error?: Error | Failure | null; children?: ReactNode }): ReactNode {
  if (!error) return null;
  const failure = error instanceof ApiError ? error.failure : error;
  return (
    <div className="notice" data-tone="faulty" role="alert">
      <p>
        <strong>{failure.message}</strong>
      </p>
      {"nextStep" in failure && failure.nextStep && <p>{failure.nextStep}</p>}
      {children}
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  what?: string;
  children: (data: Data) => ReactNode;
}

/** What has loaded once stays on show if reading it again fails. */
export function Loaded<Data>({ query, what, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      <Problem error={query.error}>
        <button type="button" className="button" onClick={() => query.refetch()}>
          Try again
        </button>
      </Problem>
      {query.data === undefined ? !query.error && <Loading what={what} /> : children(query.data)}
    </>
  );
}
