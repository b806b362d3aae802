/** Sets what a reply says of each dispute against where that dispute stands. */
import { type ReadFinding, readResponse, readRuling } from "../../actors/reader/adjudication.js";
import type { Snapshot } from "../../ledger/snapshot.js";
import { challengesOf } from "../../protocol/disputes.js";
import { disputeIn, standingOf } from "../../protocol/dossier.js";
import { actorNamed } from "../../protocol/roster.js";
import { isConcession } from "../../protocol/rules/adjudicating.js";
import { sidesOf } from "../../protocol/ruling.js";
import { dossierAt } from "../../protocol/state.js";
import { counted, describeFinding } from "../../protocol/wording.js";
import { readFinding } from "../adjudication/findings.js";
import { acceptedFinding } from "../adjudication/respond.js";
import type { Said } from "./read-audits.js";
import type { DisputeAsk, ReadPart } from "./types.js";

function readDispute(
  snapshot: Snapshot,
  ask: DisputeAsk,
  id: string,
  said: Said | undefined,
): Omit<ReadPart, "subject"> {
  const dossier = dossierAt(snapshot, snapshot.dispute(id));
  const dispute = disputeIn(dossier, id);
  const isOwn = ({ actor }: { actor: string }): boolean =>
    actorNamed(snapshot.study, actor).identity === ask.actor.identity;
  if (ask.purpose === "ruling" ? dispute.rulings.some(isOwn) : dispute.response) {
    return { status: "already-filed", summary: `the earlier ${ask.purpose} stands` };
  }
  if (standingOf(dispute) === "ruled") return { status: "already-filed", summary: "others have ruled on it meanwhile" };
  if (!said) return { status: "left-out", summary: "the reply does not speak of it" };
  const question = { item: dossier.item, step: dispute.step };
  const read =
    said.failure ?? (ask.purpose === "ruling" ? readRuling : readResponse)(said.fields, question, said.prose);
  if ("why" in read) return { status: "unreadable", summary: read.why };
  const describe = (stated: Partial<ReadFinding>): string =>
    describeFinding(readFinding(dossier, dispute.step, stated));
  if (!("stance" in read)) {
    const rewording =
      read.replacements.length > 0 ? `, with ${counted(read.replacements.length, "replacement text")}` : "";
    return { status: "read", summary: `${describe(read)}${rewording}`, ruling: read };
  }
  if (read.stance === "contest") return { status: "read", summary: "contests", response: read };
  const claims = sidesOf(challengesOf(dossier, dispute), ({ claim }) => claim);
  if (!read.finding && claims.length !== 1) {
    return { status: "unreadable", summary: "it accepts, and has no FINDING or ANSWER line to say what" };
  }
  if (!isConcession(dossier, dispute, acceptedFinding(dossier, dispute, read))) {
    return { status: "unreadable", summary: "it accepts, and concedes nothing against the sealed key" };
  }
  return { status: "read", summary: read.finding ? `accepts: ${describe(read)}` : "accepts", response: read };
}

export function readDisputePart(snapshot: Snapshot, ask: DisputeAsk, id: string, said: Said | undefined): ReadPart {
  return { subject: `dispute ${id}`, dispute: id, ...readDispute(snapshot, ask, id, said) };
}
