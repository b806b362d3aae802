import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { createStore, useStore } from "../../parts/store.js";

const address = createStore(new URL(location.href));
addEventListener("popstate", () => address.set(new URL(location.href)));

export const useAddress = (): URL => useStore(address);

export function navigate(to: string, how: "push" | "replace" = "push"): void {
  history[how === "push" ? "pushState" : "replaceState"](null, "", to);
  address.set(new URL(location.href));
}

export function Link({ href, ...rest }: ComponentProps<"a"> & { href: string }): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href);
    scrollTo(0, 0);
  }
  return <a href={href} onClick={follow} {...rest} />;
}
