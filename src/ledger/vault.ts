/** The one folder of a study that holds secrets: the signing key, sealed keys, and whatever depends on them. */
import { createPrivateKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CorrigendaError } from "../protocol/errors.js";
import { writeDurably } from "./durable-file.js";

const SIGNING_KEY = "signing-key.pem";

export class Vault {
  readonly folder: string;
  #signingKey?: KeyObject;

  constructor(study: string) {
    this.folder = join(study, "vault");
  }

  /** Keeps a signing key that is there already: it may be all that is left of a study. */
  create(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    chmodSync(this.folder, 0o700);
    this.write(".gitignore", "*\n");
    if (this.has(SIGNING_KEY)) return;
    this.write(SIGNING_KEY, generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }));
  }

  /** Fails, before anything is written, where the vault is missing. */
  require(): void {
    this.read(SIGNING_KEY);
  }

  get signingKey(): KeyObject {
    this.#signingKey ??= this.#parse(SIGNING_KEY, createPrivateKey);
    return this.#signingKey;
  }

  pathOf(name: string): string {
    return join(this.folder, name);
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  read(name: string): Buffer {
    if (this.has(name)) return readFileSync(this.pathOf(name));
    throw new CorrigendaError(
      "VAULT_MISSING",
      `${this.pathOf(name)} is missing. A bundle has no vault, and nor does a study that came through git.`,
      "Copy the vault from the original study. Without it the study can still be read and verified.",
    );
  }

  write(name: string, data: string | Uint8Array): void {
    writeDurably(this.pathOf(name), data, 0o600);
  }

  remove(name: string): void {
    rmSync(this.pathOf(name), { force: true });
  }

  readJson<Value>(name: string): Value | undefined {
    return this.has(name) ? this.#parse<Value>(name, JSON.parse) : undefined;
  }

  /** The parser's own message may quote the secret, so it is left out. */
  #parse<Value>(name: string, parse: (text: string) => Value): Value {
    const text = this.read(name).toString();
    try {
      return parse(text);
    } catch {
      throw new CorrigendaError(
        "VAULT_DAMAGED",
        `${this.pathOf(name)} is damaged and cannot be read.`,
        "Restore it from a backup of the vault.",
        "failed",
      );
    }
  }

  writeJson(name: string, value: unknown): void {
    this.write(name, JSON.stringify(value));
  }
}
