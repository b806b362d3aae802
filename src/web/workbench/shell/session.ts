import { createContext, useContext, useState } from "react";
import type { Session } from "../../../server/app.js";

export const SessionContext = createContext<Session>({ role: "facilitator", name: null, channel: null, study: null });
export const useSession = (): Session => useContext(SessionContext);

/** Drafts are kept apart by study and by who wrote them. */
export function useDraftKey(name: string): string {
  const session = useSession();
  return JSON.stringify(["corrigenda", session.study?.id, session.role, session.name, name]);
}

function stored<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** State that survives a reload. Setting it to undefined forgets it. `name` must not change while mounted. */
export function useDraft<Value>(name: string, blank: Value): [Value, (value: Value | undefined) => void] {
  const key = useDraftKey(name);
  const [value, setValue] = useState(() => stored<Value>(key));
  function keep(next: Value | undefined): void {
    setValue(next);
    if (next === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(next));
  }
  return [value ?? blank, keep];
}
