/** Asking an author for a round, and sealing the reply. All of it depends on the key, and stays in the vault. */
import { randomInt } from "node:crypto";
import type { TaskRequest } from "../../actors/packets/task.js";
import { readAuthoredTask } from "../../actors/reader/task.js";
import type { Unreadable } from "../../actors/reader/words.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Transaction } from "../../ledger/transaction.js";
import type { Dossier } from "../../protocol/dossier.js";
import { splitRecord } from "../../protocol/records.js";
import type { TaskRecord } from "../../protocol/task.js";
import type { Traffic } from "../../protocol/traffic.js";
import { counted } from "../../protocol/wording.js";
import { heldTraffic } from "../round/author-traffic.js";
import { sealRound } from "../round/sealing.js";
import type { ReplyText, TaskAsk } from "./types.js";

interface Commission extends Pick<TaskAsk, "schedule" | "scheduled"> {
  faulty: number;
}

const MISCOUNTED = "its number of faulty items is not the one asked for";

const fileOf = (round: string): string => `${round}.commission.json`;

export function commissionOf({ vault }: Snapshot, round: string): Commission | undefined {
  return vault.readJson<Commission>(fileOf(round));
}

/** Draws how many items are faulty, from none to all. Asking again keeps the draw, so nobody can fish for another. */
export function commission(transaction: Transaction, { round, schedule, scheduled }: TaskAsk): void {
  const earlier = commissionOf(transaction, round);
  const faulty = earlier?.schedule.items === schedule.items ? earlier.faulty : randomInt(schedule.items + 1);
  transaction.vault.writeJson(fileOf(round), { schedule, scheduled, faulty } satisfies Commission);
}

function originalsOf(snapshot: Snapshot, { schedule, scheduled }: TaskAsk): Dossier[] {
  const { rounds } = snapshot.study;
  const before = scheduled ? rounds.find(({ seal }) => seal.scheduled === scheduled - 1) : rounds.at(-1);
  if (!schedule.mirror || !before?.reveal) return [];
  return [...snapshot.dossiers(before.id, 1, Math.min(before.seal.items, schedule.items))];
}

function departure({ schedule }: TaskAsk, records: TaskRecord[]): string | undefined {
  if (records.length !== schedule.items)
    return `it has ${counted(records.length, "item")}, and ${schedule.items} were asked for`;
  for (const { id, steps } of records) {
    if (!steps) return `item ${id} has no TEXT lines`;
    if (schedule.steps && steps.length !== schedule.steps)
      return `item ${id} has ${counted(steps.length, "step")}, and ${schedule.steps} were asked for`;
  }
  return undefined;
}

function readWellFormed(ask: TaskAsk, reply: ReplyText): TaskRecord[] | Unreadable {
  if (reply.stopped === "cut-off") return { why: "it was cut off at the token limit" };
  const records = readAuthoredTask(reply.reading?.text ?? reply.text, true);
  const why = "why" in records ? records.why : departure(ask, records);
  return why ? { why } : records;
}

function heldFor({ vault }: Snapshot, { round, actor }: TaskAsk): Traffic[] {
  return heldTraffic(vault, round).filter((traffic) => traffic.actor === actor.name);
}

/** A wrong number of faulty items is sent back only once, or an author who cannot count would stall the game. */
export function readTaskReply(snapshot: Snapshot, ask: TaskAsk, reply: ReplyText): TaskRecord[] | Unreadable {
  const records = readWellFormed(ask, reply);
  if ("why" in records) return records;
  const held = heldFor(snapshot, ask);
  const wasSentBack = held
    .slice(
      0,
      held.findLastIndex(({ type }) => type === "packet"),
    )
    .some((earlier) => earlier.type === "reply" && !("why" in readWellFormed(ask, earlier)));
  const planted = records.filter(({ verdict }) => verdict === "FAULTY").length;
  return wasSentBack || planted === commissionOf(snapshot, ask.round)?.faulty ? records : { why: MISCOUNTED };
}

export function taskRequest(snapshot: Snapshot, ask: TaskAsk): TaskRequest {
  const last = heldFor(snapshot, ask).findLast((traffic) => traffic.type === "reply");
  const read = last && readWellFormed(ask, last);
  return {
    schedule: ask.schedule,
    prompts: snapshot.study.plan.prompts,
    faulty: commissionOf(snapshot, ask.round)?.faulty ?? 0,
    originals: originalsOf(snapshot, ask).flatMap(({ item, key }) => (key ? [{ item, key }] : [])),
    cause: read && ("why" in read ? read.why : MISCOUNTED),
  };
}

/** Only a faulty original has a twin or a decoy. */
function asMirror(record: TaskRecord, original: Dossier | undefined, { arm }: TaskAsk["schedule"]): TaskRecord {
  const defect = original?.key && "defects" in original.key ? original.key.defects[0] : undefined;
  if (!original?.origin || !defect) return record;
  const kind = record.verdict === "VALID" ? "twin" : "decoy";
  return { ...record, mirror: { of: original.origin.id, round: original.round, kind, step: defect.step, arm } };
}

export function sealTask(transaction: Transaction, ask: TaskAsk, records: TaskRecord[]): void {
  const originals = originalsOf(transaction, ask);
  const keyed = records.map((record, index) =>
    splitRecord(asMirror(record, originals[index], ask.schedule), "reasoning"),
  );
  const { round, actor: author, scheduled, schedule } = ask;
  sealRound(transaction, { round, author, scheduled, format: schedule.format }, keyed);
}
