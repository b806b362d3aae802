import { givenKeyName, sealedKeyName } from "../../ledger/key-store.js";
import type { Transaction } from "../../ledger/transaction.js";
import type { Vault } from "../../ledger/vault.js";
import { type Commitment, commitTo, honours } from "../../protocol/commitment.js";
import { nextQuestion } from "../../protocol/disputes.js";
import type { Body } from "../../protocol/entries.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { type KeyLine, type Provenance, readKeyFile } from "../../protocol/key-file.js";
import { createLinter } from "../../protocol/lints.js";
import { type Diagnosis, diagnoseMismatch } from "../../protocol/mismatch.js";
import { checkMayReveal } from "../../protocol/rules/revealing.js";
import { spotCheckSeed } from "../../protocol/spot-checks.js";
import { dossierAt, type Round, roundNamed } from "../../protocol/state.js";
import { carryRulings } from "../audit/carry-rulings.js";
import { releaseLoggedAnswers } from "../audit/logged-answers.js";
import { progressCounter, type RunOptions } from "../options.js";
import { releaseTraffic } from "./author-traffic.js";
import { drawSpotChecks, openDispute, openOwedDisputes } from "./filing.js";

export interface Opening {
  /** The raw key file. Default: the one in the vault. */
  bytes?: Uint8Array;
  /** The reason for going on although the bytes miss the commitment. */
  acceptMismatch?: string;
  /** What an author-kept key says. It is asked for only once the bytes have passed or the mismatch is accepted. */
  read?: () => { lines: KeyLine[]; reading: Body<"reveal">["reading"] };
}

export interface Mismatch extends Diagnosis {
  round: string;
  sealed: Commitment;
  found: Commitment;
}

export function mismatchError({ round, sealed, found, explanation }: Mismatch): CorrigendaError {
  const sizes = sealed.bytes === null ? "" : ` (${sealed.bytes} bytes sealed, ${found.bytes} found)`;
  return new CorrigendaError(
    "KEY_MISMATCH",
    `The key does not match the commitment of round ${round}${sizes}.\n${explanation}`,
    `Reveal the original file: corrigenda reveal ${round} --key ORIGINAL\nOr go on, with the mismatch on record: corrigenda reveal ${round} --accept-mismatch --reason "…"`,
    "failed",
  );
}

function recordKeys(transaction: Transaction, round: Round, lines: KeyLine[], options: RunOptions): void {
  if (lines.length !== round.seal.items) {
    const message = `The key covers ${lines.length} items, and round ${round.id} has ${round.seal.items}.`;
    throw new CorrigendaError(
      "KEY_INCOMPLETE",
      message,
      "Reveal a key for every item, or record it as withheld with --withheld.",
    );
  }
  const lint = createLinter();
  const tick = progressCounter(options, "Revealing", lines.length);
  const questioned = lines.flatMap((line) => {
    transaction.append({ type: "key", round: round.id, ...line });
    const dossier = dossierAt(transaction, { round: round.id, label: line.label });
    const lints = lint({ item: dossier.item, key: line.key, origin: line.origin }).map(({ why, certificate }) => ({
      why,
      certificate,
    }));
    tick();
    return lints.length > 0 || nextQuestion(dossier) ? [{ label: line.label, lints }] : [];
  });
  carryRulings(
    transaction,
    round.id,
    lines,
    new Set(questioned.flatMap(({ label, lints }) => (lints[0] ? label : []))),
  );
  // In source order, so that one file gives the same dispute ids however it was shuffled.
  for (const { label, lints } of questioned) {
    const isCarried = dossierAt(transaction, { round: round.id, label }).disputes.some(({ kind }) => kind === "lint");
    if (lints.length > 0 && !isCarried)
      openDispute(transaction, { round: round.id, label, kind: "lint", step: null, lints });
    openOwedDisputes(transaction, { round: round.id, label });
  }
}

function sealedKey(vault: Vault, round: string): Uint8Array {
  if (vault.has(sealedKeyName(round))) return vault.read(sealedKeyName(round));
  throw new CorrigendaError(
    "KEY_MISSING",
    `${vault.pathOf(sealedKeyName(round))} is missing.`,
    `Reveal a copy: corrigenda reveal ${round} --key FILE\nOr record that it is lost: corrigenda reveal ${round} --withheld --reason "…"`,
  );
}

function readSealedKey(bytes: Uint8Array): Provenance & { lines: KeyLine[] } {
  const { sources, generated, lines } = readKeyFile(bytes);
  return { sources, generated, lines };
}

/**
 * Checks the raw bytes against the commitment, records the key, and opens the disputes and spot checks.
 * A mismatch is recorded and returned, not thrown, so that it is committed. Call `publishKeys` afterwards.
 */
export function revealRound(
  transaction: Transaction,
  roundId: string,
  opening: Opening = {},
  options: RunOptions = {},
): Mismatch | undefined {
  const { study, vault } = transaction;
  const round = roundNamed(study, roundId);
  checkMayReveal(study, round);
  const bytes = opening.bytes ?? sealedKey(vault, roundId);
  const [sealed, found] = [round.seal.commitment, commitTo(bytes)];
  const mismatch = honours(found, sealed)
    ? undefined
    : { round: roundId, sealed, found, ...diagnoseMismatch(bytes, sealed) };
  if (mismatch && round.mismatches.at(-1)?.found.sha256 !== found.sha256) {
    transaction.append({ type: "mismatch", round: roundId, found, causes: mismatch.causes });
  }
  if (mismatch && !opening.acceptMismatch) return mismatch;
  const { lines, ...contents } = opening.read?.() ?? readSealedKey(bytes);
  releaseLoggedAnswers(transaction, roundId, lines, options);
  transaction.append({
    type: "reveal",
    round: roundId,
    found,
    status: mismatch ? "mismatch" : "verified",
    reason: mismatch && opening.acceptMismatch,
    spotCheckSeed: spotCheckSeed(bytes, round.nonce?.nonce),
    ...contents,
  });
  recordKeys(transaction, round, lines, options);
  drawSpotChecks(transaction, roundId);
  releaseTraffic(transaction, roundId);
  if (opening.bytes) vault.write(givenKeyName(roundId), bytes);
  else vault.remove(givenKeyName(roundId));
  return mismatch;
}
