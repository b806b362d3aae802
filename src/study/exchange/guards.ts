/** Refuses the wrong paste from a person or a chat. */
import { readAuthoredTask } from "../../actors/reader/task.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { LIMITS } from "../../protocol/limits.js";
import type { Study } from "../../protocol/state.js";
import { shellWord } from "../../protocol/wording.js";
import { hasTaskForm, isKnownSecret, withoutSpace } from "./secrets.js";
import type { Packet, ReplyText } from "./types.js";

function checkReplySize(text: string): void {
  if (Buffer.byteLength(text) <= LIMITS.replyBytes) return;
  const message = `The reply is larger than the limit of ${LIMITS.replyBytes / 2 ** 20} MiB.`;
  throw new CorrigendaError("LIMIT_EXCEEDED", message, "Check that it is the right text, or send it in parts.");
}

export function checkIsReply(snapshot: Snapshot, packet: Packet, { text, reading }: ReplyText): void {
  checkReplySize(text);
  const nextStep = `Copy ${packet.actor.name}'s reply, and submit that.`;
  if (withoutSpace(text) === withoutSpace(packet.text)) {
    throw new CorrigendaError("NOT_A_REPLY", "This is the packet itself. Nothing was recorded.", nextStep);
  }
  // An audit that restates its item reads as a task does. A response or a guess has no cause to.
  const expectsNoVerdict = packet.purpose === "response" || packet.purpose === "design-guess";
  const isNewTask = (given: string): boolean => {
    const records = readAuthoredTask(given, true);
    return !("why" in records) && records.some(({ problem, steps }) => steps && !packet.text.includes(problem));
  };
  const isSecret = (given: string): boolean =>
    isKnownSecret(snapshot, given) || hasTaskForm(given, packet.text) || (expectsNoVerdict && isNewTask(given));
  if (packet.purpose !== "task" && (isSecret(text) || (reading && isSecret(reading.text)))) {
    const message =
      "This looks like an author's task or key, which must stay off the record until reveal. Nothing was recorded.";
    const otherwise = "If this is that reply, ask for it again in the packet's form, without the items' text.";
    throw new CorrigendaError("NOT_A_REPLY", message, `${nextStep}\n${otherwise}`);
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
