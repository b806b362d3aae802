/** Where key files live: in the vault until reveal, then also in `keys/`, where anyone can hash them. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commitTo, honours } from "../protocol/commitment.js";
import type { Study } from "../protocol/state.js";
import { writeDurably } from "./durable-file.js";
import { damaged } from "./faults.js";
import { Vault } from "./vault.js";

export const sealedKeyName = (round: string): string => `${round}.key`;

/** Bytes that were handed in at reveal. They never replace the sealed file. */
export const givenKeyName = (round: string): string => `${round}.given.key`;

export const revealedKeyPath = (folder: string, round: string): string => join(folder, "keys", `${round}.key`);

/** Whether a round was ever sealed or revealed here. The git files tell a study's folders from a user's own. */
export function holdsKeys(folder: string): boolean {
  return [new Vault(folder).pathOf(".gitignore"), join(folder, "keys", ".gitattributes")].some(
    (gitFile) => existsSync(gitFile) && readdirSync(dirname(gitFile)).some((name) => name.endsWith(".key")),
  );
}

/** A reveal is committed before its key is copied out, so after a crash the vault may hold the only copy. */
export function readRevealedKey(folder: string, round: string): Buffer | undefined {
  const vault = new Vault(folder);
  const places = [
    revealedKeyPath(folder, round),
    vault.pathOf(givenKeyName(round)),
    vault.pathOf(sealedKeyName(round)),
  ];
  const path = places.find(existsSync);
  return path === undefined ? undefined : readFileSync(path);
}

/** A bundle comes from someone else, so nothing is read from it unless its keys are those that were revealed. */
export function checkRevealedKeys(folder: string, { rounds }: Study): void {
  for (const { id, reveal } of rounds) {
    const bytes = reveal && readRevealedKey(folder, id);
    if (reveal && !(bytes && honours(commitTo(bytes), reveal.found)))
      throw damaged(`keys/${id}.key is missing or changed`);
  }
}

export function publishRevealedKeys(folder: string, { rounds }: Study): void {
  for (const { id, reveal } of rounds) {
    const path = revealedKeyPath(folder, id);
    const bytes = reveal && !existsSync(path) && readRevealedKey(folder, id);
    if (bytes) writeDurably(path, bytes);
  }
}
