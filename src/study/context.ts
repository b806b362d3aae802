/** What every use case is given, and how it reaches its study. */
import { explainFault } from "../ledger/faults.js";
import { publishRevealedKeys } from "../ledger/key-store.js";
import { Ledger } from "../ledger/ledger.js";
import type { Snapshot } from "../ledger/snapshot.js";
import { noStudy } from "../ledger/store.js";
import type { Transaction } from "../ledger/transaction.js";
import { beginStudy } from "../protocol/fold.js";
import { defaultPlan, type Plan } from "../protocol/plan.js";
import type { Study } from "../protocol/state.js";
import { DEFAULT_STUDY, type StudyOptions } from "./options.js";

/** With `planIfNew`, a study is created where there is none. Read and check all input first. */
export async function withLedger<Result>(
  { study = DEFAULT_STUDY, signal }: StudyOptions,
  work: (ledger: Ledger) => Result | Promise<Result>,
  planIfNew?: Plan,
): Promise<Result> {
  signal?.throwIfAborted();
  const ledger = await Ledger.open(study, planIfNew);
  if (!ledger) throw noStudy(study);
  try {
    return await work(ledger);
  } catch (error) {
    throw explainFault(error, study);
  } finally {
    await ledger.close();
  }
}

export function withNewOrOldLedger<Result>(
  options: StudyOptions,
  work: (ledger: Ledger) => Result | Promise<Result>,
): Promise<Result> {
  const withVault = (ledger: Ledger): Result | Promise<Result> => {
    ledger.vault.require();
    return work(ledger);
  };
  return withLedger(options, withVault, defaultPlan());
}

export function readStudy<Result>(options: StudyOptions, work: (snapshot: Snapshot) => Result): Promise<Result> {
  return withLedger(options, (ledger) => ledger.read(work));
}

/** Reads the study if there is one, and creates none. */
export async function peekStudy<Result>(
  { study = DEFAULT_STUDY }: StudyOptions,
  work: (snapshot: Snapshot | undefined) => Result,
): Promise<Result> {
  const ledger = await Ledger.open(study);
  try {
    return ledger ? ledger.read(work) : work(undefined);
  } finally {
    await ledger?.close();
  }
}

/** The study, or a blank one where there is none yet, so that input can be checked before a folder is created. */
export function studySoFar(options: StudyOptions): Promise<Study> {
  return peekStudy(
    options,
    (snapshot) => snapshot?.study ?? beginStudy({ id: "", publicKey: "", time: "", plan: defaultPlan() }),
  );
}

export function writeStudy<Result>(options: StudyOptions, work: (transaction: Transaction) => Result): Promise<Result> {
  return withLedger(options, (ledger) => ledger.write(work));
}

/** Copies revealed keys out of the vault. Call it after any write that may have revealed one. */
export function publishKeys(ledger: Ledger): void {
  publishRevealedKeys(
    ledger.folder,
    ledger.read(({ study }) => study),
  );
}
