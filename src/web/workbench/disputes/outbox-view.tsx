import type { ReactNode } from "react";
import { useStore } from "../../parts/store.js";
import { Button } from "../shell/controls.js";
import { useKeys } from "../shell/keys.js";
import { Kbd } from "../shell/option.js";
import { navigate } from "../shell/router.js";
import { Problem } from "../shell/states.js";
import { dispatch, type Outgoing, outbox, UNDO_SECONDS, withdraw } from "./outbox.js";

function takeBack(outgoing: Outgoing): void {
  withdraw(outgoing);
  navigate(outgoing.href);
}

function Failed({ outgoing }: { outgoing: Outgoing }): ReactNode {
  return (
    <Problem error={outgoing.error}>
      <p>
        Not recorded on {outgoing.dispute}: {outgoing.summary}. {outgoing.body.reason}
      </p>
      <p className="row">
        <Button onClick={() => takeBack(outgoing)}>Go back to it</Button>
        <Button onClick={() => dispatch(outgoing)}>Try again</Button>
        <Button onClick={() => withdraw(outgoing)}>Dismiss</Button>
      </p>
    </Problem>
  );
}

export function Outbox(): ReactNode {
  const all = [...useStore(outbox).values()];
  const latest = all.findLast(({ state }) => state === "waiting");
  useKeys({ z: latest && (() => takeBack(latest)) });
  return (
    <aside className="outbox screen-only" aria-label="Not yet recorded" aria-live="polite">
      {all.map((outgoing) => outgoing.state === "failed" && <Failed key={outgoing.path} outgoing={outgoing} />)}
      {latest && (
        <div key={latest.path} className="undo">
          <span>
            <strong>{latest.dispute}</strong> {latest.summary}
          </span>
          <Button aria-keyshortcuts="z" onClick={() => takeBack(latest)}>
            Undo <Kbd>z</Kbd>
          </Button>
          <i style={{ animationDuration: `${UNDO_SECONDS}s` }} />
        </div>
      )}
    </aside>
  );
}
