/** A person's audit, a few items at a time. Each sheet is a packet on record. */
import { auditContents } from "../../actors/packets/audit.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import type { Actor } from "../../protocol/actor.js";
import type { Timing } from "../../protocol/audit.js";
import { CorrigendaError } from "../../protocol/errors.js";
import { timingOf } from "../../protocol/independence.js";
import type { Format } from "../../protocol/plan.js";
import { resolveActor } from "../../protocol/roster.js";
import { dossierAt, enrolmentOf, type Round, roundNamed } from "../../protocol/state.js";
import { type BlindItem, visibleTo } from "../../protocol/views.js";
import { readStudy, writeStudy } from "../context.js";
import { type Ask, fileReply, issuePacket, lastPacket, owedAsks, type Reading } from "../exchange/index.js";
import { missingSteps } from "../exchange/owed.js";
import type { StudyOptions } from "../options.js";
import { type FilledSheet, isReadAsMarked, linesOfSheet } from "./sheet-lines.js";
import { checkHasTurn, roundsToAudit } from "./turns.js";

export interface Assignment {
  round: string;
  filed: number;
  /** How many audits are asked for in all. */
  target: number;
  timing: Timing;
}

export interface Sheet extends Assignment {
  format: Format;
  /** The packet's own words, or null when nothing more is asked. */
  packet: { purpose: Ask["purpose"]; text: string } | null;
  instructions: string[];
  /** With `missingSteps`, the audit is filed and lacks only these statuses. */
  items: { item: BlindItem; missingSteps: number[] }[];
}

interface AuditorOptions extends StudyOptions {
  by: string;
}

const ITEMS_A_SHEET = 10;

function assignmentOf({ study }: Snapshot, round: Round, actor: Actor): Assignment {
  const { answered = 0, target = round.seal.items } = enrolmentOf(round, actor.name) ?? {};
  return { round: round.id, filed: answered, target, timing: timingOf(study, round, actor) };
}

function auditorOf({ study }: Snapshot, { by, round }: AuditorOptions & { round: string }): Actor {
  checkHasTurn(study, { role: "auditor", by }, round);
  return resolveActor(study, by);
}

export function assignments(options: AuditorOptions): Promise<Assignment[]> {
  return readStudy(options, (snapshot) => {
    const actor = resolveActor(snapshot.study, options.by);
    return roundsToAudit(snapshot.study, actor).map((round) => assignmentOf(snapshot, round, actor));
  });
}

/** Asked again, it gives the same sheet until some of it is filed. */
export function openSheet(options: AuditorOptions & { round: string }): Promise<Sheet> {
  return writeStudy(options, (transaction) => {
    const actor = auditorOf(transaction, options);
    const [ask] = owedAsks(transaction, options.round, actor, { role: "auditor", size: ITEMS_A_SHEET });
    const packet = ask && issuePacket(transaction, ask);
    const round = roundNamed(transaction.study, options.round);
    const items = (packet && "labels" in packet ? packet.labels : []).map((label) => {
      const dossier = dossierAt(transaction, { round: round.id, label });
      const { item, own } = visibleTo(transaction, { role: "auditor", actor }, dossier);
      return { item, missingSteps: missingSteps(round, { item }, own) };
    });
    const { kind, format } = round.seal;
    const { prompts } = transaction.study.plan;
    return {
      ...assignmentOf(transaction, round, actor),
      format,
      instructions: auditContents({ kind, format, prompts, items, isFollowUp: false, asksNearMisses: true })
        .instructions,
      packet: packet ? { purpose: packet.purpose, text: packet.text } : null,
      items,
    };
  });
}

function checkRead({ entries }: FilledSheet, { parts }: Reading): void {
  for (const entry of entries) {
    const part = parts.find(({ label }) => label === entry.label);
    if (part && (part.status === "already-filed" || isReadAsMarked(entry, part))) continue;
    const why = part?.status === "unreadable" ? part.summary : "it was not read as you marked it";
    const message = `Item ${entry.label} cannot be filed: ${why}. Nothing was recorded.`;
    throw new CorrigendaError("BAD_AUDIT", message, "Reword it, and file the sheet again.");
  }
}

/** Files the items that are filled in, all of them or none. The rest stay owed. */
export function fileSheet(options: AuditorOptions & FilledSheet & { round: string }): Promise<Assignment> {
  const { round, entries, guess } = options;
  return writeStudy(options, (transaction) => {
    const actor = auditorOf(transaction, options);
    const packet = lastPacket(transaction, round, actor);
    const isGuess = packet?.purpose === "design-guess" && guess?.trim();
    if (!packet || (entries.length === 0 && !isGuess)) {
      throw new CorrigendaError("BAD_AUDIT", "There is nothing to file.", "Open the sheet, and fill in an item.");
    }
    checkRead(options, fileReply(transaction, packet, { text: linesOfSheet(round, options), via: "workbench" }));
    return assignmentOf(transaction, roundNamed(transaction.study, round), actor);
  });
}
