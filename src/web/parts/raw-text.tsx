/** One switch for the whole page, between rendered maths and the raw text. */
import { type ReactNode, useSyncExternalStore } from "react";

let isRaw = false;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function toggleRawText(): void {
  isRaw = !isRaw;
  for (const listener of listeners) listener();
}

export const useRawText = (): boolean => useSyncExternalStore(subscribe, () => isRaw);

export function RawTextSwitch(): ReactNode {
  return (
    <label className="switch screen-only">
      <input type="checkbox" checked={useRawText()} onChange={toggleRawText} />
      Raw text
    </label>
  );
}
