import type { Input, ReadOptions } from "../../datasets/index.js";
import type { Ledger } from "../../ledger/ledger.js";
import { sha256 } from "../../protocol/canonical.js";
import { keyFinding } from "../../protocol/disputes.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import { type Round, roundNamed } from "../../protocol/state.js";
import type { Origin } from "../../protocol/task.js";
import { describeFinding } from "../../protocol/wording.js";
import { type DisputeReport, listDisputes } from "../adjudication/disputes.js";
import { checkReason } from "../adjudication/rule.js";
import { sourceCopyName } from "../audit/sources.js";
import { publishKeys, withLedger } from "../context.js";
import { type Mismatch, mismatchError, type Opening, revealRound } from "../round/revealing.js";
import { type ClosingOptions, checkClosing, recordCloseOuts, recordNonce, runAutomaticAuditors } from "./closing.js";
import { type Delivery, type Given, readerOf, readGiven, textOf } from "./inputs.js";
import { type KeptKey, originsFileOf, readKeptKey } from "./kept-key.js";
import { type RoundProgress, roundProgress } from "./progress.js";

export interface RevealOptions
  extends ClosingOptions,
    ReadOptions,
    Pick<Delivery, "reading" | "readingBy" | "facilitator"> {
  /** The raw key file. Default: the one in the vault. */
  key?: Input;
  /** Go on although the bytes miss the commitment. It needs a `reason`. */
  acceptMismatch?: boolean;
  /** Record that the key will not be opened. It needs a `reason`. */
  withheld?: boolean;
  /** The reading of an author-kept key is right. */
  yes?: boolean;
  /** Shows a person the reading of an author-kept key, and asks whether it is right. */
  confirm?: (reading: string) => Promise<boolean>;
}

export interface Revealed extends RoundProgress {
  /** Set where the round went on with a key that misses its commitment. */
  mismatch: Mismatch | null;
  strongest: DisputeReport[];
}

const STRONGEST_SHOWN = 10;

/** The bytes of the last mismatch, so that going on with them needs no `--key` again. */
const triedKeyName = (round: string): string => `${round}.tried.key`;

/** Ends the transaction, so that nothing is recorded until the reading is confirmed. */
class Unconfirmed extends Error {
  readonly reading: string;

  constructor({ lines }: KeptKey) {
    super("The reading is not confirmed.");
    this.reading = lines.map(({ label, key }) => `Item ${label}: ${describeFinding(keyFinding(key, null))}`).join("\n");
  }
}

/** The round is still blind, so the reading goes into the vault and not into a log. */
function askToConfirm({ vault }: Ledger, round: string, { reading }: Unconfirmed): CorrigendaError {
  const name = `${round}.reading.txt`;
  vault.write(name, `${reading}\n`);
  return new CorrigendaError(
    "CONFIRM_READING",
    `The key is read once, for good. See how it reads in ${vault.pathOf(name)}.`,
    "If that is right, run this again with --yes. If not, add a transcription with --reading FILE.",
    "unfinished",
  );
}

function checkOptions(options: RevealOptions): void {
  const { withheld, acceptMismatch, key, reading } = options;
  checkClosing(options);
  if (withheld && (acceptMismatch || key || reading)) {
    throw new CorrigendaError(
      "USAGE",
      "A withheld key is not opened.",
      "Leave out --withheld, or --key, --reading and --accept-mismatch.",
    );
  }
  if (withheld || acceptMismatch) checkReason(options.reason);
}

async function givenKey({ vault }: Ledger, { id, seal }: Round, options: RevealOptions): Promise<Given | undefined> {
  if (options.key !== undefined) {
    const given = await readGiven(options.key, LIMITS.wholeFileBytes);
    // A mismatch stays on record, so this slip must not become one.
    if (seal.custody !== "vault" || !vault.has(sourceCopyName({ sha256: sha256(given.bytes) }))) return given;
    throw new CorrigendaError(
      "NOT_THE_KEY",
      `${given.name} is a task file. The key that was sealed from it is in the vault, and nothing was recorded.`,
      `Leave out --key: corrigenda reveal ${id}`,
    );
  }
  if (seal.custody === "vault") return undefined;
  if (options.acceptMismatch && vault.has(triedKeyName(id)))
    return { name: "The key", bytes: vault.read(triedKeyName(id)) };
  throw new CorrigendaError(
    "KEY_NEEDED",
    `The key of round ${id} is with its author, ${seal.author}.`,
    `Name its file: corrigenda reveal ${id} --key FILE\nOr record that it is not to be had: corrigenda reveal ${id} --withheld --reason "…"`,
  );
}

