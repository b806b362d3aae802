/**
 * C2SP signed notes (c2sp.org/signed-note) with Ed25519.
 *
 *   note          text ending in LF, an empty line, then one or more lines: "— NAME base64(key id + signature)"
 *   verifier key  NAME + "+" + hex(key id) + "+" + base64(0x01 + public key)
 *   key id        the first 4 bytes of SHA-256(NAME + LF + 0x01 + public key)
 */
import { createHash, createPublicKey, type KeyObject, sign, verify } from "node:crypto";

const ED25519 = 1;

function keyId(name: string, typedKey: Buffer): Buffer {
  return createHash("sha256").update(`${name}\n`).update(typedKey).digest().subarray(0, 4);
}

/** Node's decoder skips junk, so only text that encodes back to itself is accepted. */
function fromBase64(text: string): Buffer {
  const bytes = Buffer.from(text, "base64");
  return bytes.toString("base64") === text ? bytes : Buffer.alloc(0);
}

function readVerifierKey(verifierKey: string): { name: string; id: Buffer; typedKey: Buffer } {
  const [, name = "", id = "", encoded = ""] = /^([^+\s]+)\+([0-9a-f]{8})\+(.+)$/.exec(verifierKey) ?? [];
  return { name, id: Buffer.from(id, "hex"), typedKey: fromBase64(encoded) };
}

export function verifierKeyOf(name: string, privateKey: KeyObject): string {
  const { x = "" } = createPublicKey(privateKey).export({ format: "jwk" });
  const typedKey = Buffer.concat([Buffer.of(ED25519), Buffer.from(x, "base64url")]);
  return `${name}+${keyId(name, typedKey).toString("hex")}+${typedKey.toString("base64")}`;
}

export function signNote(text: string, verifierKey: string, privateKey: KeyObject): string {
  const { name, id } = readVerifierKey(verifierKey);
  return `${text}\n— ${name} ${Buffer.concat([id, sign(null, Buffer.from(text), privateKey)]).toString("base64")}\n`;
}

/** The note's text, if the key signed it. Other signatures are passed over. */
export function openNote(note: string, verifierKey: string): string | undefined {
  const { name, id, typedKey } = readVerifierKey(verifierKey);
  const split = note.lastIndexOf("\n\n");
  const isKey = typedKey.length === 33 && typedKey[0] === ED25519 && id.equals(keyId(name, typedKey));
  if (!isKey || split < 0 || !note.endsWith("\n")) return undefined;
  const text = note.slice(0, split + 1);
  const key = createPublicKey({
    format: "jwk",
    key: { kty: "OKP", crv: "Ed25519", x: typedKey.subarray(1).toString("base64url") },
  });
  const opening = `— ${name} `;
  const isSigned = note
    .slice(split + 2, -1)
    .split("\n")
    .filter((line) => line.startsWith(opening))
    .map((line) => fromBase64(line.slice(opening.length)))
    .some((signed) => signed.subarray(0, 4).equals(id) && verify(null, Buffer.from(text), key, signed.subarray(4)));
  return isSigned ? text : undefined;
}
