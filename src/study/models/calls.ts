/** The two ends of a call, the same on every route: its packet goes on record, and its result is filed. */
import type { Request } from "../../actors/calls/carrier.js";
import { roughTokens } from "../../actors/models/model.js";
import { fillIn } from "../../actors/models/request.js";
import { type CallResult, mayBeBilled } from "../../actors/models/response.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Transaction } from "../../ledger/transaction.js";
import { sameJson } from "../../protocol/canonical.js";
import { auditBy } from "../../protocol/dossier.js";
import { dossierAt, type Study } from "../../protocol/state.js";
import type { PacketHeader } from "../../protocol/traffic.js";
import { commission } from "../exchange/authoring.js";
import {
  type Ask,
  composePacket,
  fileReply,
  issuePacket,
  type Packet,
  packetAt,
  type Reading,
} from "../exchange/index.js";
import { holdTraffic } from "../round/author-traffic.js";
import type { Budget } from "./budget.js";
import type { Models } from "./models.js";
import type { Unfinished } from "./options.js";

export interface Call {
  ask: Ask;
  packet: Packet;
  request: Request;
}

type Subject = Pick<PacketHeader, "round" | "purpose" | "labels" | "disputes" | "repeat">;

/** Equal for two packets that ask the same of the same actor. */
export function subjectOf(actor: string, { round, purpose, labels, disputes, repeat = 1 }: Subject): string {
  return `${round} ${purpose} ${labels ?? disputes ?? ""} ${repeat} ${actor}`;
}

export const callIdOf = ({ id }: Study, seq: number): string => `corrigenda-${id.slice(0, 16)}-${seq}`;

/** The `seq` of each packet that an earlier run sent by this route and that has no result yet, by subject. */
export function outstandingCalls(snapshot: Snapshot, models: Models, asks: Ask[]): Map<string, number> {
  const outstanding = new Map<string, number>();
  if (models.route === "api") return outstanding;
  const kinds = new Map(asks.map((ask) => [`${ask.round} ${ask.purpose} ${ask.actor.name}`, ask]));
  for (const { round, purpose, actor } of kinds.values()) {
    for (const packet of snapshot.packets(round, actor.name, purpose)) {
      if (packet.outcome || packet.via !== models.route || !sameJson(packet.request, models.of(actor.name).form))
        continue;
      outstanding.set(subjectOf(actor.name, packet), packet.seq);
    }
  }
  return outstanding;
}

/** Another process, or a person, may have done the work since it was listed. */
export function isDone(snapshot: Snapshot, ask: Ask): boolean {
  const { round, actor } = ask;
  if (ask.purpose === "ruling") return ask.disputes.every((id) => snapshot.dispute(id).standing === "ruled");
  if (ask.purpose !== "audit") return false;
  return ask.labels.every((label) => auditBy(dossierAt(snapshot, { round, label }), actor.name, ask.repeat ?? 1));
}

/** Or says why a cap leaves no room. An `outstanding` packet is counted already, and is used again. */
export function issueCall(transaction: Transaction, budget: Budget, ask: Ask, outstanding?: number): Call | Unfinished {
  const { route } = budget.models;
  const { address, form } = budget.models.of(ask.actor.name);
  const callWith = (packet: Packet): Call => ({
    ask,
    packet,
    request: { id: callIdOf(transaction.study, packet.seq ?? 0), address, body: fillIn(form, packet.text) },
  });
  if (outstanding) return callWith(packetAt(transaction, outstanding));
  if (ask.purpose === "task") commission(transaction, ask);
  const text = composePacket(transaction, ask);
  const room = budget.reserve(transaction.study, ask.actor.name, text);
  if ("code" in room) return room;
  const via = route === "api" ? undefined : route;
  return callWith(issuePacket(transaction, ask, { text, reserved: room.reserved, request: form, via }));
}

/** A call that failed and may be billed stays open on the record, and keeps counting against the caps. */
export function settleCall(
  transaction: Transaction,
  budget: Budget,
  packet: Packet,
  result: CallResult,
): Reading | undefined {
  const { round, actor, seq = 0 } = packet;
  if ("failure" in result) {
    if (mayBeBilled(result.failure)) return undefined;
    const failed = { type: "call-failed", round, actor: actor.name, packet: seq, cause: result.failure.cause } as const;
    if (packet.purpose === "task") holdTraffic(transaction, failed);
    else transaction.append(failed);
    return undefined;
  }
  const { completion } = result;
  const { text, reasoning = "", usage } = completion;
  const { tariff } = budget.models.of(actor.name);
  const cost = tariff?.(usage ?? { input: roughTokens(packet.text), output: roughTokens(reasoning + text) });
  budget.note(actor.name, cost);
  return fileReply(transaction, packet, { cost, via: budget.models.route, ...completion });
}
