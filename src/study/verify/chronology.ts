/** What outsiders vouch for. A ledger alone does not stop its owner from rebuilding it. */
import { X509Certificate } from "node:crypto";

import { resolve, sep } from "node:path";
import { findReceipts, type Receipt } from "../../ledger/receipt.js";
import type { Replay } from "../../ledger/replay.js";
import { faultOfReceipt } from "../../ledger/signed-head.js";
import type { EntryOf } from "../../protocol/entries.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import { readGiven } from "../relay/inputs.js";
import type { Check } from "./checks.js";

export interface Chronology {
  level: "self-signed" | "extends-receipt" | "time-stamped";
  /** Entries up to this one are vouched for by a receipt or a trusted time stamp. */
  witnessedTo: number;
  text: string;
}

/** A check that, when `vouchesTo` is set, vouches for the ledger up to that entry. */
export type Witness = Check & { vouchesTo?: number };

export async function readHeldReceipts(path: string): Promise<(Receipt & { path: string })[]> {
  const text = Buffer.from((await readGiven(path, LIMITS.wholeFileBytes)).bytes).toString();
  // What `--json` prints has the receipt inside a string.
  const receipts = findReceipts(/^\s*\{/.test(text) ? text.replace(/\\n|"/g, "\n") : text);
  if (receipts.length > 0) return receipts.map((receipt) => ({ ...receipt, path }));
  throw new CorrigendaError(
    "NO_RECEIPT",
    `${path} holds no receipt.`,
    "Give the output of `corrigenda receipt`, or a packet, saved as UTF-8 text.",
  );
}

/** DER certificates from a PEM or DER file. */
export async function readRoots(path: string): Promise<Uint8Array[]> {
  const bytes = Buffer.from((await readGiven(path)).bytes);
  try {
    const blocks = bytes.toString().match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [bytes];
    return blocks.map((block) => new X509Certificate(block).raw);
  } catch {
    throw new CorrigendaError(
      "BAD_CERTIFICATE",
      `${path} holds no certificate.`,
      "Give the authority's root certificate, in PEM or DER.",
    );
  }
}

export function checkHeldReceipt(folder: string, replay: Replay, receipt: Receipt & { path: string }): Witness {
  const fault = faultOfReceipt(replay, receipt);
  if (fault)
    return {
      id: "receipt",
      ok: false,
      ...fault,
      text: `The ledger does not extend the receipt in ${receipt.path}: ${fault.text}`,
    };
  if (resolve(receipt.path).startsWith(resolve(folder) + sep)) {
    return {
      id: "receipt",
      ok: true,
      text: `${receipt.path} came with the ledger, so it vouches for nothing. Give one that was kept elsewhere.`,
    };
  }
  return {
    id: "receipt",
    ok: true,
    text: `The ledger extends the receipt in ${receipt.path}, up to entry ${receipt.seq}.`,
    vouchesTo: receipt.seq,
  };
}

/** With no `roots`, Node's own list of public authorities is trusted. */
export async function checkTimestamp(
  replay: Replay,
  entry: EntryOf<"timestamp">,
  roots?: Uint8Array[],
): Promise<Witness> {
  const [{ readStamp }, { rootCertificates }] = await Promise.all([
    import("../../ledger/timestamp.js"),
    import("node:tls"),
  ]);
  const trusted = roots ?? rootCertificates.map((pem) => new X509Certificate(pem).raw);
  const [receipt] = findReceipts(entry.receipt);
  const isOurs = receipt?.text === entry.receipt && !faultOfReceipt(replay, receipt);
  const stamp = isOurs && (await readStamp(Buffer.from(entry.token, "base64"), entry.receipt, trusted));
  if (!stamp)
    return {
      id: "timestamp",
      ok: false,
      text: `Entry ${entry.seq} is not a time stamp of this ledger.`,
      seq: entry.seq,
    };
  const claim = `${stamp.signer} says that entries 1 to ${receipt.seq} existed at ${stamp.time}`;
  if (stamp.trusted) return { id: "timestamp", ok: true, text: `${claim}.`, vouchesTo: receipt.seq };
  return {
    id: "timestamp",
    ok: true,
    text: `${claim}, but it is not a trusted authority, so this counts for nothing. To trust it, give its root with --trust.`,
  };
}

export function chronologyOf(witnesses: Witness[], entries: number): Chronology {
  const vouching = witnesses.filter(({ vouchesTo }) => vouchesTo);
  const witnessedTo = Math.max(0, ...vouching.map(({ vouchesTo = 0 }) => vouchesTo));
  if (witnessedTo === 0) {
    return {
      level: "self-signed",
      witnessedTo,
      text: "Only the study's own key vouches for the order of events, so its owner could have rebuilt the ledger.",
    };
  }
  const level = vouching.some(({ id }) => id === "timestamp") ? "time-stamped" : "extends-receipt";
  const rest = witnessedTo < entries ? " Later entries are only self-signed." : "";
  const since = level === "time-stamped" ? "they were witnessed" : "the receipt was handed over";
  return { level, witnessedTo, text: `Entries 1 to ${witnessedTo} are unchanged since ${since}.${rest}` };
}