/** `isConfirmed` is asked only once the bytes have passed, or their mismatch is accepted. */
async function openingOf(
  ledger: Ledger,
  round: Round,
  options: RevealOptions,
  isConfirmed: (key: KeptKey) => boolean,
): Promise<Opening> {
  const given = await givenKey(ledger, round, options);
  const opening = { bytes: given?.bytes, acceptMismatch: options.acceptMismatch ? options.reason : undefined };
  if (round.seal.custody === "vault" || !given) {
    if (options.reading === undefined) return opening;
    throw new CorrigendaError(
      "USAGE",
      `The key of round ${round.id} was sealed here, and needs no reading.`,
      "Leave out --reading.",
    );
  }
  const transcription = options.reading === undefined ? undefined : await readGiven(options.reading);
  const items = ledger.read((snapshot) => [...snapshot.dossiers(round.id)].map(({ item }) => item));
  const origins = ledger.vault.readJson<Origin[]>(originsFileOf(round.id)) ?? [];
  const key = await readKeptKey(transcription ?? given, { round, items, origins }, options);
  const read: Opening["read"] = () => {
    if (key instanceof CorrigendaError) throw key;
    if (!isConfirmed(key)) throw new Unconfirmed(key);
    return {
      lines: key.lines,
      reading: { by: readerOf(options), text: transcription && textOf(transcription, options) },
    };
  };
  return { ...opening, read };
}

async function openKey(ledger: Ledger, round: Round, options: RevealOptions): Promise<Mismatch | undefined> {
  let { yes = false } = options;
  // With nobody to ask, a transcription or the task file itself speaks for its reading.
  const isConfirmed = ({ isExact }: KeptKey): boolean =>
    yes || (!options.confirm && (isExact || options.reading !== undefined));
  const opening = await openingOf(ledger, round, options, isConfirmed);
  await runAutomaticAuditors(ledger, options);
  const attempt = (): Promise<Mismatch | undefined> =>
    ledger.write((transaction) => {
      recordCloseOuts(transaction, options);
      recordNonce(transaction, options);
      const mismatch = revealRound(transaction, round.id, opening, options);
      if (mismatch && opening.read && opening.bytes) transaction.vault.write(triedKeyName(round.id), opening.bytes);
      return mismatch;
    });
  return attempt().catch(async (error: unknown) => {
    if (!(error instanceof Unconfirmed)) throw error;
    yes = (await options.confirm?.(error.reading)) ?? false;
    if (!yes) throw askToConfirm(ledger, round.id, error);
    return attempt();
  });
}

async function settle(ledger: Ledger, options: RevealOptions): Promise<Mismatch | undefined> {
  const round = ledger.read(({ study }) => roundNamed(study, options.round));
  if (!round.reveal && !options.withheld) return openKey(ledger, round, options);
  if (!round.reveal) await runAutomaticAuditors(ledger, options);
  await ledger.write((transaction) => {
    recordCloseOuts(transaction, options);
    if (options.withheld)
      transaction.append({ type: "withheld", round: round.id, reason: checkReason(options.reason) });
    // An auditor who joined after the reveal can still be closed out.
    else if (!options.closeOut?.length) revealRound(transaction, round.id);
  });
  return undefined;
}

/** Checks the key against its commitment, opens it, and opens the disputes. A mismatch is recorded, then thrown. */
export async function reveal(options: RevealOptions): Promise<Revealed> {
  checkOptions(options);
  return withLedger(options, async (ledger) => {
    const mismatch = (await settle(ledger, options)) ?? null;
    if (mismatch && !options.acceptMismatch) throw mismatchError(mismatch);
    publishKeys(ledger);
    return ledger.read((snapshot) => {
      const open = listDisputes(snapshot, { round: options.round, open: true, limit: STRONGEST_SHOWN });
      const strongest = open.filter(({ kind }) => kind !== "spot-check");
      const progress = roundProgress(snapshot.study, options.round);
      if (progress.auditors.length === 0 && !options.withheld)
        options.onNotice?.(
          "Nobody audited this round before its reveal. A person or a chat who does so now is labelled not blind.",
        );
      return { ...progress, mismatch, strongest };
    });
  });
}
