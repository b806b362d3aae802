/** The checks of `verify` that follow the replay. Each says what it found, whether it passes or not. */
import type { Inspection } from "../../ledger/inspection.js";
import { readRevealedKey, sealedKeyName } from "../../ledger/key-store.js";
import { findReceipts, isSignedBy, type Receipt } from "../../ledger/receipt.js";
import type { Replay } from "../../ledger/replay.js";
import { Vault } from "../../ledger/vault.js";
import { sameJson } from "../../protocol/canonical.js";
import { commitTo, honours } from "../../protocol/commitment.js";
import { nextQuestion } from "../../protocol/disputes.js";
import { readKeyFile } from "../../protocol/key-file.js";
import { diagnoseMismatch } from "../../protocol/mismatch.js";
import { unfinishedRound } from "../../protocol/rules/index.js";
import { spotCheckSeed } from "../../protocol/spot-checks.js";
import type { Round } from "../../protocol/state.js";
import { counted } from "../../protocol/wording.js";

export interface Check {
  id: "ledger" | "head" | "complete" | "indexes" | "key" | "receipt" | "timestamp" | "regenerate";
  ok: boolean;
  text: string;
  /** The entry at which a failure shows. */
  seq?: number;
}

export function checkLedger({ replay, fault }: Inspection): Check {
  if (fault) return { id: "ledger", ok: false, text: fault.message, seq: fault.seq };
  const entries = counted(replay.head.seq, "entry", "entries");
  return {
    id: "ledger",
    ok: true,
    text: `${entries} form one hash chain, each obeys the rules, and every certificate holds.`,
  };
}

/** Why a receipt is not one of this ledger's, if it is not. */
export function faultOfReceipt(replay: Replay, receipt: Receipt): { text: string; seq?: number } | undefined {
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

export function checkHead({ replay, receipt: stored }: Inspection): Check {
  const [receipt] = findReceipts(stored);
  if (!receipt)
    return {
      id: "head",
      ok: false,
      text: "The signed head is missing or unreadable, so the last entries are not vouched for.",
    };
  const fault = faultOfReceipt(replay, receipt);
  if (fault) return { id: "head", ok: false, ...fault, text: `The signed head does not fit: ${fault.text}` };
  const { seq } = receipt;
  if (seq < replay.head.seq)
    return { id: "head", ok: false, text: `Entry ${seq + 1} onwards was added after the signed head.`, seq: seq + 1 };
  return { id: "head", ok: true, text: `The study's key signs the head, entry ${seq}.` };
}

export function checkComplete({ replay }: Inspection): Check {
  const unfinished = unfinishedRound(replay.study);
  if (unfinished)
    return { id: "complete", ok: false, text: `The seal or reveal of round ${unfinished.id} stops half-way.` };
  const hushed = replay.study.rounds.flatMap(({ id }) => replay.dossiers(id)).find(nextQuestion);
  if (hushed)
    return {
      id: "complete",
      ok: false,
      text: `Item ${hushed.label} of round ${hushed.round} calls for a dispute that was never opened.`,
    };
  return { id: "complete", ok: true, text: "Every disagreement with a revealed key has its dispute." };
}

export function checkIndexes({ indexesMatch }: Inspection): Check[] {
  if (indexesMatch === undefined) return [];
  const text = indexesMatch
    ? "The indexes agree with the ledger."
    : "The indexes do not agree with the ledger. Rebuild them with --reindex.";
  return [{ id: "indexes", ok: indexesMatch, text }];
}

function isRecordedAsItReads(replay: Replay, { id, reveal }: Round, bytes: Uint8Array): boolean {
  try {
    const { round, sources, generated, lines } = readKeyFile(bytes);
    const labels = new Set(lines.map(({ label }) => label));
    return (
      (round === id || reveal?.status === "mismatch") &&
      sameJson([sources, generated], [reveal?.sources, reveal?.generated]) &&
      labels.size === replay.dossiers(id).length &&
      lines.length === labels.size &&
      lines.every(({ label, key, origin }) => {
        const dossier = replay.dossier(id, label);
        return sameJson([key, origin], [dossier?.key, dossier?.origin]);
      })
    );
  } catch {
    return false;
  }
}

function checkUnrevealedKey(folder: string, { id, seal, status }: Round): Check {
  const vault = new Vault(folder);
  const bytes =
    status === "sealed" && seal.custody === "vault" && vault.has(sealedKeyName(id)) && vault.read(sealedKeyName(id));
  if (bytes && !honours(commitTo(bytes), seal.commitment)) {
    const { explanation } = diagnoseMismatch(bytes, seal.commitment);
    return {
      id: "key",
      ok: false,
      text: `Round ${id}: the key in the vault no longer matches its commitment. ${explanation}`,
    };
  }
  const state = {
    sealed: "is still sealed",
    withheld: "is on record as withheld",
    mismatch: "is on record as a mismatch",
    verified: "",
  }[status];
  return { id: "key", ok: true, text: `Round ${id}: the key ${state}, so it is not shown to be unchanged.` };
}

export function checkKey(folder: string, replay: Replay, round: Round): Check {
  const { id, seal, reveal, nonce } = round;
  if (!reveal) return checkUnrevealedKey(folder, round);
  const failure = (text: string): Check => ({ id: "key", ok: false, text: `Round ${id}: ${text}`, seq: reveal.seq });
  const bytes = readRevealedKey(folder, id);
  if (!bytes) return failure(`keys/${id}.key is missing.`);
  if (!honours(commitTo(bytes), reveal.found)) {
    return failure(
      `keys/${id}.key is not the file that was revealed. ${diagnoseMismatch(bytes, reveal.found).explanation}`,
    );
  }
  if (spotCheckSeed(bytes, nonce?.nonce) !== reveal.spotCheckSeed)
    return failure("the spot-check order does not follow from the key's bytes.");
  if (seal.custody === "vault" && !isRecordedAsItReads(replay, round, bytes))
    return failure("the ledger's key entries differ from the key file.");
  const match =
    reveal.status === "verified" ? "matches its commitment" : "does NOT match its commitment, as the ledger records";
  const reading = reveal.reading ? ` What it says was read by ${reveal.reading.by}; compare for yourself.` : "";
  return {
    id: "key",
    ok: true,
    text: `Round ${id}: keys/${id}.key ${match}, and gives the spot-check order.${reading}`,
  };
}
