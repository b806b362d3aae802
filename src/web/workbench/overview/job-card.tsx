import type { ReactNode } from "react";
import type { Job } from "../../../server/jobs.js";
import { remove, useAction } from "../shell/api.js";
import { Button } from "../shell/controls.js";
import { Problem } from "../shell/states.js";

export function JobCard({ job: { title, state, progress, notices, error } }: { job: Job }): ReactNode {
  const stop = useAction(() => remove("/job"));
  if (state === "ended" && !error && notices.length === 0) return null;
  const share = progress?.total ? progress.done / progress.total : undefined;
  return (
    <section className="card stack tight" aria-label="Job">
      <div className="row apart">
        <p role="status">
          <strong>{title}</strong> {state === "running" ? "is running" : error ? "did not finish" : "has ended"}.
        </p>
        <Button look="quiet" disabled={stop.isPending} onClick={() => stop.mutate()}>
          {state === "running" ? "Stop" : "Dismiss"}
        </Button>
      </div>
      {state === "running" && (
        <>
          <progress value={share ?? 0} aria-label="Progress" />
          <p className="muted small">
            {[progress?.task ?? "Starting", share !== undefined && `${Math.floor(share * 100)}%`, progress?.detail]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </>
      )}
      {[...new Set(notices)].map((notice) => (
        <p key={notice} className="notice small" data-tone="caution">
          {notice}
        </p>
      ))}
      <Problem error={error ?? stop.error} />
    </section>
  );
}
