import type { Dossier } from "../protocol/dossier.js";
import type { EntryOf } from "../protocol/entries.js";

const MOST_KEPT = 4096;

/** The items and packets that were used last, which a reply soon needs again. */
export class Recent {
  readonly #dossiers = new Map<string, Dossier>();
  readonly #packets = new Map<number, Omit<EntryOf<"packet">, "text">>();

  dossier(round: string, label: number): Dossier | undefined {
    return this.#dossiers.get(`${round} ${label}`);
  }

  keepDossier(dossier: Dossier): Dossier {
    if (this.#dossiers.size >= MOST_KEPT) this.#dossiers.clear();
    this.#dossiers.set(`${dossier.round} ${dossier.label}`, dossier);
    return dossier;
  }

  packet(seq: number): Omit<EntryOf<"packet">, "text"> | undefined {
    return this.#packets.get(seq);
  }

  keepPacket(packet: EntryOf<"packet">): void {
    if (this.#packets.size >= MOST_KEPT) this.#packets.clear();
    this.#packets.set(packet.seq, packet);
  }

  clear(): void {
    this.#dossiers.clear();
    this.#packets.clear();
  }
}
