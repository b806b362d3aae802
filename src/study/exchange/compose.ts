/** From an ask to its text. Everything about a sealed item comes through `visibleTo`. */
import { responseContents, rulingContents } from "../../actors/packets/adjudication.js";
import { type AskedItem, auditContents, designGuessContents } from "../../actors/packets/audit.js";
import { type Contents, type Cover, framePacket } from "../../actors/packets/frame.js";
import { taskContents } from "../../actors/packets/task.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { isManual } from "../../protocol/actor.js";
import { auditBy } from "../../protocol/dossier.js";
import { dossierAt, roundNamed } from "../../protocol/state.js";
import { type DisputeView, visibleTo } from "../../protocol/views.js";
import { taskRequest } from "./authoring.js";
import { missingSteps } from "./owed.js";
import type { Ask, DisputeAsk } from "./types.js";

/** A model called by API remembers nothing, so a design guess shows it some of what it audited. */
const ITEMS_RECALLED = 12;

function askedItems(snapshot: Snapshot, ask: Ask): AskedItem[] {
  if (ask.purpose === "task" || "disputes" in ask) return [];
  const { actor } = ask;
  const round = roundNamed(snapshot.study, ask.round);
  const recalled = Math.min(round.seal.items, ITEMS_RECALLED);
  const labels = "labels" in ask ? ask.labels : Array.from({ length: recalled }, (_, index) => index + 1);
  return labels.map((label) => {
    const dossier = dossierAt(snapshot, { round: round.id, label });
    const { item, own: first } = visibleTo(snapshot, { role: "auditor", actor }, dossier);
    if (ask.purpose === "design-guess") return { item, own: first };
    const own = auditBy(dossier, actor.name, ask.repeat ?? 1)?.outcome;
    const missing = missingSteps(round, dossier, own);
    return missing.length > 0 ? { item, own, missingSteps: missing } : { item };
  });
}

function disputeView(snapshot: Snapshot, { purpose, actor }: DisputeAsk, id: string): DisputeView {
  const { round, label } = snapshot.dispute(id);
  return visibleTo(
    snapshot,
    { role: purpose === "ruling" ? "adjudicator" : "author", actor },
    { round, label, dispute: id },
  );
}

function contentsOf(snapshot: Snapshot, ask: Ask): Contents {
  const { prompts } = snapshot.study.plan;
  if (ask.purpose === "task") return taskContents(taskRequest(snapshot, ask));
  if (ask.purpose === "design-guess") return designGuessContents(askedItems(snapshot, ask));
  if ("disputes" in ask) {
    const views = ask.disputes.map((id) => disputeView(snapshot, ask, id));
    return ask.purpose === "ruling" ? rulingContents(views, prompts) : responseContents(views);
  }
  const { kind, format, scheduled } = roundNamed(snapshot.study, ask.round).seal;
  return auditContents({
    kind,
    format,
    prompts,
    items: askedItems(snapshot, ask),
    isFollowUp: ask.purpose === "follow-up",
    asksNearMisses: scheduled !== undefined || isManual(ask.actor),
  });
}

function coverOf({ study }: Snapshot, ask: Ask, receipt: string | undefined): Cover {
  const round = study.rounds.find(({ id }) => id === ask.round);
  const isGuessable = round?.seal.custody === "author" && !round.reveal;
  return { round: ask.round, commitment: isGuessable ? undefined : round?.seal.commitment, receipt };
}

/** It writes nothing. Only a packet for a person or a chat carries the commitment and the receipt. */
export function composePacket(snapshot: Snapshot, ask: Ask, receipt?: string): string {
  return framePacket(contentsOf(snapshot, ask), isManual(ask.actor) ? coverOf(snapshot, ask, receipt) : undefined);
}
