import { CorrigendaError } from "../protocol/errors.js";

/** False where there is no clipboard, as over SSH. */
export async function copyToClipboard(text: string): Promise<boolean> {
  const { default: clipboard } = await import("clipboardy");
  return clipboard.write(text).then(
    () => true,
    () => false,
  );
}

export async function clipboardText(): Promise<string> {
  const { default: clipboard } = await import("clipboardy");
  const text = await clipboard.read().catch(() => undefined);
  if (text?.trim()) return text;
  const message = text === undefined ? "The clipboard cannot be read on this machine." : "The clipboard holds no text.";
  throw new CorrigendaError(
    "NO_CLIPBOARD",
    message,
    "Save the text in a file and name that, or pipe it in and name -.",
  );
}
