/** A receipt is a signed note of three lines: "corrigenda/" and the study's id, the head's `seq`, the head's hash. */
import type { KeyObject } from "node:crypto";
import { openNote, signNote } from "./signed-note.js";

export interface Head {
  seq: number;
  /** The hex SHA-256 of the last line. */
  hash: string;
}

export interface Receipt extends Head {
  studyId: string;
  /** The whole note, as signed. */
  text: string;
}

interface Signer {
  id: string;
  publicKey: string;
}

export const keyNameOf = (studyId: string): string => `corrigenda/${studyId}`;

export function signReceipt({ id, publicKey }: Signer, { seq, hash }: Head, privateKey: KeyObject): string {
  return signNote(`${keyNameOf(id)}\n${seq}\n${hash}\n`, publicKey, privateKey);
}

const RECEIPT =
  /corrigenda\/([0-9a-f]{32})[\s>]+(\d{1,15})[\s>]+([0-9a-f]{64})[\s>]+[—–-]+\s+(\S+)\s+([A-Za-z0-9+/=]+)/g;

/** Finds receipts in any text, such as a packet or an e-mail, and restores the layout that was signed. */
export function findReceipts(text: string): Receipt[] {
  return [...text.matchAll(RECEIPT)].map(([, studyId = "", seq, hash = "", name, signature]) => ({
    studyId,
    seq: Number(seq),
    hash,
    text: `${keyNameOf(studyId)}\n${seq}\n${hash}\n\n— ${name} ${signature}\n`,
  }));
}

export function isSignedBy(receipt: Receipt, { id, publicKey }: Signer): boolean {
  return receipt.studyId === id && openNote(receipt.text, publicKey) !== undefined;
}
