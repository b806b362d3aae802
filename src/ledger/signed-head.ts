/** Sets receipts against a replayed ledger. */
import { findReceipts, isSignedBy, type Receipt } from "./receipt.js";
import type { Replay } from "./replay.js";

interface Fault {
  text: string;
  /** The entry at which it shows. */
  seq?: number;
}

/** Why a receipt is not one of this ledger's, if it is not. */
export function faultOfReceipt(replay: Replay, receipt: Receipt): Fault | undefined {
  const { study, head } = replay;
  if (receipt.studyId !== study.id)
    return {
      text: `it is for study ${receipt.studyId}, and this is ${study.id}. The ledger was rebuilt, or is another study's.`,
    };
  if (!isSignedBy(receipt, study)) return { text: "it is not signed by the key in entry 1." };
  if (receipt.seq > head.seq)
    return {
      text: `it covers ${receipt.seq} entries, and entry ${head.seq + 1} onwards is missing.`,
      seq: head.seq + 1,
    };
  if (replay.hashAt(receipt.seq) === receipt.hash) return undefined;
  return {
    text: `entry ${receipt.seq} is not the one that it signed. That entry was changed, or the ledger was rebuilt up to it.`,
    seq: receipt.seq,
  };
}

/** Why the stored receipt does not vouch for the whole ledger, if it does not. */
export function faultOfHead(replay: Replay, stored: string): Fault | undefined {
  const [receipt] = findReceipts(stored);
  if (!receipt) return { text: "The signed head is missing or unreadable, so the last entries are not vouched for." };
  const fault = faultOfReceipt(replay, receipt);
  if (fault) return { ...fault, text: `The signed head does not fit: ${fault.text}` };
  const seq = receipt.seq + 1;
  return seq > replay.head.seq ? undefined : { text: `Entry ${seq} onwards was added after the signed head.`, seq };
}
