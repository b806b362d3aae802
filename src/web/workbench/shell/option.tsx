import type { ComponentProps, ReactNode } from "react";
import type { Tone } from "../../parts/badge.js";

interface OptionProps extends ComponentProps<"input"> {
  tone?: Tone;
  shortcut?: string;
}

export function Option({ tone = "accent", shortcut, children, ...input }: OptionProps): ReactNode {
  return (
    <label className="option" data-tone={tone}>
      <input type="radio" aria-keyshortcuts={shortcut} {...input} />
      <span>{children}</span>
      {shortcut && <Kbd>{shortcut}</Kbd>}
    </label>
  );
}

/** A hint for the eye. Its control names the key in `aria-keyshortcuts`. */
export function Kbd({ children }: { children: string }): ReactNode {
  return (
    <span aria-hidden="true">
      <kbd>{children.length === 1 ? children.toUpperCase() : children}</kbd>
    </span>
  );
}
