/** A ruling is final, so it waits here for a few seconds first. Its draft is kept until the server has recorded it. */
import type { Recorded } from "../../../server/routes/disputes.js";
import type { StatedResponse } from "../../../study/adjudication/respond.js";
import type { StatedRuling } from "../../../study/adjudication/rule.js";
import { createStore } from "../../parts/store.js";
import { refresh, send } from "../shell/api.js";

export const UNDO_SECONDS = 5;

export interface Outgoing {
  dispute: string;
  /** The route, with who is acting. */
  path: string;
  body: Partial<Omit<StatedRuling, "by"> & StatedResponse>;
  summary: string;
  /** The page to go back to. */
  href: string;
  draftKey: string;
  state: "waiting" | "sending" | "recorded" | "failed";
  error?: Error;
}

/** By path, in the order sent. */
export const outbox = createStore(new Map<string, Outgoing>());
const timers = new Map<string, ReturnType<typeof setTimeout>>();

function put(outgoing: Outgoing): void {
  outbox.set(new Map(outbox.get()).set(outgoing.path, outgoing));
}

export function withdraw({ path }: Outgoing): void {
  clearTimeout(timers.get(path));
  outbox.set(new Map([...outbox.get()].filter(([other]) => other !== path)));
}

export async function dispatch(outgoing: Outgoing, init?: RequestInit): Promise<void> {
  clearTimeout(timers.get(outgoing.path));
  put({ ...outgoing, state: "sending" });
  try {
    const { opened } = await send<Recorded>(outgoing.path, outgoing.body, init);
    localStorage.removeItem(outgoing.draftKey);
    put({ ...outgoing, state: "recorded" });
    if (opened.length > 0) void refresh("/queue?");
  } catch (error) {
    put({ ...outgoing, state: "failed", error: error as Error });
  }
  void refresh("/disputes/", "/queue/rows", "/estimates");
}

export function post(outgoing: Omit<Outgoing, "state">): void {
  const waiting: Outgoing = { ...outgoing, state: "waiting" };
  put(waiting);
  timers.set(outgoing.path, setTimeout(dispatch, UNDO_SECONDS * 1_000, waiting));
}

addEventListener("pagehide", () => {
  for (const outgoing of outbox.get().values()) {
    if (outgoing.state === "waiting") void dispatch(outgoing, { keepalive: true });
  }
});
