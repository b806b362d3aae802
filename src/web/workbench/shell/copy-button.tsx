import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./controls.js";

/** Over plain HTTP from another machine there is no clipboard API, only the copy command. */
async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
}

export function CopyButton({ text, children, ...rest }: ComponentProps<typeof Button> & { text: string }): ReactNode {
  const [said, say] = useState("");
  async function onClick(): Promise<void> {
    say(
      await copy(text).then(
        () => "Copied",
        () => "Could not copy",
      ),
    );
    setTimeout(say, 2_000, "");
  }
  return (
    <Button {...rest} onClick={onClick} aria-live="polite">
      {said || children}
    </Button>
  );
}
