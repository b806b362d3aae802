/** Records a reply verbatim, and beside it the facts that were read from it. */
import type { Transaction } from "../../ledger/transaction.js";
import { recordResponse } from "../adjudication/respond.js";
import { recordRuling } from "../adjudication/rule.js";
import { holdTraffic } from "../round/author-traffic.js";
import { fileAudit } from "../round/filing.js";
import { readTaskReply, sealTask } from "./authoring.js";
import { admitActor } from "./issue.js";
import { readReply } from "./read.js";
import type { Packet, Reading, ReadPart, Reply } from "./types.js";

function filePart(transaction: Transaction, packet: Packet, part: ReadPart, reply: number): void {
  const { label, dispute, outcome, addedSteps, ruling, response, guess } = part;
  const parties = { round: packet.round, actor: packet.actor.name, reply };
  const repeat = ("repeat" in packet && packet.repeat) || 1;
  if (label && outcome) fileAudit(transaction, { label, repeat, outcome, ...parties });
  if (label && addedSteps) transaction.append({ type: "follow-up", ...parties, label, repeat, steps: addedSteps });
  if (dispute && ruling) recordRuling(transaction, { ...ruling, dispute, by: packet.actor }, reply);
  if (dispute && response) recordResponse(transaction, { ...response, dispute, by: packet.actor.name }, reply);
  if (guess) transaction.append({ type: "design-guess", ...parties, text: guess });
}

/** An author's task is held in the vault, and its round is sealed if it is well formed. */
export function fileReply(transaction: Transaction, packet: Packet, reply: Reply): Reading {
  const reading = readReply(transaction, packet, reply);
  if (reading.repeated) return reading;
  const { round, actor, seq } = packet;
  const entry = {
    type: "reply",
    round,
    actor: actor.name,
    packet: seq,
    ...reply,
    text: reply.text.toWellFormed(),
  } as const;
  if (packet.purpose === "task") {
    const records = readTaskReply(transaction, packet, reply);
    if (!("why" in records)) sealTask(transaction, packet, records);
    holdTraffic(transaction, entry);
    return reading;
  }
  if (seq === undefined) admitActor(transaction, packet);
  const filed = transaction.append(entry);
  for (const part of reading.parts) filePart(transaction, packet, part, filed.seq);
  return reading;
}
