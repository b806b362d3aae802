/** The checks of `verify` that follow the replay. Each says what it found, whether it passes or not. */
import { existsSync } from "node:fs";
import type { Inspection } from "../../ledger/inspection.js";
import { readRevealedKey, sealedKeyName } from "../../ledger/key-store.js";
import type { Replay } from "../../ledger/replay.js";
import { faultOfHead } from "../../ledger/signed-head.js";
import { Vault } from "../../ledger/vault.js";
import { sameJson } from "../../protocol/canonical.js";
import { commitTo, honours } from "../../protocol/commitment.js";
import { nextQuestion } from "../../protocol/disputes.js";
import { readKeyFile } from "../../protocol/key-file.js";
import { diagnoseMismatch } from "../../protocol/mismatch.js";
import { unfinishedRound } from "../../protocol/rules/index.js";
import { spotCheckSeed } from "../../protocol/spot-checks.js";
import { type Round, sizeOf } from "../../protocol/state.js";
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

export function checkHead({ replay, receipt }: Inspection): Check {
  const fault = faultOfHead(replay, receipt);
  return fault
    ? { id: "head", ok: false, ...fault }
    : { id: "head", ok: true, text: `The study's key signs the head, entry ${replay.head.seq}.` };
}

export function checkComplete({ replay }: Inspection): Check {
  const unfinished = unfinishedRound(replay.study);
  if (unfinished)
    return { id: "complete", ok: false, text: `The seal or reveal of round ${unfinished.id} stops half-way.` };
  const short = replay.study.rounds.find(({ spotChecks, spotChecksDue }) => sizeOf(spotChecks) < spotChecksDue);
  if (short)
    return { id: "complete", ok: false, text: `Round ${short.id} has fewer spot checks than its plan asks for.` };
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
  const isInVault = status === "sealed" && seal.custody === "vault" && existsSync(vault.folder);
  if (isInVault && !vault.has(sealedKeyName(id)))
    return { id: "key", ok: false, text: `Round ${id}: its sealed key is missing from the vault.` };
  const bytes = isInVault && vault.read(sealedKeyName(id));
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
