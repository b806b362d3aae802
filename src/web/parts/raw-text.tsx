/** One switch for the whole page, between rendered maths and the raw text. */
import type { ReactNode } from "react";
import { createStore, useStore } from "./store.js";

const isRaw = createStore(false);

export const toggleRawText = (): void => isRaw.set(!isRaw.get());
export const useRawText = (): boolean => useStore(isRaw);

export function RawTextSwitch(): ReactNode {
  return (
    <label className="switch screen-only">
      <input type="checkbox" checked={useRawText()} onChange={toggleRawText} />
      Raw text
    </label>
  );
}
