import { useEffect, useEffectEvent } from "react";

const TEXT_FIELD = "textarea, select, input:not([type=radio], [type=checkbox]), dialog *";

/** Single keys, which are left alone while someone types. Digits go by their place, so that Shift does not change them. */
export function useKeys(actions: Record<string, ((event: KeyboardEvent) => void) | false | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.matches(TEXT_FIELD)) return;
    const act = actions[event.key] || actions[/^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act(event);
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
