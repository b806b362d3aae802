/** Where a study is served, so that a link made on the command line points there. */
import { Ledger } from "../../ledger/ledger.js";
import type { Vault } from "../../ledger/vault.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { DEFAULT_STUDY, type StudyOptions } from "../options.js";

export const DEFAULT_PORT = 4747;
const ADDRESS_FILE = "workbench.json";

export function addressOf(vault: Vault): string {
  return vault.readJson<{ url: string }>(ADDRESS_FILE)?.url ?? `http://127.0.0.1:${DEFAULT_PORT}`;
}

export function originOf(url: string): string {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (address && /^https?:$/.test(address.protocol) && address.pathname === "/") return address.origin;
  const nextStep = "Give a scheme and a host with no path, as in https://audit.example.org.";
  throw new CorrigendaError("BAD_ADDRESS", `${url} cannot be the workbench's address.`, nextStep);
}

/** A browser never sends the fragment, so the token stays out of logs and Referer headers. */
export const linkTo = (url: string, token: string): string => `${originOf(url)}/#token=${token}`;

/**
 * Records the address and keeps the ledger open, so that no request has to wait while another, closing last, tidies the
 * database. Returns how to let go, or undefined while there is no study.
 */
export async function holdStudy(
  { study = DEFAULT_STUDY }: StudyOptions,
  url: string,
): Promise<(() => Promise<void>) | undefined> {
  const ledger = await Ledger.open(study);
  if (!ledger) return undefined;
  try {
    ledger.vault.require();
    ledger.vault.writeJson(ADDRESS_FILE, { url });
  } catch {
    // A study without its vault, or on read-only media, can still be looked at.
  }
  return () => ledger.close();
}
