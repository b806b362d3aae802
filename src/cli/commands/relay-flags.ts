/** Flags that the commands of a relay share. */
import { type Command, Option } from "commander";
import type { Input } from "../../datasets/index.js";
import { CorrigendaError } from "../../protocol/errors.js";
import type { IssuedPacket, PacketOptions } from "../../study/relay/index.js";
import type { NextStep } from "../../study/status.js";
import { wholeNumber } from "../options.js";
import { hint, oneLine } from "../output.js";

export const roleOption = (description: string): Option =>
  new Option("--role <role>", description).choices(["auditor", "author", "adjudicator"]);

export const formatOption = (description: string): Option =>
  new Option("--format <format>", description).choices(["short", "chain"]);

export const encodingOption = (): Option =>
  new Option("--encoding <label>", "the file's text encoding, as in utf-16le (default: utf-8)");

export function withCommitment(command: Command, purpose: string): Command {
  return command
    .option("--sha256 <hash>", purpose)
    .option("--bytes <n>", "the byte count that goes with that hash", wholeNumber(0));
}

export function withReading(command: Command): Command {
  return command
    .option("--reading <file>", "a transcription in labelled lines, for prose that the reader cannot follow")
    .option("--reading-by <name>", "who made or confirmed the reading (default: the facilitator)")
    .option("--facilitator <name>", "who carried the text; it stays on record");
}

export function withDelivery(command: Command): Command {
  return withReading(command)
    .option("--paste", "take the text from the clipboard")
    .option("--fresh-chat", "record that the chat had no earlier messages")
    .option("--no-fresh-chat", "record that it had");
}

export async function delivered(
  file: string | undefined,
  { paste }: { paste?: boolean },
): Promise<{ file: Input; via?: "clipboard" }> {
  if (file === "-" && process.stdin.isTTY)
    hint("Paste the text, then press Ctrl-D on a new line (Ctrl-Z and Enter on Windows).");
  if (file !== undefined && !paste) return { file };
  if (file !== undefined || !paste) {
    throw new CorrigendaError(
      "USAGE",
      paste ? "The text must come from one place." : "No text is given.",
      "Name a file, or - for a pipe, or use --paste for the clipboard.",
    );
  }
  const { clipboardText } = await import("../clipboard.js");
  return { file: { name: "clipboard", bytes: Buffer.from(await clipboardText()) }, via: "clipboard" };
}

/** For printing: an author's packet stays in the vault. */
export function withoutSecret(packet: IssuedPacket): Omit<IssuedPacket, "text"> & { text: string | null } {
  return packet.vaultFile ? { ...packet, text: null } : packet;
}

/** Returns where the text now is, unless that is standard output. */
export async function handOver(
  { text, vaultFile }: IssuedPacket,
  { copy, out, sent }: Pick<PacketOptions, "out" | "sent"> & { copy?: boolean },
): Promise<string | undefined> {
  if (copy && (await (await import("../clipboard.js")).copyToClipboard(text))) return "on the clipboard";
  if (copy) hint("note: The clipboard cannot be reached on this machine.");
  if (vaultFile) return `in ${vaultFile}. It names the number of faulty items, so it is not shown here`;
  return sent ? "on record" : out && `in ${out}`;
}

export function hintNext(next: Pick<NextStep, "text" | "command">[]): void {
  if (next.length > 0)
    hint(`\nNext:\n${next.map(({ text, command }) => `  ${oneLine(text)}\n    ${command}`).join("\n")}`);
}
