/** Replays a ledger from its lines alone, in memory: every link of the chain and every rule. */
import type { Dossier } from "../protocol/dossier.js";
import type { Entry } from "../protocol/entries.js";
import { CorrigendaError } from "../protocol/errors.js";
import { beginStudy } from "../protocol/fold.js";
import { admit } from "../protocol/rules/index.js";
import type { State, Study } from "../protocol/state.js";
import type { PacketHeader } from "../protocol/traffic.js";
import { BrokenLedger, EMPTY_HEAD, readLink } from "./chain.js";
import type { Head } from "./receipt.js";

export class Replay implements State {
  #study?: Study;
  readonly #hashes: string[] = [];
  readonly #dossiers = new Map<string, Dossier[]>();
  readonly #packets = new Map<number, PacketHeader>();
  head: Head = EMPTY_HEAD;

  get study(): Study {
    if (!this.#study) throw new BrokenLedger(1, "Entry 1 is missing: the ledger does not begin with a study.");
    return this.#study;
  }

  dossier(round: string, label: number): Dossier | undefined {
    return this.#dossiers.get(round)?.[label - 1];
  }

  dossiers(round: string): Dossier[] {
    return this.#dossiers.get(round) ?? [];
  }

  packet(seq: number): PacketHeader | undefined {
    return this.#packets.get(seq);
  }

  hashAt(seq: number): string | undefined {
    return this.#hashes[seq - 1];
  }

  /** Throws `BrokenLedger` if the line may not follow. */
  follow(line: string): Entry {
    const { entry, head } = readLink(line, this.head);
    if (entry.type === "study" && entry.seq === 1) this.#study = beginStudy(entry);
    else this.#admit(entry);
    this.head = head;
    this.#hashes.push(head.hash);
    return entry;
  }

  #admit(entry: Entry): void {
    try {
      const dossier = admit(this, entry);
      if (entry.type === "seal") this.#dossiers.set(entry.round, []);
      if (entry.type === "item" && dossier) this.dossiers(entry.round).push(dossier);
      if (entry.type === "packet") {
        const { text, ...header } = entry;
        this.#packets.set(entry.seq, header);
      }
    } catch (error) {
      if (!(error instanceof CorrigendaError)) throw error;
      throw new BrokenLedger(
        entry.seq,
        `Entry ${entry.seq} (${entry.type}) could not have been written. ${error.message}`,
      );
    }
  }
}
