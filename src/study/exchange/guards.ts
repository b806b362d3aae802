/** The wrong paste must not reach the ledger, which forgets nothing. These guard replies from people and chats. */

import type { Snapshot } from "../../ledger/snapshot.js";
import { sha256 } from "../../protocol/canonical.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { Study } from "../../protocol/state.js";
import { shellWord } from "../../protocol/wording.js";
import type { Packet, ReplyText } from "./types.js";

function checkReplySize(text: string): void {
  if (Buffer.byteLength(text) <= LIMITS.replyBytes) return;
  const message = `The reply is larger than the limit of ${LIMITS.replyBytes / 2 ** 20} MiB.`;
  throw new CorrigendaError("LIMIT_EXCEEDED", message, "Check that it is the right text, or send it in parts.");
}

const TASK_LINES = [/^\W{0,8}PROBLEM\W{0,3}:/im, /^\W{0,8}TEXT 1\W{0,3}:/im, /^\W{0,8}VERDICT\W{0,3}:/im];
const TASK_RECORD = [/"id"/, /"problem"/, /"(?:verdict|answer)"/];

function isAuthorsText({ study }: Snapshot, text: string): boolean {
  if (/"format":"corrigenda-key"|^corrigenda-key-salt /m.test(text)) return true;
  if (TASK_LINES.every((line) => line.test(text))) return true;
  if (TASK_RECORD.every((member) => member.test(text)) && !text.includes('"confidence"')) return true;
  // An honest audit can equal a key of bare verdicts, byte for byte. It cannot equal one with prose in it.
  const digests = /[a-z]{3} [a-z]{3}/.test(text) ? [sha256(text), sha256(text.trimEnd())] : [];
  return study.rounds.some(({ seal, reveal }) => !reveal && digests.includes(seal.commitment.sha256));
}

export function checkIsReply(snapshot: Snapshot, packet: Packet, { text }: ReplyText): void {
  checkReplySize(text);
  const nextStep = `Copy ${packet.actor.name}'s reply, and submit that.`;
  if (text.replace(/\s+/g, "") === packet.text.replace(/\s+/g, "")) {
    throw new CorrigendaError("NOT_A_REPLY", "This is the packet itself. Nothing was recorded.", nextStep);
  }
  if (packet.purpose !== "task" && isAuthorsText(snapshot, text) && !isAuthorsText(snapshot, packet.text)) {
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
      : "Check that it is the reply to this round's packet. If it is, add a transcription with --reading FILE.",
  );
}
