/** The wrong paste must not reach the ledger, which forgets nothing. These guard replies from people and chats. */

import { fieldOf } from "../../actors/reader/labels.js";
import { linesOf } from "../../actors/reader/packet-words.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { sha256 } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { Study } from "../../protocol/state.js";
import { shellWord } from "../../protocol/wording.js";
import type { Packet, ReplyText } from "./types.js";

export function checkReplySize(bytes: number, what = "The reply"): void {
  if (bytes <= LIMITS.replyBytes) return;
  const message = `${what} is larger than the limit of ${LIMITS.replyBytes / 2 ** 20} MiB.`;
  throw new CorrigendaError("LIMIT_EXCEEDED", message, "Check that it is the right text, or send it in parts.");
}

function isAuthorsText({ study }: Snapshot, text: string): boolean {
  const digests = [sha256(text), sha256(text.trimEnd())];
  if (study.rounds.some(({ seal, reveal }) => !reveal && digests.includes(seal.commitment.sha256))) return true;
  if (text.includes('"format":"corrigenda-key"')) return true;
  const isNative = ["problem", "steps", "verdict"].every((key) => text.includes(`"${key}"`));
  return isNative || linesOf(text).some((line) => /^\W{0,8}TEXT 1\b/.test(line) && fieldOf(line)?.label === "text");
}

export function checkIsReply(snapshot: Snapshot, packet: Packet, { text }: ReplyText): void {
  checkReplySize(Buffer.byteLength(text));
  const nextStep = `Copy ${packet.actor.name}'s reply, and submit that.`;
  if (text.replace(/\s+/g, "") === packet.text.replace(/\s+/g, "")) {
    throw new CorrigendaError("NOT_A_REPLY", "This is the packet itself. Nothing was recorded.", nextStep);
  }
  const isBlind = snapshot.study.rounds.some(({ id, reveal }) => id === packet.round && !reveal);
  if (isBlind && isAuthorsText(snapshot, text) && !isAuthorsText(snapshot, packet.text)) {
    const message =
      "This looks like an author's task or key, which must stay off the record until reveal. Nothing was recorded.";
    throw new CorrigendaError("NOT_A_REPLY", message, nextStep);
  }
}

/** "Round 2" names r2, and "Round up" names none. */
export function checkRoundNamed({ rounds }: Study, { round, actor }: Packet, named: readonly string[]): void {
  const known = (name: string): string | undefined =>
    rounds.find(({ id }) => id.toLowerCase() === name.toLowerCase())?.id;
  const isThis = (name: string): boolean =>
    name.toLowerCase() === round.toLowerCase() || (!known(name) && name === round.replace(/^\D+/, ""));
  const other = named.find((name) => !isThis(name) && (/\d/.test(name) || known(name)));
  if (other === undefined) return;
  const id = known(other);
  throw new CorrigendaError(
    "WRONG_ROUND",
    `The reply says that it is for round ${other}, not ${round}. Nothing was recorded.`,
    id
      ? `Submit it there: corrigenda submit ${id} FILE --from ${shellWord(actor.name)}`
      : "Check that it is the reply to this round's packet.",
  );
}
