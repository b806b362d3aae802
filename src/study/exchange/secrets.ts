/** Recognises an author's task or key in a paste, before it can reach the ledger, which forgets nothing. */
import { readdirSync, statSync } from "node:fs";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Vault } from "../../ledger/vault.js";
import { type Commitment, commitTo, honours } from "../../protocol/commitment.js";
import { diagnoseMismatch } from "../../protocol/mismatch.js";
import { heldTraffic } from "../round/author-traffic.js";

/** A problem with its key. An audit may repeat its problem too, so one of these needs a second sign. */
const JSON_RECORD = [/"(?:problem|question)"\s?:/, /"(?:verdict|defects|answer|label)"\s?:/];
const YAML_RECORD = [/^[ -]{0,8}(?:problem|question):/m, /^[ -]{0,8}(?:verdict|defects|answer):/m];
/** Only an audit states a confidence. */
const NO_CONFIDENCE = /^(?![\s\S]*\bconfidence"?\s?:)/i;
/** An auditor knows an item by its number alone, and lists statuses where a task lists texts. */
const JSON_TASK_PART =
  /"id"\s?:\s?"(?!(?:item ?|[rd])?\d+")|"(?:steps|choices)"\s?:\s*\[\s*"(?!valid|faulty|inherited|step \d)/i;
const YAML_TASK_PART =
  /^[ -]{0,8}id: ["']?(?!(?:item ?|[rd])?\d+\W*$)\w|^[ -]{0,8}(?:steps|choices):\s*[-[] ?(?!\W{0,2}(?:valid|faulty|inherited|step\b))\S/im;

/** Each list is one form: a key file, an author's packet, labelled lines, JSON, YAML, a table. */
const FORMS = [
  [/"format":\s?"corrigenda-key"|^\ufeff?corrigenda-key-salt |^\{"key":\{.*"origin":\{/m],
  [/\bExactly \d+ of the \d+ items? must be faulty/],
  [/^\W{0,8}PROBLEM\W{0,3}:/im, /^\W{0,8}TEXT 1\W{0,3}:/im, /^\W{0,8}VERDICT\W{0,3}:/im],
  [...JSON_RECORD, JSON_TASK_PART, NO_CONFIDENCE],
  [...YAML_RECORD, YAML_TASK_PART, NO_CONFIDENCE],
  [
    /^\ufeff?(?:"?\w{0,30}"?[,;\t]){0,20}"?(?:problem|question)"?[,;\t](?:"?\w{0,30}"?[,;\t]){0,20}"?(?:verdict|defects|answer|label)\b/i,
  ],
];
/** A shorter text, such as a refusal, can be the author's and an auditor's alike. */
const SHORTEST_SECRET = 60;
const LONGEST_DIAGNOSED = 1024 * 1024;
const LARGEST_SEARCHED = 8 * 1024 * 1024;

export const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

const shows = (text: string, signs: RegExp[]): boolean => signs.every((sign) => sign.test(text));

/** A reply may quote an item that has the form of a task, so a form that the packet shows counts for nothing. */
export const hasTaskForm = (text: string, packet: string): boolean =>
  FORMS.some(
    (signs) =>
      shows(text, signs) &&
      !shows(
        packet,
        signs.filter((sign) => sign !== NO_CONFIDENCE),
      ),
  );

function* vaultTexts(vault: Vault, largest: number): Generator<string> {
  for (const name of readdirSync(vault.folder)) {
    if (name.endsWith(".source") && statSync(vault.pathOf(name)).size <= largest) yield vault.read(name).toString();
    if (!name.endsWith(".traffic.json")) continue;
    for (const held of heldTraffic(vault, name.replace(".traffic.json", ""))) {
      if (held.type === "reply") yield* [held.text, held.reading?.text ?? ""];
    }
  }
}

/** An honest audit can equal a key of bare verdicts, byte for byte. It cannot equal one with prose in it. */
const hasProse = (text: string): boolean =>
  /[a-z]{3} [a-z]{3}/.test(text.replace(/\b(?:item|final|verdict|first|error|step|valid|faulty|answer)\b/gi, ""));

function isResaved(bytes: Buffer, sealed: Commitment): boolean {
  if (honours(commitTo(bytes), sealed)) return true;
  return bytes.length <= LONGEST_DIAGNOSED && !diagnoseMismatch(bytes, sealed).causes.includes("changed content");
}

/** Whether it holds a text of the vault, is some records of one, or is a key that an author keeps, however saved. */
export function isKnownSecret({ study, vault }: Snapshot, text: string): boolean {
  const [bytes, squeezed] = [Buffer.from(text), withoutSpace(text)];
  const kept = study.rounds.filter(({ seal, reveal }) => !reveal && seal.custody !== "vault");
  if (hasProse(text) && kept.some(({ seal }) => isResaved(bytes, seal.commitment))) return true;
  if (squeezed.length < SHORTEST_SECRET || !vault.has("")) return false;
  const isRecords = shows(text, JSON_RECORD) || shows(text, YAML_RECORD);
  for (const held of vaultTexts(vault, Math.max(4 * bytes.length, isRecords ? LARGEST_SEARCHED : 0))) {
    const secret = withoutSpace(held);
    if (secret.length < SHORTEST_SECRET) continue;
    if (squeezed.includes(secret) || (isRecords && secret.includes(squeezed))) return true;
  }
  return false;
}
