/** Recognises an author's task or key in a paste, before it can reach the ledger, which forgets nothing. */
import { readdirSync, statSync } from "node:fs";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Vault } from "../../ledger/vault.js";
import { type Commitment, commitTo, honours } from "../../protocol/commitment.js";
import { diagnoseMismatch } from "../../protocol/mismatch.js";
import { heldTraffic } from "../round/author-traffic.js";

/** Each list is one form: a key file, an author's packet, labelled lines, JSON, YAML, a table. */
const FORMS = [
  [/"format":\s?"corrigenda-key"|^\ufeff?corrigenda-key-salt /m],
  [/^Exactly \d+ of the \d+ items? must be faulty/m],
  [/^\W{0,8}PROBLEM\W{0,3}:/im, /^\W{0,8}TEXT 1\W{0,3}:/im, /^\W{0,8}VERDICT\W{0,3}:/im],
  [/"id"/, /"(?:problem|question)"/, /"(?:verdict|answer|label)"/, /^(?![\s\S]*"confidence")/],
  [/^[ -]{0,8}problem:/m, /^[ -]{0,8}(?:steps|choices|id):/m, /^[ -]{0,8}(?:verdict|defects|answer):/m],
  [
    /^(?:"?\w{0,30}"?[,;\t]){0,20}"?(?:problem|question)"?[,;\t](?:"?\w{0,30}"?[,;\t]){0,20}"?(?:verdict|defects|answer|label)\b/i,
  ],
];
/** A shorter text, such as a refusal, can be the author's and an auditor's alike. */
const SHORTEST_SECRET = 60;
const LONGEST_DIAGNOSED = 1024 * 1024;

export const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

export const hasTaskForm = (text: string): boolean => FORMS.some((signs) => signs.every((sign) => sign.test(text)));

function* vaultTexts(vault: Vault, largest: number): Generator<string> {
  for (const name of readdirSync(vault.folder)) {
    if (name.endsWith(".source") && statSync(vault.pathOf(name)).size <= largest) yield vault.read(name).toString();
    if (!name.endsWith(".traffic.json")) continue;
    for (const held of heldTraffic(vault, name.replace(".traffic.json", ""))) {
      if (held.type === "reply") yield* [held.text, held.reading?.text ?? ""];
    }
  }
}

function isResaved(bytes: Buffer, sealed: Commitment): boolean {
  if (honours(commitTo(bytes), sealed)) return true;
  return bytes.length <= LONGEST_DIAGNOSED && !diagnoseMismatch(bytes, sealed).causes.includes("changed content");
}

/** Whether it is a text that the vault holds, or a key that an author keeps, however it was saved. */
export function isKnownSecret({ study, vault }: Snapshot, text: string): boolean {
  const [bytes, squeezed] = [Buffer.from(text), withoutSpace(text)];
  const kept = study.rounds.filter(({ seal, reveal }) => !reveal && seal.custody !== "vault");
  // An honest audit can equal a key of bare verdicts, byte for byte. It cannot equal one with prose in it.
  if (/[a-z]{3} [a-z]{3}/.test(text) && kept.some(({ seal }) => isResaved(bytes, seal.commitment))) return true;
  if (squeezed.length < SHORTEST_SECRET || !vault.has("")) return false;
  for (const secret of vaultTexts(vault, 4 * bytes.length)) if (withoutSpace(secret) === squeezed) return true;
  return false;
}
