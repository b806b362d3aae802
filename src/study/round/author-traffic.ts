/** Whatever passes between the study and a round's author depends on the key, so it waits in the vault until reveal. */
import type { Transaction } from "../../ledger/transaction.js";
import type { Vault } from "../../ledger/vault.js";
import { roundNamed } from "../../protocol/state.js";
import type { Traffic } from "../../protocol/traffic.js";

const fileOf = (round: string): string => `${round}.traffic.json`;

export function heldTraffic(vault: Vault, round: string): Traffic[] {
  return vault.readJson<Traffic[]>(fileOf(round)) ?? [];
}

/** Returns its number among the held, from 1. A held reply names its packet by that number. */
export function holdTraffic({ vault }: Transaction, traffic: Traffic): number {
  const stamped = traffic.type === "call-failed" ? traffic : { ...traffic, sentAt: new Date().toISOString() };
  const held = [...heldTraffic(vault, traffic.round), stamped];
  vault.writeJson(fileOf(traffic.round), held);
  return held.length;
}

export function releaseTraffic(transaction: Transaction, round: string): void {
  const { author } = roundNamed(transaction.study, round).seal;
  const seqs: (number | undefined)[] = [];
  for (const traffic of heldTraffic(transaction.vault, round)) {
    const packet = traffic.type !== "packet" && traffic.packet ? { packet: seqs[traffic.packet - 1] } : {};
    // Someone else may have been asked to write this round before its author was.
    const isKnown = traffic.actor === author || transaction.study.actors.some(({ name }) => name === traffic.actor);
    seqs.push(isKnown ? transaction.append({ ...traffic, ...packet } as Traffic).seq : undefined);
  }
}
