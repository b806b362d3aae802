import { setImmediate as nextTurn } from "node:timers/promises";
import { CorrigendaError } from "../protocol/errors.js";
import type { Plan } from "../protocol/plan.js";
import { isBundle } from "./bundle.js";
import type { Database } from "./database.js";
import { damaged, explainFault } from "./faults.js";
import { rebuildIndexes } from "./indexes.js";
import { checkRevealedKeys } from "./key-store.js";
import { isSignedBy, keyNameOf } from "./receipt.js";
import { Recent } from "./recent.js";
import { verifierKeyOf } from "./signed-note.js";
import { Snapshot } from "./snapshot.js";
import { createDatabase, loadBundle, openDatabase, writeTo } from "./store.js";
import { INDEX_VERSION } from "./tables.js";
import { Transaction } from "./transaction.js";
import { Vault } from "./vault.js";

interface WaitingWrite {
  /** Does the work, and returns how to acknowledge it once it is committed. */
  run(transaction: Transaction): () => void;
  reject(error: unknown): void;
}

/** The writes of one commit. */
interface Batch {
  writes: WaitingWrite[];
  acknowledgements: (() => void)[];
  ranUntil: number;
}

/**
 * A commit takes waiting writes for this many times as long as committing takes. With more, each waits for all the others,
 * and calls that came in together stay in lockstep. With fewer, the disk sets the pace.
 */
const WORK_FOR_EACH_COMMIT = 3;
const COMMITS_AVERAGED = 8;

/** A study's ledger. Several processes may use one at once. */
export class Ledger {
  readonly vault: Vault;
  readonly #database: Database;
  readonly #waiting: WaitingWrite[] = [];
  #flushing?: Promise<void>;
  #commitMs = 1;
  /** The head of our own last write. While it is still the head, `#recent` is up to date. */
  #trustedReceipt?: string;
  readonly #recent = new Recent();

  private constructor(
    readonly folder: string,
    database: Database,
  ) {
    this.#database = database;
    this.vault = new Vault(folder);
  }

  /** Undefined when the folder holds no study, unless there is a plan to create one with. */
  static async open(folder: string, planIfNew?: Plan): Promise<Ledger | undefined> {
    try {
      const database =
        openDatabase(folder) ?? loadBundle(folder) ?? (planIfNew && (await createDatabase(folder, planIfNew)));
      if (!database) return undefined;
      const ledger = new Ledger(folder, database);
      if (database.indexVersion !== INDEX_VERSION) await ledger.reindex();
      if (isBundle(folder))
        checkRevealedKeys(
          folder,
          ledger.read(({ study }) => study),
        );
      return ledger;
    } catch (error) {
      throw explainFault(error, folder);
    }
  }

  async reindex(): Promise<void> {
    try {
      await writeTo(this.#database, () => rebuildIndexes(this.#database));
    } catch (error) {
      throw explainFault(error, this.folder);
    }
  }

  /** `work` must be synchronous, and the snapshot must not outlive it. */
  read<Result>(work: (snapshot: Snapshot) => Result): Result {
    this.#database.run("BEGIN");
    try {
      return work(new Snapshot(this.#database, this.vault));
    } catch (error) {
      throw explainFault(error, this.folder);
    } finally {
      if (this.#database.isInTransaction) this.#database.run("ROLLBACK");
    }
  }

  /**
   * `work` must be synchronous. All of its entries are written or none, and the promise settles once they are durable.
   * Writes that wait together share one commit.
   */
  write<Result>(work: (transaction: Transaction) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const run = (transaction: Transaction): (() => void) => {
        const result = transaction.attempt(work);
        return () => resolve(result);
      };
      this.#waiting.push({ run, reject: (error) => reject(explainFault(error, this.folder)) });
      this.#flushing ??= this.#flush();
    });
  }

  async #flush(): Promise<void> {
    await nextTurn();
    const batch: Batch = { writes: [], acknowledgements: [], ranUntil: 0 };
    try {
      await writeTo(this.#database, () => this.#run(batch));
      this.#commitMs += (performance.now() - batch.ranUntil - this.#commitMs) / COMMITS_AVERAGED;
      for (const acknowledge of batch.acknowledgements) acknowledge();
    } catch (error) {
      for (const { reject } of [...batch.writes, ...this.#waiting.splice(0)]) reject(error);
    }
    this.#flushing = this.#waiting.length > 0 ? this.#flush() : undefined;
  }

  #run(batch: Batch): void {
    const transaction = new Transaction(this.#database, this.vault, this.#recent);
    if (transaction.receipt.text !== this.#trustedReceipt) {
      this.#recent.clear();
      this.#checkHead(transaction);
    }
    this.#trustedReceipt = undefined;
    const deadline = performance.now() + WORK_FOR_EACH_COMMIT * this.#commitMs;
    do {
      const write = this.#waiting.shift();
      if (!write) break;
      batch.writes.push(write);
      try {
        batch.acknowledgements.push(write.run(transaction));
      } catch (error) {
        // SQLite ends the whole transaction itself when the disk is full.
        if (!this.#database.isInTransaction) throw error;
        batch.acknowledgements.push(() => write.reject(error));
      }
    } while (performance.now() < deadline);
    batch.ranUntil = performance.now();
    this.#trustedReceipt = transaction.finish();
  }

  /** Appending signs a new head, which must never vouch for one that someone else made up. */
  #checkHead({ study, receipt }: Snapshot): void {
    if (verifierKeyOf(keyNameOf(study.id), this.vault.signingKey) !== study.publicKey) {
      throw new CorrigendaError(
        "WRONG_VAULT",
        `${this.vault.folder} belongs to another study.`,
        "Restore this study's own vault.",
      );
    }
    if (!isSignedBy(receipt, study)) throw damaged("its head is not signed by the study's key");
    const last = this.#database.get<{ seq: number }>("SELECT max(seq) AS seq FROM entries");
    if (last?.seq !== receipt.seq)
      throw damaged(`it ends at entry ${last?.seq}, and its signed head is entry ${receipt.seq}`);
  }

  async close(): Promise<void> {
    while (this.#flushing) await this.#flushing;
    this.#database.close();
  }
}
