/** Reads a reply without filing it: what was understood, what is missing, and why. */
import { readVerdict } from "../../actors/reader/audit.js";
import { type Field, fieldsLabelled } from "../../actors/reader/labels.js";
import { type Sections, sectionsOf, soleSection } from "../../actors/reader/sections.js";
import { isRefusal } from "../../actors/reader/words.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { disputeNumber } from "../../ledger/tables.js";
import { isManual } from "../../protocol/actor.js";
import { dossierAt, enrolmentOf, roundNamed } from "../../protocol/state.js";
import { counted } from "../../protocol/wording.js";
import { readTaskReply } from "./authoring.js";
import { checkIsReply, checkRoundNamed } from "./guards.js";
import { packetsFor } from "./issue.js";
import { alreadyFiled, readItemPart, type Said } from "./read-audits.js";
import { readDisputePart } from "./read-disputes.js";
import type { AuditAsk, DisputeAsk, Packet, Reading, ReadPart, ReplyText, TaskAsk } from "./types.js";

/** A chat can quote any packet that it has had, not only the last. */
const PACKETS_RECALLED = 20;

type Parts = Pick<Reading, "parts" | "notices">;

function failureOf({ text, stopped }: ReplyText, { isCutOff }: Sections): Said["failure"] {
  if (stopped === "cut-off" || isCutOff) return { cause: "cut-off", why: "the reply is cut off" };
  if (stopped === "refused") return { cause: "refused", why: "the model or its provider refused" };
  return text.trim() === "" ? { cause: "unreadable", why: "the reply is empty" } : undefined;
}

/** `exists` admits subjects that this packet did not ask about, such as those of an earlier one. */
function readSubjects(
  sections: Sections,
  reply: ReplyText,
  asked: number[],
  exists: (number: number) => boolean,
  read: (number: number, said: Said | undefined) => ReadPart,
): Parts {
  const { numbered, loose, crowded, prose } = sections;
  const headed = [...numbered].filter(([, fields]) => fields.length > 0).map(([number]) => number);
  const numbers = [...new Set([...asked, ...headed.filter(exists)])].sort((a, b) => a - b);
  const cause = isRefusal(prose) ? "refused" : "unreadable";
  const failure = failureOf(reply, sections);
  const isSole = numbers.length === 1;
  const unheaded = {
    cause,
    why: cause === "refused" ? "it declines" : "the reply has no heading with its number",
  } as const;
  const isAnyLeftOut = asked.some((number) => !numbered.get(number)?.length);
  const doubtAbout = (number: number): Said["failure"] => {
    if (isSole) return undefined;
    if (headed.length === 0) return unheaded;
    if (isAnyLeftOut && headed.includes(0)) return { cause, why: "the reply counts from 0, and the packet from 1" };
    return isAnyLeftOut && crowded.has(number) ? { cause, why: "several verdicts stand under its heading" } : undefined;
  };
  const parts = numbers.map((number) => {
    const fields: Field[] = isSole ? soleSection(sections, number) : (numbered.get(number) ?? []);
    if (fields.length === 0 && headed.length > 0 && !failure) return read(number, undefined);
    return read(number, {
      fields,
      prose: isSole ? prose : "",
      cause,
      failure: failure ?? doubtAbout(number),
    });
  });
  const strays = headed.filter((number) => !numbers.includes(number) && !(isSole && number === 1));
  const notices =
    strays.length > 0
      ? [`Passed over what it says under numbers that were not asked about: ${strays.slice(0, 10).join(", ")}.`]
      : [];
  if (!isSole && headed.length > 0 && readVerdict(loose))
    notices.push("Passed over a verdict that stands under no heading.");
  return { parts, notices };
}

function readAudits(snapshot: Snapshot, ask: AuditAsk, sections: Sections, reply: ReplyText): Parts {
  const round = roundNamed(snapshot.study, ask.round);
  const exists = (label: number): boolean => isManual(ask.actor) && label >= 1 && label <= round.seal.items;
  return readSubjects(sections, reply, ask.labels, exists, (label, said) =>
    readItemPart(round, ask, dossierAt(snapshot, { round: round.id, label }), said),
  );
}

