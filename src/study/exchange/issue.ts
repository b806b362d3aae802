/** Puts a packet on record before it goes out, and finds it again when its reply comes in. */
import { findReceipts } from "../../ledger/receipt.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Transaction } from "../../ledger/transaction.js";
import { type Actor, isManual } from "../../protocol/actor.js";
import type { Body, EntryOf } from "../../protocol/entries.js";
import { actorNamed } from "../../protocol/roster.js";
import { ensure } from "../../protocol/rules/refusal.js";
import { checkRoundId } from "../../protocol/rules/setup.js";
import { enrolmentOf, roundNamed } from "../../protocol/state.js";
import { heldTraffic, holdTraffic } from "../round/author-traffic.js";
import { enrol, join } from "../round/joining.js";
import { commission, commissionOf } from "./authoring.js";
import { composePacket } from "./compose.js";
import type { Ask, Packet, TaskAsk } from "./types.js";

export interface Issuing extends Pick<Body<"packet">, "reserved" | "request" | "via"> {
  /** The text, where it is composed already or was sent elsewhere. */
  text?: string;
}

function packetOf({ study }: Snapshot, entry: EntryOf<"packet">): Packet {
  const { round, purpose, labels = [], disputes = [], repeat, seq, text } = entry;
  const common = { round, actor: actorNamed(study, entry.actor), seq, text };
  ensure(purpose !== "task", "a task is answered before its round is sealed");
  if (purpose === "design-guess") return { ...common, purpose };
  if (purpose === "response" || purpose === "ruling") return { ...common, purpose, disputes };
  return { ...common, purpose, labels, repeat };
}

export function packetAt(snapshot: Snapshot, seq: number): Packet {
  const entry = snapshot.entry(seq);
  ensure(entry?.type === "packet", "a reply answers a packet");
  return packetOf(snapshot, entry);
}

/** Oldest first. It reads all of the actor's packets in the round, so it is for people and chats. */
export function packetsFor(snapshot: Snapshot, round: string, actor: Actor): Packet[] {
  return snapshot
    .entries("packet", { round, actor: actor.name })
    .filter(({ purpose }) => purpose !== "task")
    .map((entry) => packetOf(snapshot, entry));
}

const taskFileOf = (round: string): string => `${round}.packet.txt`;

/** The packet that a paste answers. */
export function lastPacket(snapshot: Snapshot, round: string, actor: Actor): Packet | undefined {
  if (snapshot.study.rounds.some(({ id }) => id === round)) return packetsFor(snapshot, round, actor).at(-1);
  checkRoundId(snapshot.study, round);
  const held = heldTraffic(snapshot.vault, round);
  const at = held.findLastIndex((traffic) => traffic.type === "packet" && traffic.actor === actor.name);
  const [packet, terms] = [held[at], commissionOf(snapshot, round)];
  if (packet?.type !== "packet" || !terms) return undefined;
  const { schedule, scheduled } = terms;
  const file = snapshot.vault.pathOf(taskFileOf(round));
  return { purpose: "task", round, actor, schedule, scheduled, seq: at + 1, text: packet.text, file };
}

/** The packet that is out already, if it asks the same. Its receipt is older, and as good. */
function sameAgain(transaction: Transaction, ask: Ask): Packet | undefined {
  const last = lastPacket(transaction, ask.round, ask.actor);
  return last && last.text === composePacket(transaction, ask, findReceipts(last.text).at(-1)?.text) ? last : undefined;
}

function entryOf(ask: Ask, text: string, issuing: Issuing): Body<"packet"> {
  const subjects =
    "labels" in ask ? { labels: ask.labels, repeat: ask.repeat } : "disputes" in ask ? { disputes: ask.disputes } : {};
  return {
    type: "packet",
    round: ask.round,
    actor: ask.actor.name,
    purpose: ask.purpose,
    ...subjects,
    ...issuing,
    text,
  };
}

function holdTask(transaction: Transaction, ask: TaskAsk, text: string, issuing: Issuing): Packet {
  const seq = holdTraffic(transaction, entryOf(ask, text, issuing));
  if (!isManual(ask.actor)) return { ...ask, seq, text };
  transaction.vault.write(taskFileOf(ask.round), `${text}\n`);
  return { ...ask, seq, text, file: transaction.vault.pathOf(taskFileOf(ask.round)) };
}

/** An auditor keeps the terms that it was enrolled on, such as a sample. A closed-out person or chat returns. */
export function admitActor(transaction: Transaction, ask: Ask): void {
  if (!("labels" in ask)) {
    join(transaction, ask.actor);
    return;
  }
  const enrolment = enrolmentOf(roundNamed(transaction.study, ask.round), ask.actor.name);
  if (!enrolment || isManual(ask.actor)) enrol(transaction, ask.round, ask.actor, { target: enrolment?.target });
}

export function issuePacket(transaction: Transaction, ask: Ask, issuing: Issuing = {}): Packet {
  if (ask.purpose === "task") checkRoundId(transaction.study, ask.round);
  admitActor(transaction, ask);
  if (ask.purpose === "task") commission(transaction, ask);
  const byHand = isManual(ask.actor);
  const out = byHand && issuing.text === undefined && sameAgain(transaction, ask);
  if (out) return out;
  const text = (
    issuing.text ?? composePacket(transaction, ask, byHand ? transaction.signHead() : undefined)
  ).toWellFormed();
  if (ask.purpose === "task") return holdTask(transaction, ask, text, issuing);
  return { seq: transaction.append(entryOf(ask, text, issuing)).seq, text, ...ask };
}
