/** Small pieces of wording. The command line loads this file at start-up, so it imports only types. */
import type { Finding } from "./ruling.js";

const THOUSANDS = /\B(?=(\d{3})+$)/g;

/** `1,234`. `Intl` would cost every command its start-up time. */
export const withCommas = (count: number): string => String(count).replace(THOUSANDS, ",");

/** `1 item`, `1,234 items`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(count)} ${count === 1 ? singular : plural}`;
}

/** A word as it must be typed in a suggested command. Anything that a shell would expand is left to the reader. */
export function shellWord(word: string, placeholder = "NAME"): string {
  if (/^[\p{L}\p{N}_@:./=+,-]+$/u.test(word)) return word;
  return /["$`%!\p{Cc}]|\\$/u.test(word) ? placeholder : `"${word}"`;
}

/** A to Z from index 0, then AA, AB and so on. */
export function choiceLetter(index: number): string {
  return (index < 26 ? "" : choiceLetter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

export function describeFinding(finding: Finding): string {
  if (finding.kind === "answer") return `answer ${finding.answers.map(({ text }) => text).join(" or ")}`;
  if (finding.kind !== "faulty" || finding.steps.length === 0) return finding.kind;
  return `faulty at step ${finding.steps.join(", ")}`;
}

/** To the cent, or to two figures below a dime: one call can cost far less than a cent. */
export function inDollars(amount: number): string {
  const decimals = amount > 0 && amount < 0.1 ? Math.min(8, 1 - Math.floor(Math.log10(amount))) : 2;
  return `$${amount.toFixed(decimals).replace(/(?<=\.\d\d\d*?)0+$/, "")}`;
}