function readDisputes(
  snapshot: Snapshot,
  ask: DisputeAsk,
  sections: Sections,
  reply: ReplyText,
  earlier: Packet[],
): Parts {
  const shown = new Set(earlier.flatMap((packet) => ("disputes" in packet ? packet.disputes.map(disputeNumber) : [])));
  return readSubjects(
    sections,
    reply,
    ask.disputes.map(disputeNumber),
    (number) => shown.has(number),
    (number, said) => readDisputePart(snapshot, ask, `d${number}`, said),
  );
}

function readGuess(snapshot: Snapshot, { round, actor }: Packet, sections: Sections, reply: ReplyText): ReadPart {
  const subject = "design guess";
  if (enrolmentOf(roundNamed(snapshot.study, round), actor.name)?.designGuess !== undefined) {
    return { subject, status: "already-filed", summary: "the earlier guess stands" };
  }
  const [, labelled] = sections.prose.split(/^\W{0,8}(?:design )?guess\W{0,3}:[*_]{0,2}/im, 2);
  const guess = (labelled ?? sections.prose.replace(/^\W{0,8}round\b.{0,50}$/im, "")).replace(/^```\w*$/gm, "").trim();
  const why = failureOf(reply, sections)?.why ?? (guess ? undefined : "it holds no guess");
  return why ? { subject, status: "unreadable", summary: why } : { subject, status: "read", summary: guess, guess };
}

function readTask(snapshot: Snapshot, ask: TaskAsk, reply: ReplyText): ReadPart {
  const records = readTaskReply(snapshot, ask, reply);
  if ("why" in records) return { subject: "task", status: "unreadable", summary: records.why };
  return { subject: "task", status: "read", summary: `${counted(records.length, "item")} and a key` };
}

/** An audit that is pasted when a design guess is awaited is still an audit. */
function isAudit({ numbered, loose }: Sections): boolean {
  const fields = [loose, ...numbered.values()].flat();
  return (
    fieldsLabelled(fields, "guess").length === 0 &&
    fields.some(({ label, weak }) => !weak && (label === "verdict" || label === "answer"))
  );
}

function readParts(snapshot: Snapshot, packet: Packet, reply: ReplyText): Parts {
  const byHand = isManual(packet.actor);
  const earlier = byHand && packet.purpose !== "task" ? packetsFor(snapshot, packet.round, packet.actor) : [];
  const shown = [...new Set([...earlier.slice(-PACKETS_RECALLED).map(({ text }) => text), packet.text])].join("\n");
  const sections = sectionsOf(reply.reading?.text ?? reply.text, shown);
  if (byHand) checkRoundNamed(snapshot.study, packet, sections.rounds);
  if (packet.purpose === "task") return { parts: [readTask(snapshot, packet, reply)], notices: [] };
  if ("disputes" in packet) return readDisputes(snapshot, packet, sections, reply, earlier);
  const audit = "labels" in packet ? packet : isAudit(sections) && earlier.findLast((other) => "labels" in other);
  if (audit && "labels" in audit) return readAudits(snapshot, audit, sections, reply);
  return { parts: [readGuess(snapshot, packet, sections, reply)], notices: [] };
}

function isOnRecord(snapshot: Snapshot, { round, actor, seq }: Packet, reply: ReplyText, parts: ReadPart[]): boolean {
  const addsNothing = parts.every(({ status, guess }) => status !== "read" || guess !== undefined);
  return snapshot
    .entries("reply", { round, actor: actor.name })
    .filter(({ text, reading }) => text === reply.text.toWellFormed() && reading?.text === reply.reading?.text)
    .some(({ packet }) => packet === seq || addsNothing);
}

/** It refuses only replies from people and chats, who can send another. A model's reply is paid for, and is kept. */
export function readReply(snapshot: Snapshot, packet: Packet, reply: ReplyText): Reading {
  const byHand = isManual(packet.actor);
  if (byHand) checkIsReply(snapshot, packet, reply);
  const { parts, notices } = readParts(snapshot, packet, reply);
  const repeated = byHand && packet.purpose !== "task" && isOnRecord(snapshot, packet, reply, parts);
  const isSettled = parts.every(({ status, missingSteps }) => status === "already-filed" && !missingSteps?.length);
  if (byHand && isSettled && !repeated) throw alreadyFiled(packet, parts[0]?.subject);
  const complete = parts.every(({ status }) => status === "read" || status === "already-filed");
  return { round: packet.round, actor: packet.actor.name, purpose: packet.purpose, repeated, complete, notices, parts };
}
