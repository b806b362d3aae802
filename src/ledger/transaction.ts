import type { Body, EntryOf, EntryType } from "../protocol/entries.js";
import { admit, unfinishedRound } from "../protocol/rules/index.js";
import { ensure } from "../protocol/rules/refusal.js";
import type { Study } from "../protocol/state.js";
import { type Link, writeLink } from "./chain.js";
import type { Database } from "./database.js";
import { type Head, signReceipt } from "./receipt.js";
import { Snapshot } from "./snapshot.js";
import { columnsOf, indexDisputes } from "./tables.js";
import type { Vault } from "./vault.js";

export function insertLink(database: Database, { entry, line }: Link): void {
  database.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", entry.seq, ...columnsOf(entry), line);
}

export function storeHead(database: Database, vault: Vault, study: Study, head: Head): string {
  const receipt = signReceipt(study, head, vault.signingKey);
  database.run("UPDATE head SET receipt = ?", receipt);
  database.run("UPDATE summary SET study = ?", JSON.stringify(study));
  return receipt;
}

/** A snapshot that can be appended to. It sees its own entries. */
export class Transaction extends Snapshot {
  #head: Head = this.receipt;

  append<Type extends EntryType>(body: Body<Type> & { type: Type }): EntryOf<Type> {
    const link = writeLink(body as Body, this.#head);
    const dossier = admit(this, link.entry);
    insertLink(this.database, link);
    this.#head = link.head;
    if (link.entry.type === "packet") this.recent.keepPacket(link.entry);
    if (dossier) indexDisputes(this.database, dossier);
    return link.entry as EntryOf<Type>;
  }

  /** A receipt for everything appended so far, to put in a packet of this transaction. */
  signHead(): string {
    return signReceipt(this.study, this.#head, this.vault.signingKey);
  }

  /** Runs `work` so that, if it throws, the transaction is as it was before. */
  attempt<Result>(work: (transaction: Transaction) => Result): Result {
    const [study, head] = [JSON.stringify(this.study), this.#head];
    this.database.run("SAVEPOINT attempt");
    try {
      const result = work(this);
      ensure(!unfinishedRound(this.study), "a seal or a reveal is written whole");
      this.database.run("RELEASE attempt");
      return result;
    } catch (error) {
      if (this.database.isInTransaction) this.database.exec("ROLLBACK TO attempt; RELEASE attempt");
      this.study = JSON.parse(study) as Study;
      this.#head = head;
      this.recent.clear();
      throw error;
    }
  }

  /** Signs the new head, if there is one, and returns the study's receipt. */
  finish(): string {
    return this.#head === this.receipt
      ? this.receipt.text
      : storeHead(this.database, this.vault, this.study, this.#head);
  }
}
